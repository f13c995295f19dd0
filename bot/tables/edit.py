"""An edit of a table, made on a copy: nothing of it is real until it is committed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine import AnyGame, Event, Move, Step
from bot.engine.capabilities import Answering, forced_move
from bot.tables.records import Frame, SavedTable
from bot.tables.results import ruling
from bot.tables.snapshot import dump_events, dump_table
from bot.tables.table import Ending, Person, Seat, Table
from bot.tables.turn_clock import TurnClock
from bot.wording import Refusal

# The move of a frame that holds only a table's own events.
NO_MOVE = ""


class TableEdit:
    def __init__(self, table: Table, game: AnyGame, earlier_events: int = 0) -> None:
        self.table = table
        self.game = game
        self.earlier_events = earlier_events
        self._before = table
        self.events: list[Event] = []
        self.frames: list[Frame] = []
        self.extra_seconds = 0.0
        self._unframed: list[Event] = []

    def set_seat(self, player: int, seat: Seat) -> None:
        seats = self.table.seats
        self.table = replace(self.table, seats=(*seats[:player], seat, *seats[player + 1 :]))

    def note(self, event: Event) -> None:
        self.events.append(event)
        self._unframed.append(event)

    def end(self, ending: Ending) -> None:
        self.table = replace(self.table, ending=ending)

    def seated(self, person: Person) -> int:
        """This person's player number, or a refusal."""
        player = self.table.player(person.id)
        if player is None:
            raise not_seated(self.table, person)
        return player

    def move(self, player: int, move: Move) -> None:
        self.record(player, str(move), self.game.apply(self.table.state, player, move))

    def record(self, player: int | None, move: str, step: Step[Any], decided: bool = True) -> None:
        """Take a step of the game, and keep the seats' counts in line with it."""
        game, before = self.game, self.table.state
        state, events = step
        seats = list(self.table.seats)
        renewed = {player} if decided and player is not None else set()
        call_id = self.table.call_id
        if before is None or game.question(state) != game.question(before):
            renewed.update(game.waiting_on(state))
            call_id = None
        for number in renewed:
            seats[number] = replace(seats[number], decision=seats[number].decision + 1)
        if before is None and self.table.slow:
            # Or every turn would wait an hour or a day for each opponent.
            seats = [replace(seat, quiet=True) for seat in seats]
        if before is not None:
            turn = game.turn(before)
            seat = seats[turn.player]
            if 0 < turn.number < game.turn(state).number and seat.user_id is not None:
                own = seat.attended and not seat.timeouts
                seats[turn.player] = replace(
                    seat, turns=seat.turns + own, missed=seat.missed + (not own)
                )
        told = dump_events([*self._unframed, *events])
        self.frames.append(Frame(self.table.frames, player, move, told, game.dump(state)))
        self.events.extend(events)
        self._unframed = []
        self.table = replace(
            self.table,
            state=state,
            seats=tuple(seats),
            frames=self.table.frames + 1,
            call_id=call_id,
        )

    def settle(self) -> None:
        """Make every move that takes no tap, and see whether the table is done."""
        if not self.table.started:
            return
        while not self.table.ending and (forced := self._forced()):
            self.move(*forced)
        if self._unframed:
            self.record(None, NO_MOVE, (self.table.state, ()))
        if self.table.ending:
            return
        if outcome := self.game.outcome(self.table.state):
            self.end("finished")
            self._score(outcome.winners)
        elif self.table.spec.forfeits and len(self.table.people) < 2:
            self.end("forfeited")
        else:
            self._watch_attendance()

    @property
    def asks_anew(self) -> bool:
        """The players have something new to answer, so the timer starts again."""
        before, table, question = self._before, self.table, self.game.question
        if not table.started:
            return (before.seats, before.rules) != (table.seats, table.rules)
        return not before.started or question(before.state) != question(table.state)

    @property
    def same_turn(self) -> bool:
        """Those who were being asked are going on with their turn, and nobody else is asked."""
        before, after, game = self._before.state, self.table.state, self.game
        if before is None or game.turn(before) != game.turn(after):
            return False
        return set(game.waiting_on(after)) <= set(game.waiting_on(before))

    def saved(self, clock: TurnClock | None = None) -> SavedTable:
        if self.frames:
            return dump_table(self.table, self.frames[-1].state, clock)
        state = self.game.dump(self.table.state) if self.table.started else None
        return dump_table(self.table, state, clock)

    def _forced(self) -> tuple[int, Move] | None:
        game, state = self.game, self.table.state
        for player in game.waiting_on(state):
            move = forced_move(game, state, player)
            seat = self.table.seats[player]
            if move is None and seat.quiet and seat.attended and isinstance(game, Answering):
                move = game.may_skip(state, player)
            if move:
                return player, move
        return None

    def _score(self, winners: Sequence[int]) -> None:
        for player in winners:
            if ruling(self.table, self.game, player).finish == "won":
                self.set_seat(
                    player,
                    replace(self.table.seats[player], score=self.table.seats[player].score + 1),
                )

    def _watch_attendance(self) -> None:
        table, turn = self.table, self.game.turn(self.table.state).number
        if any(seat.attended for seat in table.seats):
            if table.unattended_since is not None:
                self.table = replace(self.table, unattended_since=None)
        elif not table.people:
            self.end("deserted")
        elif table.unattended_since is None:
            self.table = replace(self.table, unattended_since=turn)
        elif turn > table.unattended_since + len(table.seats):
            self.end("deserted")


def not_seated(table: Table, person: Person) -> Refusal:
    if person.id in table.barred:
        return Refusal("refusal.barred")
    if any(seat.user_id == person.id for seat in table.seats):
        return Refusal("refusal.you_left")
    if not table.started:
        return Refusal("refusal.not_seated")
    can_join = any(seat.level for seat in table.seats)
    return Refusal("refusal.watching_may_join" if can_join else "refusal.watching")
