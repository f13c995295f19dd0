"""Everything on screen for one table. Cogs tell it what happened, and never touch a message."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import discord

from bot.delivery.api import Api
from bot.delivery.channel import TableChannel
from bot.delivery.clock import LoopClock
from bot.delivery.context import TableContext
from bot.delivery.hand_message import HandMessage
from bot.delivery.ping import Ping
from bot.delivery.race_message import RaceMessage
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle
from bot.delivery.table_message import TableMessage
from bot.delivery.timing import Timing
from bot.panels.game_screens import GameScreens
from bot.panels.panel import Message
from bot.screens.table import slaps_on_table
from bot.tables.runner import TableRunner
from bot.tables.table import Ending, Place


class TableDisplay:
    def __init__(
        self,
        runner: TableRunner,
        screens: GameScreens[Any],
        api: Api,
        clock: LoopClock,
        timing: Timing,
        age_restricted: Callable[[Place], bool | None],
    ) -> None:
        self.runner = runner
        self.screens = screens
        channel = TableChannel(api, runner.table.place, self._redraw)
        self._context = TableContext(runner, screens, channel, api, clock, timing, age_restricted)
        self._table = TableMessage(self._context)
        self._ping = Ping(self._context, self._reaches)
        self._race: RaceMessage | None = None
        self._hands: dict[int, HandMessage] = {}
        # Private panels for setting the game up, by message id. They go when it starts.
        self._set_up: dict[int, Handle] = {}
        if call_id := runner.table.call_id:
            # A race or ping from before a restart.
            clock.start(partial(channel.delete, call_id))

    def show(self) -> None:
        context, race = self._context, self.runner.race
        self._table.follow()
        self._show_hands()
        self._ping.follow()
        while self._set_up and (self.runner.table.started or self.runner.table.ending):
            context.clock.start(partial(context.api.delete_own, self._set_up.popitem()[1]))
        if self._race and self._race.race is not race:
            context.clock.start(self._race.clear)
            self._race = None
        if race and not self._race and race.has_people and not race.called_off:
            self._race = RaceMessage(context, race)
            context.clock.start(self._race.run)

    async def open(self, reply: Reply) -> bool:
        """Make the lobby the answer to this command. False if it has to be posted apart."""
        self.tapped(reply)
        return await self._table.post(reply)

    async def close(self, ending: Ending) -> None:
        await self._context.close(ending)

    def check_age_flag(self) -> None:
        """Takes the table down if its channel has lost the flag."""
        self._context.allowed()

    def tapped(self, reply: Reply) -> None:
        """A tap shows that Discord is there, and what the bot may do now."""
        channel = self._context.channel
        channel.permissions = reply.interaction.app_permissions
        self.runner.heard_from(reply.user_id)
        self._table.hurry()
        if self.runner.view.clock.paused:
            self.runner.carry_on()
        if channel.shut:
            self._context.clock.start(channel.recheck)

    @asynccontextmanager
    async def answering(self, reply: Reply) -> AsyncIterator[HandMessage]:
        """Around a tap that is answered with its person's hand."""
        user_id = reply.user_id
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(self._context, user_id, self._ping.follow)
        with self._hands[user_id].writing():
            if self._table.wants_token(reply):
                await reply.acknowledge()
            yield self._hands[user_id]
        self._ping.answered(user_id)
        # Only now, since requests on one token go one at a time and the hand comes first.
        self._table.adopt(reply)

    async def acknowledge(self, reply: Reply) -> bool:
        """Answer a tap whose effect the table shows. False if it is too late to answer silently."""
        if answered := await reply.acknowledge():
            self._table.adopt(reply)
        return answered

    async def set_up(self, reply: Reply, message: Message) -> None:
        """Answer with a private panel that is true only until the game starts."""
        sent = await reply.update(message)
        if sent.handle:
            self._set_up[sent.id] = sent.handle

    def is_table(self, message_id: int | None) -> bool:
        return message_id == self._table.id

    def slap_pressed(self, reply: Reply) -> bool:
        """Whether a tap on Slap counted in a race."""
        return self._race is not None and self._race.pressed(reply, self.is_table(reply.tapped_id))

    async def slap_reacted(self, message_id: int, user_id: int, at: float) -> bool:
        """Whether a player's ✋ was one that the game takes notice of."""
        runner = self.runner
        if not (self.is_table(message_id) and slaps_on_table(runner.view)):
            if self._race:
                self._race.reacted(message_id, user_id, at)
            return self._race is not None
        if runner.race:
            runner.slap(user_id, at)
        else:
            await runner.false_slap(user_id, at)
        return True

    def bot_reacted(self, message_id: int) -> None:
        if self._race:
            self._race.hand_is_up(message_id)

    def bot_posted(self, message: discord.Message) -> None:
        if self._race:
            self._race.posted(message)

    def chatted(self) -> None:
        self._table.chatted()

    def deleted(self, message_ids: Collection[int]) -> None:
        if self._table.id in message_ids:
            self._table.lost()

    def _reaches(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    def _show_hands(self) -> None:
        for user_id, hand in list(self._hands.items()):
            hand.poke()
            if self.runner.table.player(user_id) is None and not hand.reachable:
                del self._hands[user_id]

    def _redraw(self) -> None:
        self._table.poke()
        self._show_hands()
