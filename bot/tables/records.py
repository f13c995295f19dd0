"""What tables hand to storage, and get back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from bot.engine.computers import Level
from bot.tables.shards import Shards

Status = Literal[
    "here",
    "away",  # timed out twice; a computer keeps the seat until they tap again
    "left",
    "removed",  # by a majority
]
Finish = Literal[
    "won",
    "lost",
    "left",  # a loss that ranks below everyone who stayed
    "void",  # counts for nothing, and this person's rating stands still
]
# A hint, a latecomer or a removal unrates only games that were stored so.
Unrated = Literal["solo", "house_rules", "hint", "latecomer", "removed", "abandoned", "private"]


class StorageFailure(Exception):
    """The database could not be read or written. Its message holds no stored data."""


class Frame(NamedTuple):
    """One step of a game, kept for replays. Players appear by number only."""

    number: int
    # None for the deal, and for the end of a race.
    player: int | None
    move: str
    # JSON: a list of events, and the game's own dump of the state afterwards.
    events: str
    state: str


class SavedTable(NamedTuple):
    id: str
    guild_id: int
    # Versioned JSON, which only `bot.tables` reads.
    snapshot: str


@dataclass(frozen=True)
class SeatResult:
    """One player's game. A computer has a level; an anonymous seat has neither level nor id."""

    user_id: int | None
    name: str
    level: Level | None
    finish: Finish
    # Partners share a number.
    team: int
    slaps_ms: tuple[int, ...] = ()
    # Wins so far in this series, this game included.
    score: int = 0
    # The name of the deck that they brought, if the game has decks.
    deck: str | None = None
    # How they were at the end, which decides their place in a rematch.
    status: Status = "here"


@dataclass(frozen=True)
class GameResult:
    table_id: str
    guild_id: int
    game: str
    # Unix time.
    finished_at: float
    rules: Mapping[str, str]
    # By player number.
    seats: tuple[SeatResult, ...]
    # Began with fewer than two people, so it stays off the leaderboards.
    solo: bool
    unrated: Unrated | None
    # False when it was cut short. Its leavers still lose, but there is no replay.
    played_out: bool
    dealer: int = 0
    series_game: int = 1
    best_of: int | None = None
    # The table that this one was the rematch of.
    follows: str | None = None
    # For rating it, and not stored: each finish before hints and votes were held against anyone,
    # and the players who took over a computer's seat.
    as_played: tuple[Finish, ...] = field(default=(), compare=False)
    latecomers: tuple[int, ...] = field(default=(), compare=False)


class RatingChange(NamedTuple):
    before: int
    after: int
    provisional: bool
    # Set while the game is being counted: the share of the usual change that it was worth.
    weight: float = 1.0


@dataclass(frozen=True)
class Resumable:
    table: SavedTable
    # The `events` of each of its frames, in order.
    events: Sequence[str] = field(repr=False)


class TableStore(Protocol):
    """Each call is one transaction, safe to repeat, and raises only StorageFailure."""

    async def save(self, table: SavedTable, frames: Sequence[Frame]) -> None:
        """Replace the snapshot, and the table's frames from the first one given onwards."""

    async def close(
        self, table_id: str, result: GameResult | None, frames: Sequence[Frame]
    ) -> Mapping[int, RatingChange]:
        """Drop the live table and count its result, once. Changes are by player number."""

    async def live(self, shards: Shards) -> Sequence[Resumable]:
        """Every open table in these shards' servers, but for those set aside."""

    async def set_aside(self, table_id: str) -> None:
        """Keep an unreadable table out of `live`, without destroying it."""

    async def result(self, guild_id: int, table_id: str) -> GameResult | None: ...
