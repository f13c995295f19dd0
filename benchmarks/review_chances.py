"""Whether the review's chances come true, in games that their weights never saw."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from benchmarks.review_games import TABLES, dealt, finished
from bot.club.review.history import History
from bot.games.registry import GAMES, PACKAGES

MOST_OFF = 0.05
# The share of turns that are sampled. A fixed number from each game would favour short games.
SAMPLED = {"swap": 0.06, "switchedup": 0.06, "swing": 0.4}
# High chances are rare in the shedding games, so turns with a small hand are sampled more often.
SMALL_HAND, SAMPLED_IF_SMALL = 4, 0.4


class Sample(NamedTuple):
    given: float
    won: bool
    table: str
    counts: list[float]


def samples(key: str, games: int, seed: str) -> Iterator[Sample]:
    game, reviewer, random = GAMES[key].game, PACKAGES[key].reviewer, Random(seed)
    for number in range(games):
        steps = finished(key, dealt(key, seed, number), random)
        table = TABLES[key][number % len(TABLES[key])]
        player = random.randrange(table[0])
        history, won = History(game, steps, player), player in game.outcome(steps[-1].state).winners
        for frame in history.turn_starts():
            small = len(steps[frame].state.hands[player]) <= SMALL_HAND
            if random.random() < (SAMPLED_IF_SMALL if small else SAMPLED[key]):
                given = reviewer(history.sight(frame)).chance(random)
                yield Sample(given, won, str(table), counts(key, steps[frame].state, player))


def counts(key: str, state: Any, player: int) -> list[float]:
    """All that the baseline knows: card counts or meters, and whose turn it is."""
    game = GAMES[key].game
    lists = [list(game.leads(state))]
    if key == "swing":
        lists.append([seat.meter for seat in state.seats])
    found = []
    for each in lists:
        found += [abs(each.pop(player)), abs(max(each)), abs(fmean(each))]
    return [1, game.turn(state).player == player, *found, *(count**0.5 for count in found)]


def baseline(found: Sequence[Sample]) -> float:
    """The Brier score of a logistic regression for each table, fitted to these very games."""
    tables, total = defaultdict(list), 0.0
    for sample in found:
        tables[sample.table].append(sample)
    for rows in tables.values():
        values, won = np.array([s.counts for s in rows]), np.array([s.won for s in rows])
        weights, ridge = np.zeros(values.shape[1]), 0.01 * np.eye(values.shape[1])
        for _ in range(20):
            given = 1 / (1 + np.exp(-values @ weights))
            curve = values.T @ (values * (given * (1 - given))[:, None]) + ridge
            weights += np.linalg.solve(curve, values.T @ (won - given) - ridge @ weights)
        total += float(((given - won) ** 2).sum())
    return total / len(found)


def report(key: str, found: Sequence[Sample]) -> bool:
    tenths = defaultdict(list)
    for sample in found:
        tenths[min(9, int(sample.given * 10))].append(sample)
    worst = 0.0
    for _, rows in sorted(tenths.items()):
        given, won = fmean(s.given for s in rows), fmean(s.won for s in rows)
        worst = max(worst, abs(given - won))
        print(f"  given {given:5.1%}, won {won:5.1%} of {len(rows)}")
    brier, plain = fmean((s.given - s.won) ** 2 for s in found), baseline(found)
    print(
        f"{key}: {len(found)} positions, worst tenth {100 * worst:.1f} points off, "
        f"Brier score {brier:.4f} against {plain:.4f}",
        flush=True,
    )
    return worst <= MOST_OFF and brier < plain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", default=list(TABLES), metavar="GAME")
    parser.add_argument("--games", type=int, default=2000, help="of each game")
    parser.add_argument("--seed", default="held out")
    asked = parser.parse_args()
    met = [report(key, list(samples(key, asked.games, asked.seed))) for key in asked.keys]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
