"""Which decisions were mistakes or good finds, beyond what the noise of sampling could explain.

Every decision gets a first look, and the suspicious ones a second. The few that remain are
measured on fresh deals, since the largest of many noisy gaps is likely to be an overestimate.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.engine.review import Plan, Position

# A verdict needs this gap in chances, and still the smaller one after taking off the noise.
WORTH_SAYING, SURELY = 0.08, 0.04
_STANDARD_ERRORS = 2
# How many decisions get a second look, with how many rival plans, and how many are measured.
_SUSPECTS, _RIVALS, _MEASURED_MISTAKES, _MEASURED_FINDS = 8, 3, 4, 2
# Deals at those two stages, as multiples of the first look's.
_SECOND_LOOK, _MEASURING = 2, 8


class Verdict(NamedTuple):
    """The plan played and another, each with the chance that it leaves."""

    played: Plan
    chance: float
    other: Plan
    other_chance: float

    @property
    def cost(self) -> float:
        """Below zero for a good find."""
        return self.other_chance - self.chance


class Trial:
    """One decision's plans, all tried on the same deals."""

    def __init__(self, position: Position, played: Plan, random: Random) -> None:
        self.position, self.played, self._random = position, played, random
        plans = position.plans(random)
        self.usual = plans[0]
        self._results: dict[Plan, list[float]] = {plan: [] for plan in (played, *plans)}

    @property
    def rivals(self) -> list[Plan]:
        """The other plans, the best so far first."""
        others = (plan for plan in self._results if plan != self.played)
        return sorted(others, key=lambda plan: -sum(self._results[plan]))

    def look(self, times: int) -> None:
        plans = list(self._results)
        for _ in range(times * self.position.deals):
            chances = self.position.try_out(plans, self._random)
            for plan, chance in zip(plans, chances, strict=True):
                self._results[plan].append(chance)

    def narrow(self) -> None:
        kept = (self.played, self.usual, *self.rivals[:_RIVALS])
        self._results = {plan: self._results[plan] for plan in kept}

    def gap(self, other: Plan) -> tuple[float, float]:
        """How much more another plan leaves than the one played, and the standard error."""
        return _gap(list(zip(self._results[self.played], self._results[other], strict=True)))

    @property
    def loss(self) -> float:
        return self.gap(self.rivals[0])[0]

    @property
    def gain(self) -> float:
        """Over the usual plan, if no other is much better still."""
        return -self.gap(self.usual)[0] if self.loss < SURELY else 0

    def measure(self, other: Plan) -> Verdict | None:
        deals = _MEASURING * self.position.deals
        pairs = [self.position.try_out((self.played, other), self._random) for _ in range(deals)]
        gap, error = _gap(pairs)
        if abs(gap) < max(WORTH_SAYING, SURELY + _STANDARD_ERRORS * error):
            return None
        chance = fmean(pair[0] for pair in pairs)
        return Verdict(self.played, chance, other, chance + gap)


def weigh(trials: Sequence[Trial]) -> dict[Trial, Verdict]:
    trials = [trial for trial in trials if trial.rivals]
    for trial in trials:
        trial.look(1)
    doubts = {trial: max(sum(trial.gap(trial.rivals[0])), trial.gain) for trial in trials}
    suspects = _most(doubts, _SUSPECTS, SURELY)
    for trial in suspects:
        trial.narrow()
        trial.look(_SECOND_LOOK)
    verdicts = {}
    for trial in _most({t: t.loss for t in suspects}, _MEASURED_MISTAKES, WORTH_SAYING * 0.75):
        if (verdict := trial.measure(trial.rivals[0])) and verdict.cost > 0:
            verdicts[trial] = verdict
    for trial in _most({t: t.gain for t in suspects}, _MEASURED_FINDS, WORTH_SAYING):
        if (verdict := trial.measure(trial.usual)) and verdict.cost < 0:
            verdicts[trial] = verdict
            break
    return verdicts


def _most(scores: dict[Trial, float], count: int, least: float) -> list[Trial]:
    ranked = sorted(scores, key=lambda trial: -scores[trial])
    return [trial for trial in ranked[:count] if scores[trial] >= least]


def _gap(pairs: Sequence[Sequence[float]]) -> tuple[float, float]:
    gaps = [other - played for played, other in pairs]
    mean = fmean(gaps)
    return mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))
