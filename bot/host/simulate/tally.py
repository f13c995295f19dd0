"""What a run of games adds up to."""

from collections import Counter
from math import sqrt
from statistics import NormalDist, median

from bot.host.simulate.match import Result

_Z = NormalDist().inv_cdf(0.975)


class Tally:
    def __init__(self, players: int) -> None:
        self.games = 0
        self.wins = [0] * players
        self.decisions = 0
        self.figures: dict[str, int] = {}
        self._lengths: Counter[int] = Counter()

    def add(self, result: Result) -> None:
        self.games += 1
        for winner in result.outcome.winners:
            self.wins[winner] += 1
        self.decisions += result.decisions
        for name, count in result.figures.items():
            self.figures[name] = self.figures.get(name, 0) + count
        self._lengths[result.turns] += 1

    @property
    def median_turns(self) -> float:
        return median(self._lengths.elements())

    @property
    def max_turns(self) -> int:
        return max(self._lengths)

    def interval(self, wins: int) -> tuple[float, float]:
        """Wilson's 95% interval for a win rate, which holds up near 0% and 100%."""
        games = self.games
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        return max(0.0, middle - margin), min(1.0, middle + margin)
