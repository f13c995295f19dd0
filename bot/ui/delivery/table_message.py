"""The one public message of a table: edited in place, and reposted when it is buried or lost."""

import hashlib
from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING

import discord

from bot.ui.delivery import payload
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sent import Handle
from bot.ui.delivery.throttle import Urgency
from bot.ui.delivery.trouble import Trouble, Undelivered
from bot.ui.delivery.updater import OUTAGE_FAILURES, Updater
from bot.ui.panel import Message, Picture
from bot.ui.table import SLAP, slaps_on_table, table_panel, taken_down

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage

BURIED_AFTER = 8
# Discord rations edits of messages over an hour old.
OLD_AFTER = 50 * 60
# A tap on the table renews its token once less than this is left.
RENEW_WITHIN = 10 * 60


class State(Enum):
    # Never posted, or buried, deleted or too old since.
    TO_POST = auto()
    POSTED = auto()
    # Its channel is gone.
    ABANDONED = auto()


class TableMessage(Updater):
    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage.clock, stage.timing.table_gap)
        self.id = stage.live.table.message_id
        self._state = State.POSTED if self.id else State.TO_POST
        self._stage = stage
        self._handle: Handle | None = None
        self._chat_below = 0
        self._turn = self._turn_now()
        self._slap_on: int | None = None

    async def post(self, reply: Reply) -> bool:
        """Make the lobby the answer to a command, so that its token can edit it."""
        with self.writing():
            message = self._render()
            sent = await reply.try_public(message) if message else None
            if sent is None:
                return False
            self.id, self.shown, self._handle = sent.id, sent, sent.handle
            self._state = State.POSTED
        await self._stage.remember(message_id=sent.id)
        return True

    def wants_token(self, reply: Reply) -> bool:
        fresh = self._handle and self._handle.works(reply.began + RENEW_WITHIN)
        return reply.tapped_id == self.id and not fresh

    def adopt(self, reply: Reply) -> None:
        """Edit the table through this tap's token from now on, if that has a hold on it."""
        if reply.tapped_id == self.id and reply.tapped_handle:
            self._handle = reply.tapped_handle

    def chatted(self) -> None:
        self._chat_below += 1

    def lost(self) -> None:
        self._post_again()
        self.poke()

    def follow(self) -> None:
        turn = self._turn_now()
        if turn != self._turn and self.id and self._stage.live.table.ending in (None, "finished"):
            age = self.clock.now() - discord.utils.snowflake_time(self.id).timestamp()
            if self._chat_below >= BURIED_AFTER or age > OLD_AFTER:
                self._post_again()
        self._turn = turn
        self.poke()

    async def push(self) -> bool:
        stage = self._stage
        if self._state is State.ABANDONED or (stage.channel.shut and not self._handle):
            return False
        may_post = stage.live.table.ending in (None, "finished") and not stage.channel.shut
        try:
            if self._state is State.TO_POST and may_post:
                sent = await self._post_anew()
            else:
                sent = self.id is not None and await self._edit(self.id)
            await self._offer_slap()
        except Undelivered as failure:
            await self._mend(failure.trouble)
            raise
        return sent

    def _post_again(self) -> None:
        if self._state is State.POSTED:
            self._state = State.TO_POST

    async def _edit(self, message_id: int) -> bool:
        stage, message = self._stage, self._render()
        if message is None or self.shows(message):
            return False
        if self._handle and self._handle.works(self.clock.now()):
            self.shown = await stage.api.edit_own(self._handle, message, self.shown)
            return True
        self._handle = None
        async with stage.api.throttle.turn(Urgency.EDIT):
            if (message := self._render()) is None:
                return False
            self.shown = await stage.channel.edit(message_id, message, self.shown)
        return True

    async def _post_anew(self) -> bool:
        stage, old, message = self._stage, self.id, self._render()
        if message is None:
            return False
        # The same after a crash, so that Discord gives back the message already posted.
        nonce = hashlib.sha256(f"{stage.live.table.id}/{old}".encode()).hexdigest()[:24]
        sent = await stage.channel.send(message, nonce, Urgency.POST)
        self.id, self._state, self._handle, self._chat_below = sent.id, State.POSTED, None, 0
        # After a crash, what comes back may show an older position.
        self.shown = sent if self.shown else None
        self.poke()
        await stage.remember(message_id=sent.id)
        if old:
            await stage.channel.delete(old)
        return True

    async def _offer_slap(self) -> None:
        stage = self._stage
        wanted = slaps_on_table(stage.live.table) and stage.races_by_reaction
        if wanted and self.id and self._slap_on != self.id:
            self._slap_on = self.id
            with suppress(Undelivered):
                await stage.channel.react(self.id, SLAP)

    async def _mend(self, trouble: Trouble) -> None:
        if trouble is Trouble.UNAVAILABLE:
            if self._failures < OUTAGE_FAILURES:
                self._stage.live.excuse()
        elif trouble is Trouble.PLACE_GONE:
            self._state = State.ABANDONED
            await self._stage.close("unreachable")
        elif trouble is Trouble.ARCHIVED or (trouble is Trouble.MESSAGE_GONE and not self._handle):
            self._post_again()
        elif not (self._state is State.TO_POST and trouble is Trouble.NO_ACCESS):
            # The token may be at fault, so the channel is tried next.
            self._handle = None

    def _render(self) -> Message | None:
        stage = self._stage
        allowed = stage.allowed()
        if not allowed:
            return None if allowed is None else taken_down()
        message = table_panel(stage.live, stage.face, stage.races_by_reaction)
        pictures = stage.channel.can("attach_files")
        return message if pictures else payload.without(message, (Picture,))

    def _turn_now(self) -> object:
        live = self._stage.live
        if live.table.ending or not live.table.started:
            return live.table.ending or live.table.seats
        return live.game.turn(live.table.state)
