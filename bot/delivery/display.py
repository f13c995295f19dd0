"""Everything on screen for one table."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.delivery.api import Api
from bot.delivery.channel import TableChannel
from bot.delivery.clock import LoopClock
from bot.delivery.hand_message import HandMessage
from bot.delivery.ping import Ping
from bot.delivery.race_message import RaceMessage
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle
from bot.delivery.table_message import TableMessage
from bot.delivery.timing import Timing
from bot.panels.game_screens import GameScreens
from bot.panels.panel import Message
from bot.tables.ports import Timer
from bot.tables.records import StorageFailure
from bot.tables.runner import TableRunner
from bot.tables.table import Ending, Place
from bot.wording import Refusal

log = logging.getLogger(__name__)

# How long an adults' table waits, paused, for its channel to be seen again.
HIDDEN_SECONDS = 60 * 60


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
        self.api = api
        self.clock = clock
        self.timing = timing
        self.channel = TableChannel(api, runner.table.place, self._redraw)
        self.table = TableMessage(self)
        self.ping = Ping(self)
        self.race: RaceMessage | None = None
        self._hands: dict[int, HandMessage] = {}
        self._age_restricted = age_restricted
        # Private panels for setting the game up, by message id. They go when it starts.
        self._set_up: dict[int, Handle] = {}
        self._hidden: Timer | None = None

    def show(self) -> None:
        self.table.follow()
        self._show_hands()
        self.ping.follow()
        if self.runner.table.started or self.runner.table.ending:
            while self._set_up:
                self.clock.start(partial(self._remove, self._set_up.popitem()[1]))
        race = self.runner.race
        if self.race and self.race.race is not race:
            self.clock.start(self.race.clear)
            self.race = None
        if race and not self.race and race.has_people and not race.called_off:
            self.race = RaceMessage(self, race)
            self.clock.start(self.race.run)

    def _show_hands(self) -> None:
        for user_id, hand in list(self._hands.items()):
            hand.poke()
            if self.runner.table.player(user_id) is None and not hand.reachable:
                del self._hands[user_id]

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(self, user_id)
        return self._hands[user_id]

    def reaches(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    async def hand_lost(self) -> None:
        self.ping.follow()

    async def set_up(self, reply: Reply, message: Message) -> None:
        """Answer with a private panel that is true only until the game starts."""
        sent = await reply.update(message)
        if sent.handle:
            self._set_up[sent.id] = sent.handle

    def allowed(self) -> bool | None:
        """Whether this game may be shown here. None while the channel cannot be checked."""
        runner = self.runner
        if not runner.game.adults_only:
            return True
        allowed = self._age_restricted(runner.table.place)
        if allowed is None and not (runner.table.ending or runner.paused):
            # Nobody can be shown their turn, so nobody may time out.
            runner.pause()
            self._hidden = self._hidden or self.clock.later(
                HIDDEN_SECONDS, partial(self.close, "unreachable")
            )
        elif allowed and self._hidden:
            self._hidden.cancel()
            self._hidden = None
            runner.carry_on()
        elif allowed is False and not runner.table.ending:
            self.clock.start(partial(self.close, "age_gate"))
        return allowed and runner.table.ending != "age_gate"

    def tapped(self, permissions: discord.Permissions) -> None:
        """A tap shows that Discord is there, and what the bot may do now."""
        self.channel.permissions = permissions
        self.table.hurry()
        if self.runner.paused:
            self.runner.carry_on()
        if self.channel.shut:
            self.clock.start(self.channel.recheck)

    @property
    def races_by_reaction(self) -> bool:
        wanted, can = self.runner.table.rules.get("slap") == "reaction", self.channel.can
        return wanted and can("add_reactions") and can("read_message_history")

    async def remember(self, **message_ids: int) -> None:
        """Play does not depend on it."""
        with suppress(StorageFailure):
            await self.runner.remember(**message_ids)

    async def close(self, ending: Ending) -> None:
        try:
            with suppress(Refusal):
                await self.runner.close(ending)
        except StorageFailure as failure:
            # Its timers will close it once the database is back.
            log.warning("Table %s could not be closed: %s", self.runner.table.id, failure)

    def _redraw(self) -> None:
        self.table.poke()
        self._show_hands()

    async def _remove(self, handle: Handle) -> None:
        await self.api.delete_own(handle)
