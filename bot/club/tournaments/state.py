"""A tournament's snapshot: store `model_dump_json()`, and open it with `model_validate_json`.

Tables name players by their index in `entrants`, which from the start on is also their seed.
"""

from typing import Any, Literal, NamedTuple, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, JsonValue

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 256
MOST_ROUNDS = 15

Exit: TypeAlias = Literal["withdrew", "no_show", "banned", "deleted"]
Decision: TypeAlias = Literal["played", "bye", "forfeit", "time", "lost"]
CalledOff: TypeAlias = Literal["cancelled", "too_few", "channel_gone"]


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
    pace: str = "live"
    round_seconds: float = 20 * 60
    break_seconds: float = 60
    # None waits for the organiser's tap.
    starts_at: float | None = None
    weekly: bool = False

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


class Tournament(Value):
    version: Literal[1] = 1
    plan: Plan
    organiser: int | None
    phase: Literal["sign_up", "playing", "break", "finished", "called_off"] = "sign_up"
    called_off: CalledOff | None = None
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[tuple[Match, ...], ...] = ()
    # Set at the start. Drop-outs can end it sooner.
    total_rounds: int = 0
    started_at: float | None = None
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

    def with_entrant(self, number: int, **changes: Any) -> Self:
        entrants = list(self.entrants)
        entrants[number] = entrants[number].but(**changes)
        return self.but(entrants=tuple(entrants))
