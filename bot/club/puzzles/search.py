"""Exhaustive search of a puzzle: the solver plays for no shortfall, the rival for the most."""

from collections.abc import Iterator
from math import inf
from typing import Any

from bot.engine.puzzles import SOLVER, AnyPuzzles, Choice


class TooBig(Exception):
    """The search would try more choices than it was allowed."""


class Search:
    def __init__(self, puzzles: AnyPuzzles, allowed: float = inf) -> None:
        self.puzzles = puzzles
        self.allowed = allowed
        self._wins: dict[Any, bool] = {}

    def choices(self, state: Any) -> Iterator[Choice[Any]]:
        for choice in self.puzzles.choices(state):
            self.allowed -= 1
            if self.allowed < 0:
                raise TooBig
            yield choice

    def solver_is_asked(self, state: Any) -> bool:
        return SOLVER in self.puzzles.game.waiting_on(state)

    def wins(self, state: Any) -> bool:
        """Whether the solver can force a win from here."""
        if state not in self._wins:
            self._wins[state] = not self._best(state, 0, 1)[0]
        return self._wins[state]

    def at_best(self, state: Any) -> int:
        """The shortfall when both sides play their best."""
        return int(self._best(state, 0, inf)[0])

    def best_line(self, state: Any) -> list[Choice[Any]]:
        """Both sides' best play, from here to the puzzle's end."""
        return self._best(state, 0, inf)[1]

    def solution(self, state: Any) -> Iterator[Choice[Any]]:
        """From a won position, a way to win against the most stubborn defence."""
        while self.puzzles.shortfall(state) is None:
            if self.solver_is_asked(state):
                choice = next(each for each in self.choices(state) if self.wins(each.state))
            else:
                choice = self.defence(state)
            yield choice
            state = choice.state

    def odds(self, state: Any) -> float:
        """From a won position, the solver's choices for each one that keeps the win."""
        kept = [self.wins(choice.state) for choice in self.choices(state)]
        return len(kept) / sum(kept)

    def defence(self, state: Any) -> Choice[Any]:
        """For a rival who is lost, the choice that leaves the solver the most to get wrong."""

        def trouble(choice: Choice[Any]) -> float:
            going_on = self.puzzles.shortfall(choice.state) is None
            return self.odds(choice.state) if going_on and self.solver_is_asked(choice.state) else 0

        return max(self.choices(state), key=trouble)

    def _best(self, state: Any, low: float, high: float) -> tuple[float, list[Choice[Any]]]:
        """Alpha-beta: the shortfall, held between `low` and `high`, and the line that gives it."""
        if (shortfall := self.puzzles.shortfall(state)) is not None:
            return min(high, max(low, shortfall)), []
        solving = self.solver_is_asked(state)
        line: list[Choice[Any]] = []
        for choice in self.choices(state):
            value, rest = self._best(choice.state, low, high)
            if not line or (value < high if solving else value > low):
                line = [choice, *rest]
            low, high = (low, value) if solving else (value, high)
            if low == high:
                break
        return high if solving else low, line
