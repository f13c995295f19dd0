"""The one public message of a table: edited in place, and reposted when it is buried or lost."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.delivery import payload
from bot.delivery.context import TableContext
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle, Token
from bot.delivery.throttle import Urgency
from bot.delivery.updater import OUTAGE_FAILURES, Updater
from bot.panels.panel import Message, Picture
from bot.screens.table import SLAP, slaps_on_table, table_panel, taken_down
from bot.tables.ports import Timer

BURIED_AFTER = 8
# Edits through the channel count towards the global limit. After this many it moves to a token.
MOST_CHANNEL_EDITS = 8
# Discord rations edits of messages over an hour old.
OLD_AFTER = 50 * 60
# A tap on the table renews its token once less than this is left.
RENEW_WITHIN = 10 * 60
# With no channel to fall back on, it moves to a fresher token once this little is left.
LAST_SECONDS = 60


class State(Enum):
    # Never posted, or deleted or out of reach since.
    TO_POST = auto()
    POSTED = auto()
    # It comes to the bottom, unless that would cover a hand in mid-choice.
    BURIED = auto()
    # Its channel is gone.
    ABANDONED = auto()


class TableMessage(Updater):
    def __init__(
        self,
        context: TableContext,
        someone_choosing: Callable[[], bool],
        on_moved: Callable[[], None],
    ) -> None:
        super().__init__(context.clock, context.timing.table_gap)
        self.id = context.runner.table.message_id
        self._state = State.POSTED if self.id else State.TO_POST
        self._context = context
        self._someone_choosing = someone_choosing
        self._on_moved = on_moved
        self._handle: Handle | None = None
        self._expiry: Timer | None = None
        # Once it has been buried, it is kept short.
        self._short = False
        self._chat_below = 0
        self._channel_edits = 0
        self._turn = self._turn_now()
        self._slap_on: int | None = None
        # Set once it has been posted, or that has been tried.
        self.placed = asyncio.Event()
        if self.id:
            self.placed.set()

    @property
    def moving(self) -> bool:
        """It is about to be posted at the bottom."""
        due = self._state in (State.TO_POST, State.BURIED)
        return due and not (self._failures or self._context.surface.shut)

    @property
    def token(self) -> Token | None:
        return self._handle.token if self._handle else None

    async def post(self, reply: Reply) -> bool:
        """Make the lobby the answer to a command, so that its token can edit it."""
        with self.writing():
            message = self._render()
            sent = await reply.try_public(message) if message else None
            if sent is None:
                return False
            self.id, self.shown, self._state = sent.id, sent, State.POSTED
            self._hold(sent.handle)
            self.placed.set()
        await self._context.remember(message_id=sent.id)
        return True

    def wants_token(self, reply: Reply) -> bool:
        fresh = self._handle and self._handle.works(reply.began + RENEW_WITHIN)
        return reply.tapped_id == self.id and not fresh

    def adopt(self, reply: Reply) -> None:
        """Edit the table through this tap's token from now on, if that has a hold on it."""
        if reply.tapped_id == self.id and reply.tapped_handle:
            self._hold(reply.tapped_handle)

    def chatted(self) -> None:
        self._chat_below += 1

    def lost(self) -> None:
        self._post_again()
        self.poke()

    def follow(self) -> None:
        if self._context.runner.already_shown:
            return
        turn = self._turn_now()
        if (
            turn != self._turn
            and self.id
            and self._context.runner.table.ending in (None, "finished")
        ):
            age = self.clock.now() - discord.utils.snowflake_time(self.id).timestamp()
            due = self._chat_below >= BURIED_AFTER or age > OLD_AFTER
            due |= self._channel_edits >= MOST_CHANNEL_EDITS and self._context.surface.has_token
            if due and self._state is State.POSTED and self._context.surface.has_channel:
                self._state = State.BURIED
        self._turn = turn
        self.poke()

    async def push(self) -> bool:
        try:
            return await self._push()
        finally:
            self.placed.set()

    async def _push(self) -> bool:
        context = self._context
        if not await context.runner.is_current():
            return False
        if not context.surface.has_channel:
            self._stay_in_reach()
        if self._state is State.ABANDONED or (context.surface.shut and not self._handle):
            return False
        may_post = context.runner.table.ending in (None, "finished") and not context.surface.shut
        if self._state is State.BURIED and (self._someone_choosing() or not may_post):
            self._state = State.POSTED
            self._on_moved()
        try:
            if self._state is not State.POSTED and may_post:
                sent = await self._post_anew()
            else:
                sent = self.id is not None and await self._edit(self.id)
            await self._offer_slap()
        except Undelivered as failure:
            await self._mend(failure.problem)
            raise
        return sent

    def _hold(self, handle: Handle | None) -> None:
        self._handle, self._channel_edits = handle, 0
        if self._expiry:
            self._expiry.cancel()
        if handle and not self._context.surface.has_channel:
            left = handle.token.expires - self.clock.now()
            self._expiry = self.clock.later(left - LAST_SECONDS + 1, self._expiring)

    async def _expiring(self) -> None:
        if not self._context.runner.table.ending:
            self.poke()

    def _stay_in_reach(self) -> None:
        """Move to a fresher token before this one dies. With none, a live game waits."""
        now, runner = self.clock.now(), self._context.runner
        if self._handle and self._handle.works(now + LAST_SECONDS):
            return
        if not self._context.surface.shut:
            self._post_again()
            return
        if runner.table.started and not runner.table.slow:
            runner.pause()
        if self._handle and not self._handle.works(now):
            self._handle = None

    def _post_again(self) -> None:
        if self._state is not State.ABANDONED:
            self._state = State.TO_POST

    async def _edit(self, message_id: int) -> bool:
        context, message = self._context, self._render()
        if message is None or self.shows(message):
            return False
        if self._handle and self._handle.works(self.clock.now()):
            self.shown = await context.api.edit_own(self._handle, message, self.shown)
            return True
        self._handle = None
        async with context.api.throttle.turn(Urgency.EDIT):
            if (message := self._render()) is None:
                return False
            self.shown = await context.surface.edit(message_id, message, self.shown)
        self._channel_edits += 1
        return True

    async def _post_anew(self) -> bool:
        context, old, old_handle = self._context, self.id, self._handle
        self._short |= self._chat_below >= BURIED_AFTER
        if (message := self._render()) is None:
            return False
        # The same after a crash, so that Discord gives back the message already posted.
        nonce = hashlib.sha256(f"{context.runner.table.id}/{old}".encode()).hexdigest()[:24]
        try:
            sent = await context.surface.send(message, nonce, Urgency.POST, by_token=True)
            self.id, self._state, self._chat_below = sent.id, State.POSTED, 0
            context.last_post = max(context.last_post, sent.id)
        finally:
            self._on_moved()
        self._hold(sent.handle)
        # After a crash, what comes back may show an older position.
        # A slow table is loaded afresh for most turns, and cannot spare an edit each time.
        self.shown = sent if self.shown or sent.handle or context.runner.table.slow else None
        self.poke()
        await context.remember(message_id=sent.id)
        if old and not (old_handle and await context.api.delete_own(old_handle)):
            if context.runner.table.slow:
                context.tidy_away(old)
            else:
                await context.surface.delete(old)
        return True

    async def _offer_slap(self) -> None:
        context = self._context
        wanted = slaps_on_table(context.runner.view) and context.races_by_reaction
        if wanted and self.id and self._slap_on != self.id:
            self._slap_on = self.id
            with suppress(Undelivered):
                await context.surface.react(self.id, SLAP)

    async def _mend(self, problem: Problem) -> None:
        if problem is Problem.UNAVAILABLE:
            if self._failures < OUTAGE_FAILURES:
                self._context.runner.excuse()
        elif problem is Problem.PLACE_GONE:
            self._state = State.ABANDONED
            await self._context.close("unreachable")
        elif problem is Problem.ARCHIVED or (problem is Problem.MESSAGE_GONE and not self._handle):
            self._post_again()
        elif not (self._state is not State.POSTED and problem is Problem.NO_ACCESS):
            # The token may be at fault, so the channel is tried next.
            self._handle = None

    def _render(self) -> Message | None:
        with self._context.publicly():
            return self._panel()

    def _panel(self) -> Message | None:
        context = self._context
        allowed = context.allowed()
        if not allowed:
            return None if allowed is None else taken_down()
        message = table_panel(
            context.runner.view, context.screens, context.races_by_reaction, self._short
        )
        # The picture is everyone's, so it stays while anyone at the table wants it.
        seats = (seat for seat in context.runner.table.seats if seat.user_id)
        wanted = [context.preferences_of(seat.user_id or 0).pictures for seat in seats]
        pictures = context.surface.can("attach_files") and any(wanted or [True])
        return message if pictures else payload.without(message, (Picture,))

    def _turn_now(self) -> object:
        runner = self._context.runner
        if runner.table.ending or not runner.table.started:
            return runner.table.ending or runner.table.seats
        return runner.game.turn(runner.table.state)
