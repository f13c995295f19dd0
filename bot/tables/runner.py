"""Runs an open table: one edit at a time, each committed before it is shown."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine import AnyGame, Event
from bot.tables import computer_turns, turns
from bot.tables.alarm import Alarm
from bot.tables.edit import TableEdit
from bot.tables.events import LateSlap
from bot.tables.ports import Ports
from bot.tables.race import Race, race_for
from bot.tables.records import StorageFailure, Superseded
from bot.tables.saver import Saver
from bot.tables.table import Ending, Table
from bot.tables.turn_clock import TurnClock
from bot.tables.upcoming import ComputerMoves, RaceEnds, TimeIsShort, TimeIsUp, Upcoming, upcoming
from bot.tables.view import TableView
from bot.wording import Refusal

Args = ParamSpec("Args")
Answer = TypeVar("Answer")

# Slaps this soon after a race were meant for it.
LATE_SLAP_SECONDS = 3.0
STRAGGLER_SECONDS = 0.3


class TableRunner:
    def __init__(
        self,
        table: Table,
        history: Sequence[Event],
        ports: Ports,
        on_change: Callable[["TableRunner"], None],
        clock: TurnClock | None = None,
        holder: str | None = None,
    ) -> None:
        game, now = ports.games[table.game].game, ports.clock.now()
        self.view = TableView(
            table, game, tuple(history), clock or TurnClock.start(table, game, now)
        )
        self.race: Race | None = None
        self.host_seen_at = self.view.clock.asked_at
        self.tapped_at = 0.0
        self.changed_at = now
        # It was read from the store, rather than opened just now.
        self.revived = False
        # This copy is finished with, though the table may still be open.
        self.unloaded = False
        self.ports = ports
        self._saver = Saver(ports, holder)
        self._as_loaded = (table, clock) if clock and clock.told else None
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._alarm = Alarm(ports.clock, table.id, partial(self.close, "broken"))
        self._raced_at = 0.0

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def game(self) -> AnyGame:
        return self.view.game

    @property
    def already_shown(self) -> bool:
        """A slow table has not changed since it was last in memory, when its players were told."""
        return self._as_loaded == (self.table, self.view.clock)

    def acts_within(self, seconds: float) -> bool:
        due = self._upcoming()
        return self._lock.locked() or bool(due and due.at <= self.ports.clock.now() + seconds)

    async def do(
        self,
        action: Callable[Concatenate[TableEdit, Args], Answer],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> Answer:
        """Edit the table. If that is refused or cannot be saved, nothing has changed."""
        async with self._lock:
            if self.table.ending:
                raise Refusal("refusal.table_gone")
            edit = TableEdit(self.table, self.game, len(self.view.history))
            answer = action(edit, *args, **kwargs)
            if edit.table is not self.table or edit.events:
                edit.settle()
                clock = self._clock_after(edit)
                await self._commit(edit, clock)
                self._adopt(edit, clock)
            return answer

    async def remember(self, message_id: int | None = None, call_id: int | None = None) -> None:
        """Save which messages are on screen. That changes nothing that they show."""
        async with self._lock:
            if not (table := self.table).ending:
                message_id, call_id = message_id or table.message_id, call_id or table.call_id
                edit = TableEdit(replace(table, message_id=message_id, call_id=call_id), self.game)
                await self._commit(edit, self.view.clock)
                self.view = replace(self.view, table=edit.table)

    async def told(self, about: TurnClock, call_id: int | None) -> None:
        """Save that a slow table's players have had the notice due then, unless it has moved on."""
        async with self._lock:
            if self.view.clock.asked_at == about.asked_at and not self.table.ending:
                clock = replace(self.view.clock, told=True, reminded=about.warned)
                self.view = replace(
                    self.view, table=replace(self.table, call_id=call_id), clock=clock
                )
                await self._commit(TableEdit(self.table, self.game), clock)

    def unload(self) -> None:
        self.unloaded = True
        self._alarm.clear()
        self._on_change(self)

    async def is_current(self) -> bool:
        """False, and unloaded, once another process has taken the table over."""
        if self.ports.shards.share < 1 and self.table.place.private and not self.table.ending:
            # A stale copy still cannot commit, so play need not wait for the database here.
            with suppress(StorageFailure):
                if await self._saver.superseded(self.table.id) and not self._lock.locked():
                    self.unload()
        return not self.unloaded

    async def close(self, ending: Ending) -> None:
        if not self.table.ending:
            await self.do(TableEdit.end, ending)

    def heard_from(self, user_id: int) -> None:
        self.tapped_at = self.ports.clock.now()
        if user_id == self.table.host:
            self.host_seen_at = self.tapped_at

    def open_race(self, race: Race, shown: bool) -> None:
        """The signal to slap is up, or could not be put up."""
        if race is self.race and race.open(self.ports.clock.now() if shown else None):
            self._schedule()

    def slap(self, user_id: int, at: float, stamped: bool = False) -> bool:
        """Count a slap in the race. It takes no lock, so nothing can delay it.

        A slap `stamped` by Discord may yet be beaten by one that is still on its way.
        """
        player = self.table.player(user_id)
        if self.race is None or player is None or not self.race.slap(player, at):
            return False
        if stamped:
            self.race.held_until = self.ports.clock.now() + STRAGGLER_SECONDS
        self._schedule()
        return True

    async def late_slap(self, race: Race, user_id: int, at: float) -> bool:
        """Tell the time of a slap that was on its way when this race, the last, was decided."""
        player, soon = self.table.player(user_id), at < self._raced_at + LATE_SLAP_SECONDS
        if player is None or race.opened is None or not (soon and race.slap(player, at)):
            return False
        await self.do(TableEdit.note, LateSlap(player, round((at - race.opened) * 1000)))
        return True

    async def false_slap(self, user_id: int, at: float) -> bool:
        player = self.table.player(user_id)
        if player is None or not self.table.started or at < self._raced_at + LATE_SLAP_SECONDS:
            return False
        return await self.do(turns.false_slap, player)

    def excuse(self) -> None:
        """Restart the timer: nobody should time out through a fault of the database or Discord."""
        clock = self.view.clock
        seconds = clock.warning if self.table.slow else clock.allowance
        self._set_clock(clock.leaving(seconds, self.ports.clock.now()))

    def extend(self, seconds: float) -> None:
        if not self.table.slow:
            self._set_clock(self.view.clock.extended(seconds))

    def pause(self) -> None:
        """Stop the clock while players cannot reach the bot."""
        self.race = None
        self._set_clock(self.view.clock.stopped(self.ports.clock.now()))

    def carry_on(self) -> None:
        """Give back the lost time, and run again a race that was cut short."""
        clock, now = self.view.clock, self.ports.clock.now()
        if clock.paused:
            clock = clock.after_outage(now) if self.table.slow else clock.resumed(now)
            self.view = replace(self.view, clock=clock)
        self._moved_on()

    async def _commit(self, edit: TableEdit, clock: TurnClock) -> None:
        try:
            if self.unloaded:
                raise Superseded
            if ratings := await self._saver.commit(edit, clock, self.view.history):
                self.view = replace(self.view, ratings=ratings)
        except Superseded:
            self.unload()
            raise Refusal("pace.crossed") from None
        except StorageFailure:
            self.excuse()
            raise
        self._alarm.waits_for_database = False

    def _clock_after(self, edit: TableEdit) -> TurnClock:
        clock = self.view.clock
        if edit.asks_anew:
            fresh = TurnClock.start(edit.table, self.game, self.ports.clock.now(), clock.paused_at)
            clock = replace(fresh, told=True) if clock.told and edit.same_turn else fresh
        return clock.extended(edit.extra_seconds)

    def _adopt(self, edit: TableEdit, saved: TurnClock) -> None:
        before, table, now = self.view, edit.table, self.ports.clock.now()
        if (before.table.host, len(before.table.seats)) != (table.host, len(table.seats)):
            self.host_seen_at = now
        if self.race and (edit.asks_anew or table.ending):
            self.race, self._raced_at = None, now
        # The clock may have been paused, or a live one extended, during the commit.
        paused_at = before.clock.paused_at
        clock = replace(saved, paused_at=paused_at) if table.slow else self._clock_after(edit)
        history = (*before.history, *edit.events)
        self.view = TableView(table, before.game, history, clock, before.ratings)
        self._moved_on()

    def _set_clock(self, clock: TurnClock) -> None:
        self.view = replace(self.view, clock=clock)
        self._schedule()

    def _moved_on(self) -> None:
        if not (self.race or self.view.clock.paused):
            self.race = race_for(self.table, self.game, self.ports.clock.now(), self.ports.random)
        self.changed_at = self.ports.clock.now()
        self._schedule()
        self._on_change(self)

    def _upcoming(self) -> Upcoming | None:
        return None if self.unloaded else upcoming(self.view, self.race, self.ports.pace)

    def _schedule(self) -> None:
        if due := self._upcoming():
            self._alarm.set(due.at, partial(self._happen, due))
        else:
            self._alarm.clear()

    async def _happen(self, due: Upcoming) -> None:
        if not await self.is_current():
            return
        match due:
            case RaceEnds(race=race):
                await self.do(self._finish_race, race)
            case ComputerMoves(player=player):
                decision = self.table.seats[player].decision
                moves = await computer_turns.plan(self.ports, self.view, player)
                await self.do(turns.play_for_computer, player, decision, moves)
            case TimeIsShort() if due == self._upcoming():
                self.view = replace(self.view, clock=replace(self.view.clock, warned=True))
                self._moved_on()
            case TimeIsUp():
                await self.do(self._time_out, due)

    def _time_out(self, edit: TableEdit, due: TimeIsUp) -> None:
        # A move may have got the lock first.
        if due != self._upcoming():
            return
        if edit.table.started:
            computer = self.ports.games[edit.table.game].computers["normal"]
            turns.time_out(edit, self.view.history, computer, self.ports.random)
        else:
            edit.end("expired")

    def _finish_race(self, edit: TableEdit, race: Race) -> None:
        if race is self.race:
            times = race.times()
            turns.finish_race(edit, times, raced=bool(times) or race.opened is not None)
