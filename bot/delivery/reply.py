"""The answer to one command or tap, always within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, cast

import discord
from discord import InteractionResponseType as Kind

from bot.club.preferences import Preferences
from bot.delivery import payload
from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.sent import FOLLOW_UPS_WITHOUT_BOT, TOKEN_SECONDS, Handle, Sent, Token
from bot.panels.panel import Message, Picture
from bot.panels.text import tidy
from bot.tables.place import Place
from bot.tables.table import Person
from bot.wording import ENGLISH, Refusal, closest

# Discord's own limit on a nickname.
_NAME_LENGTH = 32


class _State(Enum):
    UNANSWERED = auto()
    # A private placeholder is up.
    THINKING = auto()
    # The tapped message is now the token's `@original`.
    ON_TAPPED = auto()
    ANSWERED = auto()


def place_of(interaction: discord.Interaction[Any]) -> Place:
    server, channel, channel_id = interaction.guild_id, interaction.channel, interaction.channel_id
    if server and interaction.client.get_guild(server):
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Place(server, channel_id or 0, parent_id)
    place = Place.private_channel(channel_id or 0, server)
    # Discord then shows the app's replies to this person alone.
    installed = interaction.is_guild_integration()
    hidden = server and not (installed or interaction.permissions.use_external_apps)
    return place.only_for(interaction.user.id) if hidden else place


def person_of(user: discord.abc.User, moderator: bool = False) -> Person:
    return Person(user.id, tidy(user.display_name, _NAME_LENGTH), moderator)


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
        self.place = place_of(interaction)
        self.guild_id = self.place.guild_id
        self.preferences = Preferences()
        # The tapped message is a table, which no answer may replace, private or not.
        self.on_table = False
        self.began = clock.now()
        self.token = Token(
            interaction.id, interaction.token, interaction._session, self.began + TOKEN_SECONDS
        )
        if self.place.private:
            self.token.follow_ups = FOLLOW_UPS_WITHOUT_BOT
        self._once_answered: list[Callable[[], None]] = []
        self._api = api
        self._clock = clock
        self._on_answer = on_answer
        self._state = _State.UNANSWERED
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
        return person_of(self.interaction.user, moderator)

    @property
    def discord_language(self) -> str:
        return closest(self.interaction.locale.value) or ENGLISH

    @property
    def language(self) -> str:
        """For what only this person sees."""
        return closest(self.preferences.language) or self.discord_language

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return cast(list[str], cast(dict[str, Any], self.interaction.data).get("values", []))

    @property
    def tapped_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def tapped_private(self) -> bool:
        tapped = self.interaction.message
        return tapped is not None and tapped.flags.ephemeral and not self.on_table

    @property
    def tapped_handle(self) -> Handle | None:
        """This token's hold on the tapped message, which only some answers give it."""
        return Handle(self.token) if self._state is _State.ON_TAPPED else None

    def once_answered(self, callback: Callable[[], None]) -> None:
        """From then on the token can post follow-ups."""
        self._once_answered.append(callback)
        if self._state is not _State.UNANSWERED:
            self._enter(self._state)

    async def private(self, message: Message) -> Sent:
        """A new message that only this person sees."""
        message = self._for_them(message)
        async with self._lock:
            if self._state is _State.UNANSWERED:
                sent = await self._post(message, payload.EPHEMERAL)
            elif self._state is _State.THINKING:
                try:
                    sent = await self._api.edit_own(Handle(self.token), message)
                except Undelivered:
                    # The placeholder may still be up, and would make the next follow-up private.
                    self._once_answered.clear()
                    raise
                finally:
                    self._enter(_State.ANSWERED)
            else:
                sent = await self._api.follow_up(self.token, message, insist=True)
        self.interaction.client.dispatch("private_message", self, sent.id)
        return sent

    async def public(self, message: Message) -> Sent:
        """A new message for everyone; or a private one, once the answer has been deferred."""
        return await self.try_public(message) or await self.private(message)

    async def try_public(self, message: Message) -> Sent | None:
        flags = payload.EPHEMERAL if self.place.alone else 0
        async with self._lock:
            if self._state is _State.ON_TAPPED:
                return await self._api.follow_up(
                    self.token, self._allowed(message), public=not flags, insist=True
                )
            if self._state is not _State.UNANSWERED:
                return None
            return await self._post(self._allowed(message), flags)

    async def update(self, message: Message, even_if_public: bool = False) -> Sent:
        """Redraw the tapped message. A public one is left alone, and the answer is private."""
        tapped = self.interaction.message
        if tapped is None or not (self.tapped_private or even_if_public):
            return await self.private(message)
        message = self._for_them(payload.boxed(message) if tapped.flags.components_v2 else message)
        try:
            async with self._lock:
                if self._state is _State.UNANSWERED:
                    answer = self._answer(message, 0, editing=tapped.id)
                    if sent := await self._first(answer, _State.ON_TAPPED):
                        return sent
                if handle := self.tapped_handle:
                    return await self._api.edit_own(handle, message)
        except Undelivered as failure:
            # It may have been deleted while the tap was on its way.
            if failure.problem is not Problem.MESSAGE_GONE:
                raise
        return await self.private(message)

    async def revise(self, sent: Sent, message: Message) -> Sent:
        """Replace a private answer of this reply's, such as a progress note."""
        if sent.handle:
            try:
                return await self._api.edit_own(sent.handle, self._for_them(message))
            except Undelivered as failure:
                if failure.problem is not Problem.MESSAGE_GONE:
                    raise
        return await self.private(message)

    async def acknowledge(self) -> bool:
        """Answer a tap without showing anything. False if it was too late for that."""
        async with self._lock:
            if self._state is not _State.UNANSWERED or self.interaction.message is None:
                return False
            await self._signal(Kind.deferred_message_update, None, _State.ON_TAPPED)
            return True

    async def modal(self, modal: discord.ui.Modal) -> None:
        """Open a form. Its `custom_id` is a `Control`'s, like a button's."""
        async with self._lock:
            if self._state is not _State.UNANSWERED:
                raise Refusal("refusal.too_slow")
            await self._signal(Kind.modal, modal.to_dict(), _State.ANSWERED)

    async def _defer(self) -> None:
        with suppress(Undelivered):
            if self.tapped_private:
                await self.acknowledge()
                return
            async with self._lock:
                if self._state is _State.UNANSWERED:
                    private = {"flags": payload.EPHEMERAL}
                    await self._signal(Kind.deferred_channel_message, private, _State.THINKING)

    async def _post(self, message: Message, flags: int) -> Sent:
        if sent := await self._first(self._answer(message, flags, editing=None), _State.ANSWERED):
            return sent
        # Not edited again: by now a tap may have turned it into something newer.
        if message_id := await self._api.answered_with(self.token):
            return Sent(message_id, message, {}, Handle(self.token))
        return await self._api.edit_own(Handle(self.token), message)

    async def _answer(self, message: Message, flags: int, editing: int | None) -> Sent:
        return await self._api.answer(self.token, message, flags, editing)

    async def _signal(self, kind: Kind, data: dict[str, Any] | None, then: _State) -> None:
        await self._first(self._api.signal(self.token, kind, data), then)

    async def _first(self, callback: Awaitable[Sent | None], then: _State) -> Sent | None:
        """The one callback that an interaction allows. None if a lost attempt got there first."""
        self._timer.cancel()
        try:
            sent = await callback
        except Undelivered as failure:
            if failure.problem is not Problem.ANSWERED:
                raise
            self._enter(then)
            return None
        self._enter(then)
        self._on_answer(self._clock.now() - self.began)
        return sent

    def _enter(self, state: _State) -> None:
        self._state = state
        while self._once_answered and state is not _State.THINKING:
            self._once_answered.pop()()

    def _for_them(self, message: Message) -> Message:
        wanted = self.preferences.pictures
        return self._allowed(message) if wanted else payload.without(message, (Picture,))

    def _allowed(self, message: Message) -> Message:
        can = self.interaction.app_permissions
        if can.attach_files or can.administrator:
            return message
        return payload.without(message, (Picture,))
