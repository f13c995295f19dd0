"""An open table: one change at a time, committed before it is shown, with its timer."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine import Event, Move
from bot.engine.computers import Advice, Level
from bot.tables import turns
from bot.tables.edit import TableEdit
from bot.tables.ports import Job, Ports, Timer
from bot.tables.race import Race
from bot.tables.records import RatingChange, StorageFailure
from bot.tables.results import result_of
from bot.tables.table import Ending, Person, Table
from bot.wording import Refusal

log = logging.getLogger(__name__)

Args = ParamSpec("Args")
Answer = TypeVar("Answer")

LOBBY_SECONDS = 15 * 60
HOST_SILENCE_SECONDS = 120
RETRY_SECONDS = 3.0
CRASHES_UNTIL_CLOSED = 3
# Slaps this soon after a race were meant for it.
LATE_SLAP_SECONDS = 3.0
STRAGGLER_SECONDS = 0.3
# Discord's countdown can freeze on a phone, so the end is also announced.
WARNING_SECONDS = 15
LOBBY_WARNING_SECONDS = 120


class TableRunner:
    def __init__(
        self,
        table: Table,
        history: list[Event],
        ports: Ports,
        on_close: Callable[["TableRunner"], None],
    ) -> None:
        self.table = table
        self.history = history
        self.game = ports.games[table.game].game
        self.race: Race | None = None
        self.ratings: Mapping[int, RatingChange] = {}
        # Not saved: after a restart, whoever is asked gets their whole time again.
        self.asked_at = ports.clock.now()
        self.deadline = self.asked_at + self._allowance()
        self._host_seen_at = self.asked_at
        self._computers = ports.games[table.game].computers
        self._ports = ports
        self._on_close = on_close
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._paused_at: float | None = None
        self._not_before = 0.0
        self._raced_at = 0.0
        self._warned_of = 0.0
        self._crashes = 0
        self._waits_for_database = False

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def warning_seconds(self) -> float:
        if not self.table.started:
            return LOBBY_WARNING_SECONDS
        return min(WARNING_SECONDS, self._allowance() / 2)

    @property
    def running_out(self) -> bool:
        return self._warned_of == self.deadline

    async def do(
        self,
        action: Callable[Concatenate[TableEdit, Args], Answer],
        *args: Args.args,
        **kwargs: Args.kwargs,
    ) -> Answer:
        """Make a change. If it is refused or cannot be saved, nothing has changed."""
        async with self._lock:
            if self.table.ending:
                raise Refusal("refusal.table_gone")
            edit = TableEdit(self.table, self.game)
            answer = action(edit, *args, **kwargs)
            if edit.table is not self.table or edit.events:
                edit.settle()
                await self._commit(edit)
                self._adopt(edit)
            return answer

    async def remember(self, **message_ids: int) -> None:
        """Save which messages are on screen. That changes nothing that they show."""
        async with self._lock:
            if not self.table.ending:
                edit = TableEdit(self.table, self.game)
                edit.set(**message_ids)
                await self._commit(edit)
                self.table = edit.table

    async def close(self, ending: Ending) -> None:
        if not self.table.ending:
            await self.do(TableEdit.end, ending)

    def heard_from(self, user_id: int) -> None:
        if user_id == self.table.host:
            self._host_seen_at = self._ports.clock.now()

    async def claim_hosting(self, person: Person) -> None:
        """Let a seated person take over a lobby whose host has fallen silent."""
        now, table = self._ports.clock.now(), self.table
        seated = table.player(person.id) is not None
        if seated and not (table.started or person.moderator or person.id == table.host):
            if now < self._host_seen_at + HOST_SILENCE_SECONDS:
                when = int(self._host_seen_at + HOST_SILENCE_SECONDS)
                raise Refusal("refusal.host_only_for_now", host=table.host, when=when)
            await self.do(lambda edit: edit.set(host=person.id))

    async def advice(self, player: int) -> Advice:
        sight = turns.sight(self.game, self.table.state, self.history, player)
        # Asking twice gives the same advice.
        seed = f"{self.table.id}/{self.table.seats[player].decision}"
        return await self._ports.thinker.advise(self._computers, "hard", sight, seed)

    def open_race(self, race: Race, shown: bool) -> None:
        """The signal to slap is up, or could not be put up."""
        if race is self.race and race.opened is None and not race.called_off:
            if shown:
                race.opened = self._ports.clock.now()
            else:
                race.called_off = True
            self._schedule()

    def slap(self, user_id: int, at: float, stamped: bool = False) -> bool:
        """Count a slap in the race. It takes no lock, so nothing can delay it.

        A slap `stamped` by Discord may yet be beaten by one that is still on its way.
        """
        player = self.table.player(user_id)
        if self.race is None or player is None or not self.race.slap(player, at):
            return False
        if stamped:
            self.race.held_until = self._ports.clock.now() + STRAGGLER_SECONDS
        self._schedule()
        return True

    async def false_slap(self, user_id: int, at: float) -> bool:
        player = self.table.player(user_id)
        if player is None or not self.table.started or at < self._raced_at + LATE_SLAP_SECONDS:
            return False
        return await self.do(turns.false_slap, player)

    def excuse(self) -> None:
        """Restart the timer: nobody should time out through a fault of the database or Discord."""
        self.deadline = max(self.deadline, self._ports.clock.now() + self._allowance())
        self._schedule()

    def extend(self, seconds: float) -> None:
        self.deadline += seconds
        self._schedule()

    def pause(self) -> None:
        """Stop the clock while players cannot reach the bot."""
        if self._paused_at is None:
            self._paused_at = self._ports.clock.now()
            self.race = None
            self._schedule()

    def carry_on(self) -> None:
        """Give back the lost time, and run again a race that was cut short."""
        if self._paused_at is not None:
            lost = self._ports.clock.now() - max(self._paused_at, self.asked_at)
            self.asked_at += lost
            self.deadline += lost
            self._paused_at = None
        self._moved_on()

    async def _commit(self, edit: TableEdit) -> None:
        store, table = self._ports.store, edit.table
        try:
            if table.ending:
                result = result_of(table, self.game, self._ports.clock.now())
                self.ratings = await store.close(table.id, result, edit.frames)
            else:
                await store.save(edit.saved(), edit.frames)
        except StorageFailure:
            self.excuse()
            raise
        self._waits_for_database = False

    def _adopt(self, edit: TableEdit) -> None:
        before, self.table = self.table, edit.table
        self.history.extend(edit.events)
        now = self._ports.clock.now()
        if (before.host, len(before.seats)) != (self.table.host, len(self.table.seats)):
            self._host_seen_at = now
        if self._asks_anew(before):
            self.asked_at, self.deadline = now, now + self._allowance()
            if self.race:
                self.race, self._raced_at = None, now
        self.deadline += edit.extra_seconds
        if self.table.ending:
            self.race = None
            self._on_close(self)
        self._moved_on()

    def _asks_anew(self, before: Table) -> bool:
        table = self.table
        if not table.started:
            return (before.seats, before.rules) != (table.seats, table.rules)
        question = self.game.question
        return not before.started or question(before.state) != question(table.state)

    def _allowance(self) -> float:
        if not self.table.started:
            return LOBBY_SECONDS
        usual = self.table.options.turn_seconds
        return min(usual, self.game.time_limit(self.table.state) or usual)

    def _moved_on(self) -> None:
        table = self.table
        racers = self.game.racers(table.state) if table.started else ()
        if racers and not (self.race or self.paused or table.ending):
            computers = {p: self._level(p) for p in racers if not table.seats[p].attended}
            by_luck = table.rules.get("slap") == "luck"
            now = self._ports.clock.now()
            self.race = Race(racers, {} if by_luck else computers, now, self._ports.random)
            self.race.called_off = by_luck
        self._schedule()
        self._ports.presenter.show(self)

    def _schedule(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if not (self.table.ending or self.paused):
            when, job = self._next()
            clock = self._ports.clock
            seconds = max(when, self._not_before) - clock.now()
            self._timer = clock.later(max(0.0, seconds), partial(self._run, job))

    def _next(self) -> tuple[float, Job]:
        """The next thing that happens if nobody does anything."""
        if self.race:
            return self.race.due(), partial(self.do, self._finish_race, self.race)
        if self.table.started:
            for player in self.game.waiting_on(self.table.state):
                if not self.table.seats[player].attended:
                    # Someone playing alone holds nobody up, so they keep their whole time.
                    alone = self.table.people == [player]
                    when = self.deadline if alone else self.asked_at + self._ports.pace
                    return when, partial(self._think, player)
        if not self.running_out:
            return self.deadline - self.warning_seconds, partial(self._warn, self.deadline)
        return self.deadline, partial(self.do, self._time_out, self.deadline, self.asked_at)

    async def _run(self, job: Job) -> None:
        try:
            await job()
        except Exception as error:
            if self.table.ending:
                return
            self._not_before = self._ports.clock.now() + RETRY_SECONDS
            self._schedule()
            if isinstance(error, StorageFailure):
                # Once for each outage: every retry of every table would flood the log.
                if not self._waits_for_database:
                    log.warning("Table %s waits for the database: %s", self.table.id, error)
                self._waits_for_database = True
                return
            log.exception("Table %s hit an unexpected error", self.table.id)
            self._crashes += 1
            if self._crashes >= CRASHES_UNTIL_CLOSED:
                await self.close("broken")

    async def _warn(self, deadline: float) -> None:
        self._warned_of = deadline
        self._moved_on()

    def _time_out(self, edit: TableEdit, deadline: float, asked_at: float) -> None:
        # A move may have got the lock first.
        if self.paused or (deadline, asked_at) != (self.deadline, self.asked_at):
            return
        if edit.table.started:
            turns.time_out(edit, self.history, self._computers["normal"], self._ports.random)
        else:
            edit.end("expired")

    def _finish_race(self, edit: TableEdit, race: Race) -> None:
        if race is self.race:
            times = race.times()
            turns.finish_race(edit, times, raced=bool(times) or race.opened is not None)

    async def _think(self, player: int) -> None:
        """Plan on a copy until there is something to show, then make those moves as one."""
        game, state, decision = self.game, self.table.state, self.table.seats[player].decision
        moves: list[Move] = []
        while player in game.waiting_on(state):
            sight = turns.sight(game, state, self.history, player)
            advice = await self._ports.thinker.advise(
                self._computers, self._level(player), sight, self._seed()
            )
            moves.append(turns.checked(game, state, player, advice.move))
            state, events = game.apply(state, player, moves[-1])
            if events:
                break
        await self.do(turns.play_for_computer, player, decision, moves)

    def _level(self, player: int) -> Level:
        return self.table.seats[player].level or "normal"

    def _seed(self) -> str:
        return f"{self._ports.random.getrandbits(64):x}"
