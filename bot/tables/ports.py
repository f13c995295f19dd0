"""What tables are handed, so that they can be tested without Discord or sleeping."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, Protocol, TypeAlias

from bot.engine import AnyGame
from bot.engine.computers import Advice, Computers, Level, Sight
from bot.tables.records import TableStore
from bot.tables.shards import EVERY_SERVER, Shards

Job: TypeAlias = Callable[[], Awaitable[object]]


class Timer(Protocol):
    def cancel(self) -> None:
        """Stop a job that has not begun."""


class Clock(Protocol):
    def now(self) -> float:
        """Unix time."""

    def later(self, seconds: float, job: Job) -> Timer: ...


class Thinker(Protocol):
    async def advise(
        self, computers: Computers, level: Level, sight: Sight[Any], seed: str
    ) -> Advice: ...


class Playable(Protocol):
    @property
    def game(self) -> AnyGame: ...

    @property
    def computers(self) -> Computers: ...


@dataclass(frozen=True)
class Ports:
    games: Mapping[str, Playable]
    store: TableStore
    clock: Clock
    thinker: Thinker
    # Seconds before a computer moves.
    pace: float
    random: Random = field(default_factory=SystemRandom)
    shards: Shards = EVERY_SERVER
