"""What follows a move in a puzzle: the rival's reply, or the line that beats the move."""

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple

from bot.club.puzzles.daily import puzzles_of
from bot.club.puzzles.record import Result
from bot.club.puzzles.search import Search
from bot.engine import Move
from bot.engine.puzzles import RIVAL, SOLVER, Choice


class Verdict(NamedTuple):
    result: Result
    # Who makes which move next. After a miss it is both sides' best play to the end.
    line: tuple[tuple[int, Move], ...]


def judge(game: str, state: Any, allowed: float = inf) -> Verdict:
    """For a position just after one of the solver's choices. Raises TooBig past `allowed`."""
    puzzles = puzzles_of(game)
    search = Search(puzzles, allowed)
    if not search.wins(state):
        return Verdict("missed", _moves(search, state, search.best_line(state)))
    line: list[tuple[int, Move]] = []
    while puzzles.shortfall(state) is None:
        if not search.solver_is_asked(state):
            moves, state = search.defence(state)
            line += ((RIVAL, move) for move in moves)
        elif move := puzzles.formality(state):
            state, _ = puzzles.game.apply(state, SOLVER, move)
            line.append((SOLVER, move))
        else:
            return Verdict("open", tuple(line))
    return Verdict("solved", tuple(line))


def solve(game: str, state: Any, allowed: float = inf) -> Verdict:
    """The whole solution, from a puzzle's first position. Raises TooBig past `allowed`."""
    search = Search(puzzles_of(game), allowed)
    return Verdict("solved", _moves(search, state, search.solution(state)))


def _moves(
    search: Search, state: Any, choices: Iterable[Choice[Any]]
) -> tuple[tuple[int, Move], ...]:
    line: list[tuple[int, Move]] = []
    for choice in choices:
        mover = SOLVER if search.solver_is_asked(state) else RIVAL
        line += ((mover, move) for move in choice.moves)
        state = choice.state
    return tuple(line)
