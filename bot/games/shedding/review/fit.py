"""Learns the weights of the review's chances: `python -m bot.games.shedding.review.fit`.

Run it again after changing a deck, a feature or how `normal` plays.
"""

from random import Random

from bot.games.shedding.computers.judge import Feature, Weights
from bot.games.shedding.computers.playout import Playout
from bot.games.shedding.computers.practice import new_deal, save_weights
from bot.games.shedding.computers.rivals import rival_turn
from bot.games.shedding.review.chances import chances_name, features, judged
from bot.games.shedding.rules import Rules

# A game, its rules, the table sizes to practise at, and how many games.
COURSES = (
    ("switchedup", Rules(), (2,), 16_000),
    ("swap", Rules(), (2,), 10_000),
    ("swap", Rules(wild_switch=True), (2,), 10_000),
    ("swap", Rules(), (3, 3, 3, 4, 4, 4, 5, 6, 7, 8, 9, 10), 16_000),
)
# Some turns are careless, so that the positions that mistakes lead to are learned too.
_CARELESS = 0.1
# How much of a position's lesson comes from later in the game, not from the very next position.
_HINDSIGHT = 0.6
_FIRST_RATE, _LAST_RATE = 0.04, 0.002


def fit(game: str, rules: Rules, tables: tuple[int, ...], games: int, random: Random) -> Weights:
    weights: Weights = {}
    for played in range(games):
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (played / games)
        playout = new_deal(game, random.choice(tables), random, rules)
        for seat, positions in enumerate(_play(playout, random)):
            target = float(playout.winner == seat)
            for found in reversed(positions):
                expected = judged(weights, found)
                step = rate * (target - expected)
                for feature in found:
                    weights[feature] = weights.get(feature, 0.0) + step
                target = expected + _HINDSIGHT * (target - expected)
    return weights


def _play(playout: Playout, random: Random) -> list[list[list[Feature]]]:
    """Each seat's positions as its turns ended."""
    positions: list[list[list[Feature]]] = [[] for _ in playout.hands]
    while True:
        seat, playout.luck = playout.seat, random.getrandbits(60)
        rival_turn(playout, careful=random.random() > _CARELESS)
        if playout.winner is not None:
            return positions
        positions[seat].append(features(playout, seat))


if __name__ == "__main__":
    for key, house, sizes, count in COURSES:
        name = chances_name(key, sizes[0], house)
        save_weights(name, fit(key, house, sizes, count, Random(name)))
