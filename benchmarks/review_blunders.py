"""Whether the review finds planted blunders, whether its flags are right, and the CPU it takes.

In each game one player plays as `normal`, but for a few decisions made at random. Long playouts
(see `review_games`) say which of those were blunders, and what each flagged move really cost.
"""

import argparse
import shelve
import time
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import nullcontext
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, median, stdev

from benchmarks.review_games import TABLES, dealt, finished, planned, playouts
from bot.club.review import Review, review_frames
from bot.club.review.history import Decision, History, Step
from bot.engine.review import Plan
from bot.games.registry import GAMES
from bot.tables.records import Frame
from bot.tables.snapshot import dump_events

BLUNDER, RIGHT = 0.15, 0.05
WANTED, MOST_SECONDS = 0.8, 3.0
PLAYER = 0
GAMES_PLAYED = {"swap": 100, "switchedup": 100, "swing": 20}
# The share of decisions that are made at random.
SLIPS = 0.2
# A slip is screened on these many deals, and dropped once it seems to cost less than this.
SCREEN = ((12, 0.05), (30, 0.1), (60, 0.12))
# Costs are then measured on fresh deals, stopping early only when three standard errors clear.
LEAST_DEALS, MOST_DEALS = 100, 400


def careless_game(key: str, seed: str, number: int) -> tuple[History, list[Decision]]:
    game, random, slips = GAMES[key].game, Random(f"{seed}/{number}"), []
    steps, reached = finished(key, dealt(key, seed, number), random), -1
    while True:
        later = (d for d in History(game, steps, PLAYER).decisions() if d.frame > reached)
        usual = next((decision for decision in later if random.random() < SLIPS), None)
        if usual is None:
            return History(game, steps, PLAYER), slips
        reached = usual.frame
        made = planned(key, steps[: reached + 1], PLAYER, "easy", random)
        if (plan := tuple(step.move for step in made)) != usual.plan:
            slips.append(Decision(reached, plan))
            steps = finished(key, [*steps[: reached + 1], *made], random)


def cost(results: Iterator[int], bar: float) -> float:
    gaps = list(islice(results, LEAST_DEALS))
    while len(gaps) < MOST_DEALS and abs(fmean(gaps) - bar) < 3 * stdev(gaps) / sqrt(len(gaps)):
        gaps += islice(results, 50)
    return fmean(gaps)


def slip_cost(history: History, slip: Decision, seed: str) -> float:
    """Against the hard computer's plan. Zero if it did not pass the screen."""
    made = planned(history.game.key, history.steps[: slip.frame + 1], PLAYER, "hard", Random(seed))
    better = tuple(step.move for step in made)
    if better == slip.plan:
        return 0
    results, gaps = playouts(history, slip.frame, better, slip.plan, seed), []
    for deals, least in SCREEN:
        gaps += islice(results, deals - len(gaps))
        if fmean(gaps) < least:
            return 0
    return cost(results, BLUNDER)


def timed_review(history: History) -> tuple[Review, float]:
    """From stored frames, as the worker gets them."""
    game, steps = history.game, history.steps

    def frame(number: int, step: Step) -> Frame:
        events = dump_events(list(step.events))
        return Frame(number, step.player, str(step.move), events, game.dump(step.state))

    frames = [frame(*each) for each in enumerate(steps)]
    started = time.process_time()
    found = review_frames(game.key, frames, len(steps[0].state.hands), PLAYER)
    return found, time.process_time() - started


class Run:
    """One kind of game's figures so far."""

    def __init__(self, key: str, seed: str, wanted: int, kept: MutableMapping[str, float]) -> None:
        self.key, self.seed, self.wanted, self.kept = key, seed, wanted, kept
        self.numbers = count()
        self.blunders: list[tuple[float, bool]] = []
        self.flags: list[float] = []
        self.seconds: list[float] = []

    def play_one(self) -> None:
        number = next(self.numbers)
        history, slips = careless_game(self.key, self.seed, number)
        name = f"{self.key}/{self.seed}/{number}"
        costs = {slip.frame: self._slip(history, slip, name) for slip in slips}
        planted = {frame: lost for frame, lost in costs.items() if lost >= BLUNDER}
        checking = len(self.flags) < self.wanted
        if not (planted or checking):
            return
        found, seconds = timed_review(history)
        self.seconds.append(seconds)
        shown = {each.frame: each.verdict for each in found.moments if each.verdict.cost > 0}
        self.blunders += [(lost, frame in shown) for frame, lost in planted.items()]
        if checking:
            self.flags += [
                self._flag(history, at, v.other, v.played, name) for at, v in shown.items()
            ]

    def _slip(self, history: History, slip: Decision, name: str) -> float:
        name += f"/slip {slip.frame}"
        if name not in self.kept:
            self.kept[name] = slip_cost(history, slip, name)
        return self.kept[name]

    def _flag(self, history: History, frame: int, better: Plan, played: Plan, name: str) -> float:
        name += f"/flag {frame} {';'.join(map(str, better))}"
        if name not in self.kept:
            self.kept[name] = cost(playouts(history, frame, better, played, name), RIGHT)
        return self.kept[name]

    def report(self) -> bool:
        found = sum(shown for _, shown in self.blunders)
        right = sum(lost >= RIGHT for lost in self.flags)
        print(
            f"{self.key}: found {found} of {len(self.blunders)} blunders "
            f"(median cost {_median([lost for lost, _ in self.blunders]):.0%}); "
            f"{right} of {len(self.flags)} flags are right (median {_median(self.flags):.0%}); "
            f"{len(self.seconds)} reviews took {_median(self.seconds):.2f} s of CPU at the median, "
            f"{max(self.seconds):.2f} s at most",
            flush=True,
        )
        accurate = found >= WANTED * len(self.blunders) and right >= WANTED * len(self.flags)
        return (
            bool(self.blunders and self.flags) and accurate and median(self.seconds) < MOST_SECONDS
        )


def _median(values: Sequence[float]) -> float:
    return median(values) if values else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", default=list(TABLES), metavar="GAME")
    parser.add_argument("--games", type=int, help=f"of each game, in place of {GAMES_PLAYED}")
    parser.add_argument("--flags", type=int, default=20, help="about how many to check in each")
    parser.add_argument("--seed", default="planted")
    parser.add_argument("--keep", metavar="FILE", help="reuse playouts, while rules are unchanged")
    asked = parser.parse_args()
    met = []
    with shelve.open(asked.keep) if asked.keep else nullcontext({}) as kept:
        for key in asked.keys:
            run = Run(key, asked.seed, asked.flags, kept)
            for _ in range(asked.games or GAMES_PLAYED[key]):
                run.play_one()
            met.append(run.report())
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
