"""Finds puzzles in games between `normal` computers, proves them, and lays them out in weeks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any, NamedTuple

from bot.club.puzzles.search import Search, TooBig
from bot.engine import Move
from bot.engine.computers import Computer, Sight
from bot.engine.puzzles import SOLVER, AnyPuzzles
from bot.games.registry import GAMES
from bot.host.simulate.match import Match, play

# Choices that a search may try, to pick a position and to prove it. A bigger one is passed over.
TO_PICK = 500
TO_PROVE = 1500
# `normal` breaks ties at random, and must miss every time.
TRIES = 20


class Found(NamedTuple):
    # Someone who guesses at every choice solves it once in this many tries.
    odds: float
    # How many choices the proof tried. Of two with the same odds, the larger is harder.
    size: int
    line: str


def mine(key: str, puzzles: AnyPuzzles, seed: str) -> Iterator[Found]:
    """Different puzzles without end, at most one from a game."""
    match, seen = Match(key, ("normal", "normal"), seed, puzzles.mined_under), set()
    for number in count():
        states: list[Any] = []
        play(match, number, states.append)
        for state in reversed(states):
            with suppress(TooBig):
                line = puzzles.candidate(state, Search(puzzles, TO_PICK).at_best)
                if line and line not in seen and (found := prove(key, puzzles, line)):
                    seen.add(line)
                    yield found
                    break


def prove(key: str, puzzles: AnyPuzzles, line: str) -> Found | None:
    """The puzzle, if exactly one first choice wins by force and `normal` misses it."""
    search, start, normal = (
        Search(puzzles, TO_PROVE),
        puzzles.read(line),
        GAMES[key].computers["normal"],
    )
    winners = [choice for choice in search.choices(start) if search.wins(choice.state)]
    if len({puzzles.gist(start, choice.moves) for choice in winners}) != 1:
        return None
    tried = (_first_choice(puzzles, start, normal, Random(seed)) for seed in range(TRIES))
    if any(puzzles.finds(start, moves, winners[0].moves) for moves in tried):
        return None
    size = int(TO_PROVE - search.allowed)
    return Found(_odds(search, start), size, line)


def in_weeks(found: Sequence[Found], seed: str) -> list[Found]:
    """Monday first. The easiest seventh go to Mondays, and so on up to Sundays."""
    ranked, weeks, random = sorted(found), len(found) // 7, Random(seed)
    days = [random.sample(ranked[day * weeks : (day + 1) * weeks], weeks) for day in range(7)]
    return [puzzle for week in zip(*days, strict=True) for puzzle in week]


def _first_choice(
    puzzles: AnyPuzzles, state: Any, computer: Computer, random: Random
) -> list[Move]:
    game, moves = puzzles.game, []
    while True:
        sight = Sight(game.view(state, SOLVER), game.legal_moves(state, SOLVER), ())
        moves.append(computer(sight, random).move)
        before, (state, _) = state, game.apply(state, SOLVER, moves[-1])
        if puzzles.between_choices(before, state):
            return moves


def _odds(search: Search, state: Any) -> float:
    odds = 1.0
    for choice in search.solution(state):
        odds *= search.odds(state) if search.solver_is_asked(state) else 1
        state = choice.state
    return odds
