"""What farming earns, and how well an honest club's board follows its members' known skills.

The baseline is the same model with every result at full weight.
"""

import argparse
import math
from collections import Counter, defaultdict
from random import Random
from statistics import correlation, fmean, stdev

from bot.club.ratings import FIRST_RATING, Skill, rate
from bot.club.repeats import REPEAT_DAYS, Meetings
from bot.tables.records import Finish, SeatResult

MEMBERS = 30


class Club:
    def __init__(self, weighted: bool = True) -> None:
        self.skills: dict[int, Skill] = defaultdict(Skill)
        self._weighted = weighted
        self._days: dict[frozenset[int], list[float]] = defaultdict(list)
        self._forfeits: Counter[tuple[int, int]] = Counter()

    def play(self, day: float, winner: int, losers: list[int], finish: Finish = "lost") -> None:
        people = [winner, *losers]
        seats = [SeatResult(p, "", None, "won" if p == winner else finish, p) for p in people]
        history = {
            (winner, loser): Meetings(
                sum(then > day - REPEAT_DAYS for then in self._days[frozenset((winner, loser))]),
                self._forfeits[winner, loser],
            )
            for loser in losers
        }
        skills = dict(enumerate(self.skills[person] for person in people))
        for player, (skill, _) in rate(seats, skills, history if self._weighted else {}).items():
            self.skills[people[player]] = skill
        for pair in {frozenset((a, b)) for a in people for b in people if a != b}:
            self._days[pair].append(day)
        self._forfeits.update((winner, loser) for loser in losers if finish == "left")

    def gain(self, person: int) -> int:
        return self.skills[person].rating - FIRST_RATING


def farming(days_apart: float) -> tuple[int, int]:
    """What 20 forfeits by a second account earn, and what two honest wins do."""
    club = Club()
    for game in range(20):
        club.play(game * days_apart, 1, [2], "left")
    for other in (4, 5):
        club.play(0, 3, [other])
    return club.gain(1), club.gain(3)


def order(seed: int, weighted: bool, evenings: int = 60) -> float:
    """Spearman's correlation of board and skill. Each evening, three tables play 1 to 5 games."""
    random, club = Random(seed), Club(weighted)
    strength = {member: math.exp(random.gauss(0, 0.5)) for member in range(1, MEMBERS + 1)}
    for day in range(evenings):
        for _ in range(3):
            table = random.sample(list(strength), random.randint(2, 5))
            for _ in range(random.randint(1, 5)):
                (winner,) = random.choices(table, [strength[member] for member in table])
                club.play(day, winner, [member for member in table if member != winner])
    by_skill = sorted(strength, key=strength.__getitem__)
    by_board = sorted(strength, key=lambda member: club.skills[member].mu)
    return correlation(range(MEMBERS), [by_board.index(member) for member in by_skill])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=40)
    clubs = range(parser.parse_args().clubs)
    farmed, honest = max(farming(0), farming(30))
    print(f"20 forfeits earn {farmed} points, and two honest wins {honest}.")
    now, before = ([order(seed, weighted) for seed in clubs] for weighted in (True, False))
    gaps = [new - old for new, old in zip(now, before, strict=True)]
    error = stdev(gaps) / math.sqrt(len(gaps))
    print(f"Order: {fmean(now):.4f}, against {fmean(before):.4f} unweighted (error {error:.4f}).")
    raise SystemExit(farmed >= honest or fmean(gaps) < -2 * error)


if __name__ == "__main__":
    main()
