"""A tournament's snapshot: store `model_dump_json()`, and open it with `model_validate_json`.

Tables name players by their index in `entrants`, which from the start on is also their seed.
"""

from typing import Any, Literal, NamedTuple, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from bot.tables.records import PaceName
from bot.wording import ENGLISH

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 256
MOST_ROUNDS = 15

Exit: TypeAlias = Literal["withdrew", "no_show", "banned", "deleted"]
Decision: TypeAlias = Literal["played", "bye", "forfeit", "time", "lost"]
CalledOff: TypeAlias = Literal[
    "cancelled", "too_few", "channel_gone", "stuck", "age_gate", "game_blocked"
]
# Hexadecimal digits. A table's id is this and five more, as long as any other table's.
ID_LENGTH = 11

# A round's time limit and the break after it, in seconds, by pace.
ROUND_SECONDS = {"live": 25 * 60, "hour": 2 * 86400, "day": 7 * 86400}
BREAK_SECONDS = {"live": 30, "hour": 5 * 60, "day": 5 * 60}


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Plan(Value):
    """What the organiser asked for."""

    game: str
    format: Literal["swiss", "knockout"] = "swiss"
    # The fewest and most at one table.
    sizes: tuple[int, int] = (2, 2)
    # For a Swiss. None suits the number of entrants.
    rounds: int | None = Field(default=None, ge=1, le=MOST_ROUNDS)
    pace: PaceName = "live"
    round_seconds: float = 20 * 60
    break_seconds: float = 60
    # None waits for the organiser's tap.
    starts_at: float | None = None
    weekly: bool = False
    # Of its posts and tables. It never changes, since a thread is found again by its name.
    language: str = ENGLISH

    @property
    def duels(self) -> bool:
        return self.sizes[1] == 2


class Entrant(Value):
    # None, with an empty name, once they have deleted their data.
    user_id: int | None
    name: str
    rating: float = 0
    # Whatever the game needs to deal them in. Never show it: it is secret from the others.
    deck: JsonValue = Field(default=None, repr=False)
    left: Exit | None = None


class TableKey(NamedTuple):
    """All count from 1. A table that is dealt again has the next `attempt`."""

    round: int
    table: int
    attempt: int = 1

    @classmethod
    def of(cls, table_id: str) -> Self:
        rest = table_id[ID_LENGTH:]
        return cls(int(rest[0], 16), int(rest[1:3], 16), int(rest[3:], 16))


class Match(Value):
    """One table of one round. A bye has one seat, and an empty place in a bracket has none."""

    seats: tuple[int, ...]
    deadline: float
    attempt: int = 1
    decided: Decision | None = None
    # Several have drawn. None if all forfeited.
    winners: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()
    voided: bool = False
    # The steps of opening it, each stored before the next is taken.
    thread: int | None = None
    dealt: bool = False
    pinged: bool = False


class Shown(Value):
    """What has been put on Discord."""

    # The sign-up post, which becomes the standings.
    post: int | None = None
    # The first of those. Every thread of this tournament has a higher id.
    first_post: int | None = None
    event: Literal["listed", "none"] | None = None
    last_post: bool = False
    # Why tables cannot open, in players' words, and since when.
    trouble: str = ""
    trouble_since: float | None = None


class Tournament(Value):
    version: Literal[1] = 1
    id: str = ""
    guild_id: int = 0
    channel_id: int = 0
    shown: Shown = Shown()
    plan: Plan
    organiser: int | None
    phase: Literal["sign_up", "playing", "break", "finished", "called_off"] = "sign_up"
    called_off: CalledOff | None = None
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[tuple[Match, ...], ...] = ()
    # Set at the start. Drop-outs can end it sooner.
    total_rounds: int = 0
    # How many had joined by then. The rest are latecomers.
    starters: int = 0
    started_at: float | None = None
    # Set by the store.
    ended_at: float | None = None
    break_ends_at: float | None = None

    @property
    def over(self) -> bool:
        return self.phase in ("finished", "called_off")

    @property
    def knockout(self) -> bool:
        return self.plan.format == "knockout"

    @property
    def live(self) -> dict[TableKey, Match]:
        """The tables that should be open now."""
        matches = self.rounds[-1] if self.phase == "playing" else ()
        return {
            TableKey(len(self.rounds), table, match.attempt): match
            for table, match in enumerate(matches, 1)
            if not match.decided
        }

    @property
    def still_in(self) -> list[int]:
        """Those who have neither left nor been knocked out, best seed first."""
        present = [n for n, entrant in enumerate(self.entrants) if not entrant.left]
        if not (self.knockout and self.rounds):
            return present
        through = {n for m in self.rounds[-1] for n in (m.winners if m.decided else m.seats)}
        return [n for n in present if n in through]

    def table_id(self, key: TableKey) -> str:
        """The same in every process and after any restart, so that no table opens twice."""
        return f"{self.id}{key.round:x}{key.table:02x}{key.attempt:02x}"

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, e in enumerate(self.entrants) if e.user_id == user_id), None)

    def match(self, key: TableKey) -> Match | None:
        """None if there is no such table, or it has since been dealt again."""
        if 0 < key.round <= len(self.rounds) and 0 < key.table <= len(self.rounds[key.round - 1]):
            match = self.rounds[key.round - 1][key.table - 1]
            return match if match.attempt == key.attempt else None
        return None

    def with_match(self, key: TableKey, match: Match) -> Self:
        rounds = [list(matches) for matches in self.rounds]
        rounds[key.round - 1][key.table - 1] = match
        return self.but(rounds=tuple(map(tuple, rounds)))

    def with_shown(self, **changes: Any) -> Self:
        return self.but(shown=self.shown.but(**changes))

    def with_entrant(self, number: int, **changes: Any) -> Self:
        entrants = list(self.entrants)
        entrants[number] = entrants[number].but(**changes)
        return self.but(entrants=tuple(entrants))
