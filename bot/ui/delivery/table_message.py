"""The one public message of a table: edited in place, and reposted when it is buried or lost."""

import hashlib
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.ui.delivery import payload
from bot.ui.delivery.api import Token
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.throttle import Urgency
from bot.ui.delivery.trouble import Trouble, Undelivered
from bot.ui.delivery.updater import Updater
from bot.ui.panel import Message, Picture
from bot.ui.table import SLAP, slaps_on_table, table_panel, taken_down

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage

BURIED_AFTER = 8
# Discord rations edits of messages over an hour old.
OLD_AFTER = 50 * 60
# A tap on the table renews its token once less than this is left.
RENEW_WITHIN = 10 * 60


class TableMessage(Updater):
    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage.clock, stage.timing.table_gap)
        self.id = stage.live.table.message_id
        # Discord refused it; only a tap tries again.
        self.blocked = False
        self.chat = 0
        self._stage = stage
        self._token: Token | None = None
        self._repost = False
        self._turn = self._turn_now()
        self._slap_on: int | None = None

    async def post(self, reply: Reply) -> bool:
        """Make the lobby the answer to a command, so that its token can edit it."""
        with self.writing():
            message = self._render()
            message_id = await reply.try_public(message) if message else None
            if message_id is None:
                return False
            self.id, self.shown, self._token = message_id, message, reply.token
        await self._stage.remember(message_id=message_id)
        return True

    async def renew(self, reply: Reply) -> Token | None:
        """Acknowledge a tap on the table if its token is wanted. Then `adopt` that token."""
        fresh = self._token and self._token.expires > reply.began + RENEW_WITHIN
        if reply.tapped_id == self.id and not fresh and await reply.acknowledge():
            return reply.token
        return None

    def adopt(self, token: Token, message_id: int | None) -> None:
        if message_id == self.id:
            self._token = token

    def lost(self) -> None:
        self._repost = True
        self.poke()

    def follow(self) -> None:
        turn = self._turn_now()
        if turn != self._turn and self.id and self._stage.live.table.ending in (None, "finished"):
            age = self.clock.now() - discord.utils.snowflake_time(self.id).timestamp()
            self._repost |= self.chat >= BURIED_AFTER or age > OLD_AFTER
        self._turn = turn
        self.poke()

    async def push(self) -> bool:
        if self.blocked:
            return False
        try:
            if self.id is None or self._repost:
                sent = await self._post_anew()
            else:
                sent = await self._edit(self.id)
            await self._offer_slap()
        except Undelivered as failure:
            await self._mend(failure.trouble)
            raise
        return sent

    async def _edit(self, message_id: int) -> bool:
        api, token = self._stage.api, self._token
        message = self._render()
        if message is None or message == self.shown:
            return False
        if token and token.expires > self.clock.now():
            await api.edit_own(token, message_id, message, self.shown)
        else:
            async with api.throttle.turn(Urgency.EDIT):
                if (message := self._render()) is None:
                    return False
                await api.edit(self._stage.channel_id, message_id, message, self.shown)
        self.shown = message
        return True

    async def _post_anew(self) -> bool:
        stage, old, message = self._stage, self.id, self._render()
        if message is None or stage.live.table.ending not in (None, "finished"):
            self._repost = False
            return old is not None and await self._edit(old)
        # The same after a crash, so that Discord gives back the message already posted.
        nonce = hashlib.sha256(f"{stage.live.table.id}/{old}".encode()).hexdigest()[:24]
        self.id = await stage.api.send(stage.channel_id, message, nonce, Urgency.POST)
        self._token, self._repost, self.chat = None, False, 0
        # After a crash, what comes back may show an older position.
        self.shown = message if self.shown else None
        self.poke()
        await stage.remember(message_id=self.id)
        if old:
            await stage.delete(old)
        return True

    async def _offer_slap(self) -> None:
        stage = self._stage
        wanted = slaps_on_table(stage.live.table) and stage.races_by_reaction
        if wanted and self.id and self._slap_on != self.id:
            self._slap_on = self.id
            with suppress(Undelivered):
                await stage.api.react(stage.channel_id, self.id, SLAP)

    async def _mend(self, trouble: Trouble) -> None:
        had_token, self._token = self._token, None
        if trouble is Trouble.UNAVAILABLE:
            self._token = had_token
            self._stage.live.excuse()
        elif trouble is Trouble.PLACE_GONE:
            self.blocked = True
            await self._stage.close("unreachable")
        elif trouble is Trouble.ARCHIVED or (trouble is Trouble.MESSAGE_GONE and not had_token):
            self._repost = True
        elif trouble is Trouble.NO_ACCESS and not had_token:
            self.blocked = True
            self._stage.show_hands()

    def _render(self) -> Message | None:
        stage = self._stage
        allowed = stage.allowed()
        if not allowed:
            return None if allowed is None else taken_down()
        message = table_panel(stage.live, stage.face, stage.races_by_reaction)
        return message if stage.can("attach_files") else payload.without(message, (Picture,))

    def _turn_now(self) -> object:
        live = self._stage.live
        if live.table.ending or not live.table.started:
            return live.table.ending or live.table.seats
        return live.game.turn(live.table.state)
