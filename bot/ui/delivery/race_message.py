"""The short message that one slap race is run on."""

import secrets
from typing import TYPE_CHECKING

import discord

from bot.tables.race import Race
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.throttle import Urgency
from bot.ui.delivery.trouble import Trouble, Undelivered
from bot.ui.table import SLAP, race_note

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage


class RaceMessage:
    def __init__(self, stage: "Stage", race: Race) -> None:
        self.race = race
        self.id: int | None = None
        self._stage = stage
        self._over = False
        self._nonce = secrets.token_hex(12)
        self._by_reaction = stage.races_by_reaction
        # Reactions can arrive before the send returns: message, person and time.
        self._early: list[tuple[int, int, float]] = []

    async def run(self) -> None:
        stage, live = self._stage, self._stage.live
        by_reaction, as_button = self._by_reaction, race_note(live, button=True)
        try:
            note = race_note(live, button=False) if by_reaction else as_button
            sent = await stage.channel.send(note, self._nonce, Urgency.RACE)
            self.id = sent.id
            for early in self._early:
                self.reacted(*early)
            if self._over:
                await stage.channel.delete(self.id)
                return
            if by_reaction and not await self._put_up_hand(self.id):
                async with stage.api.throttle.turn(Urgency.RACE):
                    await stage.channel.edit(self.id, as_button, sent)
        except Undelivered:
            live.open_race(self.race, shown=False)
            return
        live.open_race(self.race, shown=True)
        if not self._over:
            await stage.remember(call_id=self.id)

    # discord.py sits out a spent rate limit before it returns from a request, so the gateway's
    # echo of the bot's own message or reaction tells sooner when players could first slap.
    def posted(self, message: discord.Message) -> None:
        if message.nonce == self._nonce and not self._by_reaction:
            self.id = message.id
            self._stage.live.open_race(self.race, shown=True)

    def hand_is_up(self, message_id: int) -> None:
        if message_id == self.id:
            self._stage.live.open_race(self.race, shown=True)

    def reacted(self, message_id: int, user_id: int, at: float) -> None:
        if self.id is None:
            self._early.append((message_id, user_id, at))
        elif message_id == self.id and self._stage.live.race is self.race:
            self._stage.live.slap(user_id, at)

    def pressed(self, reply: Reply) -> bool:
        """Count a tap on Slap, timed by Discord's own stamps on the message and the tap."""
        at = reply.began
        if self.id and self.race.opened is not None:
            since = reply.interaction.created_at - discord.utils.snowflake_time(self.id)
            at = self.race.opened + max(0.0, since.total_seconds())
        ours = self.id is None or reply.tapped_id in (self.id, self._stage.table.id)
        return ours and self._stage.live.slap(reply.user_id, at, stamped=True)

    async def clear(self) -> None:
        self._over = True
        if self.id:
            await self._stage.channel.delete(self.id)

    async def _put_up_hand(self, message_id: int) -> bool:
        try:
            await self._stage.channel.react(message_id, SLAP)
        except Undelivered as failure:
            if failure.trouble in (Trouble.NO_ACCESS, Trouble.NO_REACTION):
                return False
            raise
        return True
