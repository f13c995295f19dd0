"""Learns the weights of the review's chances: `python -m bot.games.swing.review.fit`.

Run it again after changing the starters, a feature or how `normal` plays. Only this needs numpy.
"""

import json
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from bot.engine import Setup
from bot.games.swing.computers.chances import WEIGHTS, features, sides
from bot.games.swing.computers.playing import play_through
from bot.games.swing.rules import SWING, State

# For each set of weights: the modes and table sizes that it practises at, and how many games.
COURSES = {
    "monogamous": ([("monogamous", 2)], 2200),
    "couples": ([("couples", 4)], 450),
    "crowd": ([("triad", 3), ("triad", 3), ("orgy", 4), ("orgy", 5), ("orgy", 6)], 1000),
}
# Pulls the weights towards zero, since one game's positions all share one result.
_RIDGE = 8.0
_STEPS = 10

# Each side's features, and its share of the win.
Example = tuple[list[dict[str, float]], list[float]]


def examples(tables: Sequence[tuple[str, int]], games: int, random: Random) -> Iterator[Example]:
    for _ in range(games):
        mode, players = random.choice(tables)
        state, _ = SWING.start(Setup(players, str(random.random()), {"mode": mode}))
        positions: list[State] = []
        while not (state := play_through(state, state.turn)).outcome:
            positions.append(state)
        won = [side[0] in state.outcome.winners for side in sides(state)]
        yield from ((features(each), [w / sum(won) for w in won]) for each in positions)


def fit(found: Sequence[Example]) -> dict[str, float]:
    """A conditional logit, by Newton's method."""
    rows = [side for each, _ in found for side in each]
    names = sorted({name for side in rows for name in side})
    values = np.array([[side.get(name, 0.0) for name in names] for side in rows])
    won = np.array([share for _, shares in found for share in shares])
    sizes = [len(shares) for _, shares in found]
    starts = np.cumsum([0, *sizes[:-1]])
    weights = np.zeros(len(names))
    for _ in range(_STEPS):
        odds = np.exp(values @ weights)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weighted = values * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        curve = values.T @ weighted - means.T @ means + _RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curve, values.T @ (won - chances) - _RIDGE * weights)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


if __name__ == "__main__":
    fitted = {name: fit(list(examples(*plan, Random(name)))) for name, plan in COURSES.items()}
    WEIGHTS.write_text(json.dumps(fitted) + "\n", encoding="utf-8")
