"""A table as it is saved: who sits where, under which rules, and the game so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.engine.computers import Level
from bot.tables.place import Place
from bot.tables.records import Ending as Ending
from bot.tables.records import PaceName, Status, Unrated
from bot.tables.spec import TableSpec
from bot.wording import ENGLISH


class Person(NamedTuple):
    id: int
    name: str
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    # Copies of each card, by its id.
    cards: Mapping[str, int] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    # A computer has a level. Someone who deleted their data has neither.
    user_id: int | None = None
    level: Level | None = None
    status: Status = "here"
    # False while a rematch holds the seat for someone who has not tapped yet.
    seen: bool = True
    # On their private controls, so that a stale or double tap plays nothing.
    decision: int = 0
    moved: bool = False
    # The last turn in which they tapped a move, and how many events came before their first tap in
    # that turn and in the one before it.
    moved_in: int | None = None
    moved_at: int = 0
    moved_before: int = 0
    # Turns that they played themselves, and turns that a computer played for them.
    turns: int = 0
    missed: int = 0
    timeouts: int = 0
    # Until they next move: the turn in which a computer moved for them, and whether it gave a
    # quick answer. Only they may learn of the answer, since who was asked is a secret.
    covered_in: int | None = None
    answer_lapsed: bool = False
    # They took a hint; they took over a computer's seat; the step at which they last went.
    helped: bool = False
    late: bool = False
    went_at: int = 0
    extensions: int = 0
    quiet: bool = False
    slaps_ms: tuple[int, ...] = ()
    # The players who want this one removed.
    votes: tuple[int, ...] = ()
    score: int = 0
    deck: Deck | None = None

    @property
    def held(self) -> bool:
        """A person can still play this seat."""
        return self.user_id is not None and self.status in ("here", "away")

    @property
    def attended(self) -> bool:
        """A person is playing it now; otherwise a computer does."""
        return self.user_id is not None and self.status == "here"

    @property
    def no_show(self) -> bool:
        """They never tapped, though they had a turn to."""
        return not self.seen and self.timeouts > 0

    @property
    def plays_as(self) -> Level:
        """How well a computer plays this seat, its own or a person's."""
        return self.level or "normal"

    def story_start(self, turn: int) -> int:
        """How many events their hand no longer tells. Nothing goes until their turn is over."""
        return self.moved_before if turn == self.moved_in else self.moved_at

    @property
    def own_game(self) -> bool:
        """A win here is theirs, not that of a computer that sat in for them."""
        return self.status == "here" and self.seen and self.turns >= self.missed


@dataclass(frozen=True, slots=True)
class Options:
    """What the server's settings were when the lobby opened."""

    turn_seconds: float
    default_rules: Mapping[str, str]
    pings: bool = True
    pace: PaceName = "live"
    # Of the table's public messages.
    language: str = ENGLISH


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    place: Place
    game: str
    options: Options
    rules: Mapping[str, str]
    host: int | None
    # By player number, once the game has started.
    seats: tuple[Seat, ...]
    opened_at: float = 0
    spec: TableSpec = field(default_factory=TableSpec)
    level: Level = "normal"
    barred: tuple[int, ...] = ()
    # The table that this one is the rematch of.
    follows: str | None = None
    series_game: int = 1
    best_of: int | None = None
    dealer: int | None = None
    # Fixed at the start.
    unrated: Unrated | None = None
    # The turn in which the last person stopped attending.
    unattended_since: int | None = None
    frames: int = 0
    message_id: int | None = None
    # The race or ping on screen, so that a restart can clear it away.
    call_id: int | None = None
    ending: Ending | None = None
    # None in the lobby.
    state: Any = field(default=None, repr=False)

    @property
    def started(self) -> bool:
        return self.state is not None

    @property
    def slow(self) -> bool:
        return self.options.pace != "live"

    @property
    def on_demand(self) -> bool:
        """It is in memory only while it is in use."""
        return self.slow or self.place.private

    def just_called(self, seat: Seat) -> bool:
        """They have been pinged to come, so their first turn needs no second ping."""
        return self.spec.reserved and not (seat.seen or seat.timeouts)

    def player(self, user_id: int) -> int | None:
        """This person's player number, while they hold a seat."""
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and seat.held:
                return number
        return None

    @property
    def people(self) -> list[int]:
        """The players whose seats people still hold."""
        return [number for number, seat in enumerate(self.seats) if seat.held]
