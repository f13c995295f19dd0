"""One slap race. It lives only in memory: after a restart the race is run again."""

from collections.abc import Mapping, Sequence
from random import Random

from bot.engine import AnyGame, capabilities
from bot.engine.computers import Level
from bot.tables.table import Table

WINDOW = 5.0
# If there is still nothing to slap by now, luck decides.
PATIENCE = 10.0
LONGEST_HEAD_START = 2.0
# A quick person can beat any of these.
COMPUTER_SECONDS: Mapping[Level, tuple[float, float]] = {
    "easy": (3.0, 4.8),
    "normal": (2.2, 4.0),
    "hard": (1.5, 2.8),
}


class Race:
    def __init__(
        self, racers: Sequence[int], computers: Mapping[int, Level], now: float, random: Random
    ) -> None:
        self.racers = tuple(racers)
        self.began = now
        self.opened: float | None = None
        self.called_off = False
        self.held_until = now
        # With head starts, the last to slap may not be the slowest.
        self.waits_for_all = False
        self._computers = {
            player: random.uniform(*COMPUTER_SECONDS[level]) for player, level in computers.items()
        }
        self._slaps: dict[int, float] = {}

    @property
    def has_people(self) -> bool:
        return len(self._computers) < len(self.racers)

    def open(self, at: float | None) -> bool:
        """The signal went up then, or with None it could not. False if that was settled before."""
        if self.opened is not None or self.called_off:
            return False
        self.opened, self.called_off = at, at is None
        return True

    def waits_for(self, player: int | None) -> bool:
        return player in self.racers and player not in self._slaps

    def slap(self, player: int, at: float) -> bool:
        """Count a person's slap, once."""
        if not self.waits_for(player):
            return False
        self._computers.pop(player, None)
        self._slaps[player] = at
        return True

    def due(self) -> float:
        """When the race is decided, unless another slap comes first."""
        waiting = len(self.racers) - len(self._slaps) - len(self._computers)
        if self.called_off or not waiting:
            return self.began
        if len(self._slaps) >= len(self.racers) - 1 and not self.waits_for_all:
            return self.held_until
        if self.opened is None:
            return self.began + PATIENCE
        if waiting == 1 and not self.waits_for_all:
            return self.opened + max(self._computers.values())
        return self.opened + WINDOW

    def times(self) -> list[tuple[int, float | None]]:
        """Who slapped, fastest first, with their seconds. None for one ahead of the signal."""
        opened = self.opened
        if opened is None:
            early: list[tuple[int, float | None]] = [
                (player, None) for player in sorted(self._slaps, key=self._slaps.__getitem__)
            ]
            if len(self._slaps) + len(self._computers) < len(self.racers):
                return early
            return early + sorted(self._computers.items(), key=lambda slap: slap[1])
        seconds = {player: at - opened for player, at in self._slaps.items()} | self._computers
        return [
            (player, seconds[player] if seconds[player] >= 0 else None)
            for player in sorted(seconds, key=seconds.__getitem__)
            if seconds[player] <= WINDOW
        ]


def race_for(table: Table, game: AnyGame, now: float, random: Random) -> Race | None:
    """A new race, if the game is waiting for one."""
    racers = capabilities.racers(game, table.state) if table.started and not table.ending else ()
    if not racers:
        return None
    by_luck = table.slow or capabilities.slap_style(game, table.rules) == "luck"
    computers = {p: table.seats[p].plays_as for p in racers if not table.seats[p].attended}
    race = Race(racers, {} if by_luck else computers, now, random)
    race.called_off = by_luck
    race.waits_for_all = isinstance(game, capabilities.Racing) and game.evens_out(table.rules)
    return race


def with_head_starts(
    table: Table, times: Sequence[tuple[int, float | None]]
) -> list[tuple[int, float | None]]:
    """Each person's time, less what their best slap so far trails the table's best by.

    Going by the best slap means that dawdling for a head start is undone by the first quick one.
    """
    best = {p: min(seat.slaps_ms) / 1000 for p, seat in enumerate(table.seats) if seat.slaps_ms}
    quickest = min(best.values(), default=0.0)
    lags = {player: min(LONGEST_HEAD_START, own - quickest) for player, own in best.items()}
    evened = [(p, took and max(0.0, took - lags.get(p, 0.0))) for p, took in times]
    return sorted(evened, key=lambda slap: -1.0 if slap[1] is None else slap[1])
