"""A table's channel: what the bot may do there, and every request that it makes of it."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.delivery.api import RECENT_MESSAGES, Api
from bot.delivery.clock import LoopClock
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.follow_ups import FollowUps
from bot.delivery.invite import NICE_TO_HAVE, lacking, needed_to_post
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle, Sent, Token
from bot.delivery.throttle import Urgency
from bot.panels.panel import Message
from bot.tables.place import Place
from bot.wording import say

T = TypeVar("T")


class ChannelSurface:
    has_channel = True

    def __init__(
        self,
        api: Api,
        clock: LoopClock,
        place: Place,
        on_change: Callable[[], None],
        in_use: Callable[[Token], bool],
    ) -> None:
        # Discord has shut the bot out. Nothing more is tried until the next tap.
        self.shut = False
        # As of the latest tap. Until there is one, requests find out.
        self._permissions = discord.Permissions.all()
        self._api = api
        self._clock = clock
        self._id = place.channel_id
        self._in_thread = place.parent_id is not None
        self._on_change = on_change
        self.follow_ups = FollowUps(api, clock, in_use)
        self._handles: dict[int, Handle] = {}
        self._posted: deque[int] = deque(maxlen=RECENT_MESSAGES)
        self._sending: set[asyncio.Event] = set()

    @property
    def has_token(self) -> bool:
        # A token would get round a moderator who has forbidden the bot to post.
        barred = self.shut or lacking(self._permissions, needed_to_post(self._in_thread))
        return not barred and self.follow_ups.spare() is not None

    def tapped(self, reply: Reply) -> None:
        self._permissions = reply.interaction.app_permissions
        if self.shut:
            self._clock.start(self._recheck)

    async def send(
        self, message: Message, nonce: str, urgency: Urgency, by_token: bool = False
    ) -> Sent:
        self._sending.add(done := asyncio.Event())
        try:
            sent = await self._follow_up(message) if by_token and self.has_token else None
            sent = sent or await self._unless_shut(
                lambda: self._api.send(self._id, message, nonce, urgency)
            )
            self._posted.append(sent.id)
            return sent
        finally:
            self._sending.remove(done)
            done.set()

    async def posted(self) -> set[int]:
        """The latest messages sent from here, with any that are on their way now."""
        for done in list(self._sending):
            await done.wait()
        return set(self._posted)

    async def recent(self, urgency: Urgency) -> list[discord.Message]:
        return await self._api.recent(self._id, urgency)

    async def edit(self, message_id: int, message: Message, shown: Sent | None) -> Sent:
        return await self._unless_shut(lambda: self._api.edit(self._id, message_id, message, shown))

    async def react(self, message_id: int, emoji: str) -> None:
        await self._api.react(self._id, message_id, emoji)

    async def delete(self, message_id: int, urgency: Urgency = Urgency.POST) -> None:
        if (handle := self._handles.pop(message_id, None)) and await self._api.delete_own(handle):
            return
        with suppress(Undelivered):
            await self._api.delete(self._id, message_id, urgency)

    async def _follow_up(self, message: Message) -> Sent | None:
        sent = await self.follow_ups.send(message)
        if sent and sent.handle:
            now = self._clock.now()
            self._handles = {at: held for at, held in self._handles.items() if held.works(now)}
            self._handles[sent.id] = sent.handle
        return sent

    async def _recheck(self) -> None:
        if not lacking(self._permissions, needed_to_post(self._in_thread)):
            with suppress(Undelivered):
                await self._api.look_at(self._id)
                self.shut = False
                self._on_change()

    def can(self, permission: str) -> bool:
        return self._permissions.administrator or bool(getattr(self._permissions, permission))

    def warning(self, for_host: bool) -> str:
        """What a player should know of the bot's rights here."""
        if missing := lacking(self._permissions, needed_to_post(self._in_thread)):
            return say("hand.cannot_post", missing=missing)
        if self.shut:
            return say("hand.shut_out_of_thread" if self._in_thread else "hand.shut_out")
        if for_host and (missing := lacking(self._permissions, NICE_TO_HAVE)):
            return say("hand.lacking", missing=missing)
        return ""

    async def _unless_shut(self, request: Callable[[], Awaitable[T]]) -> T:
        if self.shut:
            raise Undelivered(Problem.NO_ACCESS)
        try:
            return await request()
        except Undelivered as failure:
            if failure.problem is Problem.NO_ACCESS:
                self.shut = True
                self._on_change()
            raise
