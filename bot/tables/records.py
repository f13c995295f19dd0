"""What tables hand to storage, and get back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from bot.engine.computers import Level
from bot.tables.place import Place
from bot.tables.shards import Shards
from bot.tables.spec import Origin
from bot.wording import ENGLISH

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
Ending = Literal[
    "finished", "ended", "expired", "deserted", "forfeited", "unreachable", "age_gate", "broken"
]
PaceName = Literal["live", "hour", "day"]


class Superseded(Exception):
    """Another copy of this table has been loaded since, so nothing was written."""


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


class Listing(NamedTuple):
    """What an open table can be found by."""

    place_key: int
    channel_id: int
    parent_id: int | None
    game: str
    opened_at: float
    follows: str | None
    slow: bool
    # When it must be loaded if nobody taps. None if it is loaded at every start.
    wake_at: float | None
    # The people who hold a seat.
    players: tuple[int, ...]
    lobby_host: int | None


@dataclass(frozen=True)
class Search:
    """The open tables that meet every condition given."""

    scope: int | None = None
    # A `Place.key`.
    key: int | None = None
    # In this channel, or in its threads.
    channel: int | None = None
    player: int | None = None
    lobby_host: int | None = None
    follows: str | None = None
    slow: bool | None = None
    # Only this many, the newest.
    most: int | None = None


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
    # How many cards behind a winner once was.
    comeback: int | None = None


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
    pace: PaceName = "live"
    # For rating it, and not stored: each finish before hints and votes were held against anyone,
    # and the players who took over a computer's seat.
    as_played: tuple[Finish, ...] = field(default=(), compare=False)
    latecomers: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Ended:
    """What the outbox tells of a table that has closed. Players appear by number only."""

    table_id: str
    place: Place
    game: str
    origin: Origin
    reference: str
    ending: Ending
    opened_at: float
    at: float
    # The seats that won the game, whoever was playing them.
    winners: tuple[int, ...]
    # Those whose seat a computer finished, and among them those who never tapped.
    gone: tuple[int, ...]
    no_shows: tuple[int, ...]
    language: str = ENGLISH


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
    """Each call is one transaction, safe to repeat, and raises only StorageFailure.

    One that names a `holder` raises Superseded if another has taken the table since.
    """

    async def save(
        self,
        table: SavedTable,
        frames: Sequence[Frame],
        listing: Listing | None = None,
        holder: str | None = None,
    ) -> None:
        """Replace the snapshot, the frames from the first one given onwards, and any listing."""

    async def close(
        self,
        table_id: str,
        result: GameResult | None,
        frames: Sequence[Frame],
        holder: str | None = None,
        ended: Ended | None = None,
    ) -> Mapping[int, RatingChange]:
        """Drop the live table and count its result, once. Changes are by player number."""

    async def live(self, shards: Shards) -> Sequence[Resumable]:
        """These shards' open tables, but for those set aside or listed as loaded on demand."""

    async def take(self, table_id: str, holder: str, shards: Shards) -> Resumable | None:
        """Read a table that is loaded on demand, and refuse writes from every earlier copy."""

    async def holds(self, table_id: str, holder: str) -> bool: ...

    async def search(self, search: Search, games: Collection[str]) -> Sequence[str]:
        """The ids of such tables of these games, newest first."""

    async def snapshots(self, search: Search, games: Collection[str]) -> Sequence[SavedTable]:
        """Likewise, their snapshots."""

    async def naming(self, user_id: int) -> Sequence[str]:
        """The ids of the tables that hold any trace of this person."""

    async def soonest(
        self, shards: Shards, games: Collection[str], most: int
    ) -> Sequence[tuple[str, float]]:
        """The id and `wake_at` of the tables that are due first."""

    async def endings(self, shards: Shards, now: float) -> tuple[Sequence[Ended], float | None]:
        """Some of these shards' endings that are due, and when the first of them all is."""

    async def heard(self, table_id: str, again_at: float | None) -> None:
        """Put an ending off, or with None drop it."""

    async def set_aside(self, table_id: str) -> None:
        """Keep an unreadable table out of `live`, without destroying it."""

    async def result(self, guild_id: int, table_id: str) -> GameResult | None: ...
