"""A private place, where the app has no channel to post in: only the tokens of recent taps."""

from collections import deque
from collections.abc import Callable

import discord

from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.sent import LEAST_SECONDS, Handle, Sent, Token
from bot.delivery.throttle import Urgency
from bot.panels.panel import Message
from bot.tables.place import Place
from bot.wording import say

MOST_TOKENS = 24
# A token's owner may need it for their hand.
SPARE_FOLLOW_UPS = 2


class TokenSurface:
    has_channel = False

    def __init__(
        self, api: Api, clock: LoopClock, place: Place, on_change: Callable[[], None]
    ) -> None:
        self._api = api
        self._clock = clock
        self._alone = place.alone
        self._on_change = on_change
        self._tokens: deque[Token] = deque(maxlen=MOST_TOKENS)
        self._handles: dict[int, Handle] = {}
        self._permissions = discord.Permissions.all()

    @property
    def shut(self) -> bool:
        return not self._usable()

    @property
    def has_token(self) -> bool:
        return not self.shut

    def tapped(self, reply: Reply) -> None:
        self._permissions = reply.interaction.app_permissions
        if self._alone or not reply.place.alone:
            reply.once_answered(lambda: self._add(reply.token))

    def can(self, permission: str) -> bool:
        return permission == "attach_files" and self._permissions.attach_files

    def warning(self, for_host: bool) -> str:
        return say("hand.only_you") if self._alone else ""

    async def send(
        self, message: Message, nonce: str, urgency: Urgency, by_token: bool = True
    ) -> Sent:
        """A follow-up has no nonce, so only a token that plainly posted nothing is passed over."""
        for token in self._usable():
            try:
                sent = await self._api.follow_up(token, message, public=not self._alone)
            except Undelivered as failure:
                if failure.problem is not Problem.TOKEN_DEAD:
                    raise
                token.follow_ups = 0
                continue
            assert sent.handle
            self._handles[sent.id] = sent.handle
            return sent
        raise Undelivered(Problem.TOKEN_DEAD)

    async def edit(self, message_id: int, message: Message, shown: Sent | None) -> Sent:
        raise Undelivered(Problem.MESSAGE_GONE)

    async def react(self, message_id: int, emoji: str) -> None:
        raise Undelivered(Problem.NO_REACTION)

    async def delete(self, message_id: int, urgency: Urgency = Urgency.POST) -> None:
        if handle := self._handles.pop(message_id, None):
            await self._api.delete_own(handle)

    def _add(self, token: Token) -> None:
        now = self._clock.now()
        self._handles = {at: handle for at, handle in self._handles.items() if handle.works(now)}
        if token not in self._tokens:
            self._tokens.appendleft(token)
            self._on_change()

    def _usable(self) -> list[Token]:
        """Newest first."""
        soon = self._clock.now() + LEAST_SECONDS
        return [t for t in self._tokens if t.expires > soon and t.follow_ups > SPARE_FOLLOW_UPS]
