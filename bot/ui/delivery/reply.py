"""The answer to one command or tap, always within Discord's three seconds."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, cast

import discord
from discord import InteractionResponseType as Kind

from bot.clock import LoopClock
from bot.tables.table import Person, Place
from bot.ui.delivery import payload
from bot.ui.delivery.api import ORIGINAL, TOKEN_SECONDS, Api, Token
from bot.ui.delivery.trouble import Trouble, Undelivered
from bot.ui.panel import Message, Picture
from bot.ui.text import tidy
from bot.wording import Refusal

# Discord's own limit on a nickname.
_NAME_LENGTH = 32


def place_of(interaction: discord.Interaction[Any]) -> Place:
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.guild_id or 0, interaction.channel_id or 0, parent_id)


class Reply:
    def __init__(
        self,
        interaction: discord.Interaction[Any],
        api: Api,
        clock: LoopClock,
        defer_after: float,
        on_answer: Callable[[float], None],
    ) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        # Commands in DMs are refused before any handler sees them.
        self.guild_id = interaction.guild_id or 0
        self.began = clock.now()
        self.token = Token(interaction.token, interaction._session, self.began + TOKEN_SECONDS)
        self._api = api
        self._clock = clock
        self._on_answer = on_answer
        self._stage: Literal["unanswered", "thinking", "answered"] = "unanswered"
        self._lock = asyncio.Lock()
        self._timer = clock.later(defer_after, self._defer)
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: discord.Interaction[Any]) -> "Reply":
        return cast(Reply, interaction.extras["reply"])

    @property
    def person(self) -> Person:
        can = self.interaction.permissions
        moderator = can.administrator or can.manage_guild or can.manage_messages
        name = tidy(self.interaction.user.display_name, _NAME_LENGTH)
        return Person(self.user_id, name, moderator)

    @property
    def place(self) -> Place:
        return place_of(self.interaction)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return cast(list[str], cast(dict[str, Any], self.interaction.data).get("values", []))

    @property
    def tapped_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def tapped_private(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def private(self, message: Message) -> int:
        """A new message that only this person sees. Gives its id."""
        message = self._allowed(message)
        async with self._lock:
            if self._stage == "unanswered":
                return await self._post(message, payload.EPHEMERAL)
            if self._stage == "thinking":
                self._stage = "answered"
                return await self._api.edit_own(self.token, ORIGINAL, message)
            return await self._api.follow_up(self.token, message)

    async def public(self, message: Message) -> int:
        """A new message for everyone; or a private one, once the answer has been deferred."""
        return await self.try_public(message) or await self.private(message)

    async def try_public(self, message: Message) -> int | None:
        async with self._lock:
            if self._stage != "unanswered":
                return None
            return await self._post(self._allowed(message), 0)

    async def update(self, message: Message, even_if_public: bool = False) -> int:
        """Redraw the tapped message. A public one is left alone, and the answer is private."""
        tapped = self.interaction.message
        if tapped is None or not (tapped.flags.ephemeral or even_if_public):
            return await self.private(message)
        message = self._allowed(payload.boxed(message) if tapped.flags.components_v2 else message)
        async with self._lock:
            if self._stage == "unanswered" and await self._first(Kind.message_update, message):
                return tapped.id
            if self._stage == "answered":
                return await self._api.edit_own(self.token, tapped.id, message)
        return await self.private(message)

    async def acknowledge(self) -> bool:
        """Answer a tap without showing anything. True if the token now owns the tapped message."""
        async with self._lock:
            if self._stage != "unanswered" or self.interaction.message is None:
                return False
            await self._first(Kind.deferred_message_update, None)
            return True

    async def modal(self, modal: discord.ui.Modal | dict[str, Any]) -> None:
        """Open a form. Its `custom_id` comes from `control`, like a button's."""
        async with self._lock:
            if self._stage != "unanswered":
                raise Refusal("refusal.too_slow")
            await self._first(Kind.modal, modal if isinstance(modal, dict) else modal.to_dict())

    async def _defer(self) -> None:
        with suppress(Undelivered):
            if self.tapped_private:
                await self.acknowledge()
                return
            async with self._lock:
                if self._stage == "unanswered":
                    await self._first(Kind.deferred_channel_message, {"flags": payload.EPHEMERAL})
                    self._stage = "thinking"

    async def _post(self, message: Message, flags: int) -> int:
        message_id = await self._first(Kind.channel_message, message, flags)
        # Not edited again: by now a tap may have turned it into something newer.
        message_id = message_id or await self._api.answered_with(self.token)
        return message_id or await self._api.edit_own(self.token, ORIGINAL, message)

    async def _first(
        self, kind: Kind, content: Message | dict[str, Any] | None, flags: int = 0
    ) -> int | None:
        """The one callback that an interaction allows. None if a lost attempt got there first."""
        self._timer.cancel()
        try:
            message_id = await self._api.answer(
                self.interaction.id, self.token, kind, content, flags
            )
        except Undelivered as failure:
            if failure.trouble is not Trouble.ANSWERED:
                raise
            self._stage = "answered"
            return None
        self._stage = "answered"
        self._on_answer(self._clock.now() - self.began)
        return message_id or self.tapped_id

    def _allowed(self, message: Message) -> Message:
        can = self.interaction.app_permissions
        if can.attach_files or can.administrator:
            return message
        return payload.without(message, (Picture,))
