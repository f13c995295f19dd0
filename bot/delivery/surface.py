"""How a table's public messages reach people: through its channel, or through tokens alone."""

import secrets
from typing import Protocol

from bot.delivery.reply import Reply
from bot.delivery.sent import Sent
from bot.delivery.throttle import Urgency
from bot.panels.panel import Message

_PASSING = "passing"


def passing_nonce() -> str:
    """For a message that will soon be deleted, and so buries nothing."""
    return _PASSING + secrets.token_hex(8)


def is_passing(nonce: object) -> bool:
    return str(nonce).startswith(_PASSING)


class Surface(Protocol):
    # Whether the bot hears the chat, and can edit its messages there without their tokens.
    has_channel: bool

    @property
    def shut(self) -> bool:
        """Nothing can be posted until a tap changes that."""

    @property
    def has_token(self) -> bool:
        """A post could go through a token now."""

    def tapped(self, reply: Reply) -> None: ...

    def can(self, permission: str) -> bool: ...

    def warning(self, for_host: bool) -> str:
        """What a player should know of the bot's rights here."""

    async def send(
        self, message: Message, nonce: str, urgency: Urgency, by_token: bool = False
    ) -> Sent:
        """`by_token` spares the global limit where it can, but the nonce then stops no repeat."""

    async def edit(self, message_id: int, message: Message, shown: Sent | None) -> Sent: ...

    async def react(self, message_id: int, emoji: str) -> None: ...

    async def delete(self, message_id: int, urgency: Urgency = Urgency.POST) -> None:
        """Never raises."""
