"""The short message that one slap race is run on."""

from contextlib import suppress
from enum import Enum, auto

import discord

from bot.delivery.context import TableContext
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle, Token
from bot.delivery.surface import passing_nonce
from bot.delivery.throttle import Urgency
from bot.panels.panel import Note
from bot.screens.table import SLAP, race_note
from bot.tables.race import Race
from bot.wording import say


class State(Enum):
    POSTING = auto()
    POSTED = auto()
    OVER = auto()


class RaceMessage:
    def __init__(self, context: TableContext, race: Race) -> None:
        self.race = race
        self.id: int | None = None
        self._context = context
        self._state = State.POSTING
        self._nonce = passing_nonce()
        self._by_reaction = context.races_by_reaction
        # The private notes that told people where to slap.
        self._pointers: dict[int, Handle | None] = {}
        # Reactions can arrive before the send returns: message, person and time.
        self._early: list[tuple[int, int, float]] = []

    async def run(self) -> None:
        context, runner = self._context, self._context.runner
        with context.publicly():
            by_reaction, as_button = self._by_reaction, race_note(runner.view, button=True)
            note = race_note(runner.view, button=False) if by_reaction else as_button
        try:
            sent = await context.surface.send(note, self._nonce, Urgency.RACE, by_token=True)
            self.id = sent.id
            if self._state is State.POSTING:
                self._state = State.POSTED
            for early in self._early:
                self.reacted(*early)
            if self._state is State.OVER:
                await context.surface.delete(self.id)
                return
            if by_reaction and not await self._put_up_hand(self.id):
                async with context.api.throttle.turn(Urgency.RACE):
                    await context.surface.edit(self.id, as_button, sent)
        except Undelivered:
            runner.open_race(self.race, shown=False)
            return
        runner.open_race(self.race, shown=True)
        if self._state is State.POSTED:
            await context.remember(call_id=self.id)

    # discord.py sits out a spent rate limit before it returns from a request, so the gateway's
    # echo of the bot's own message or reaction tells sooner when players could first slap.
    def posted(self, message: discord.Message) -> None:
        if message.nonce == self._nonce and not self._by_reaction:
            self.id = message.id
            self._context.runner.open_race(self.race, shown=True)

    def hand_is_up(self, message_id: int) -> None:
        if message_id == self.id:
            self._context.runner.open_race(self.race, shown=True)

    def reacted(self, message_id: int, user_id: int, at: float) -> None:
        if self.id is None:
            self._early.append((message_id, user_id, at))
        elif message_id == self.id and self._context.runner.race is self.race:
            self._context.runner.slap(user_id, at)

    def pressed(self, reply: Reply, on_table: bool) -> bool:
        """Count a tap on Slap, timed by Discord's own stamps on the message and the tap."""
        at = reply.began
        if self.id and self.race.opened is not None:
            since = reply.interaction.created_at - discord.utils.snowflake_time(self.id)
            at = self.race.opened + max(0.0, since.total_seconds())
        ours = self.id is None or reply.tapped_id == self.id or on_table
        return ours and self._context.runner.slap(reply.user_id, at, stamped=True)

    async def point_to(self, user_id: int, token: Token) -> None:
        """Tell a racer who slapped some other message, once, just under the right one."""
        runner = self._context.runner
        if user_id in self._pointers or not self.race.waits_for(runner.table.player(user_id)):
            return
        self._pointers[user_id] = None
        phrase = "table.slap_up_there" if self._by_reaction else "table.slap_the_button"
        with suppress(Undelivered), self._context.privately(user_id):
            sent = await self._context.api.follow_up(token, Note(say(phrase)))
            self._pointers[user_id] = sent.handle
        if self._state is State.OVER:
            await self._remove_pointers()

    async def _remove_pointers(self) -> None:
        while self._pointers:
            if handle := self._pointers.popitem()[1]:
                await self._context.api.delete_own(handle)

    async def clear(self) -> None:
        self._state = State.OVER
        self._context.clock.start(self._remove_pointers)
        if self.id:
            await self._context.surface.delete(self.id)

    async def _put_up_hand(self, message_id: int) -> bool:
        try:
            await self._context.surface.react(message_id, SLAP)
        except Undelivered as failure:
            if failure.problem in (Problem.NO_ACCESS, Problem.NO_REACTION):
                return False
            raise
        return True
