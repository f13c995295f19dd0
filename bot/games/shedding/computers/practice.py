"""Learns the judge's weights by playing: `python -m bot.games.shedding.computers.practice`.

Temporal-difference learning: after each game, every position that the player chose is nudged
towards what came of it. Run it again after changing a deck, a feature or how rivals play.
"""

import json
from random import Random

import data
from bot.games.shedding.computers.instinct import Option, follow, options
from bot.games.shedding.computers.judge import Weights, chance
from bot.games.shedding.computers.packing import HELD, packing_for
from bot.games.shedding.computers.playout import Deal, Playout
from bot.games.shedding.computers.rivals import rival_turn
from bot.games.shedding.rules import Rules, load_deck

# Each set of weights: its game, the table sizes that it practises at, and how many games.
COURSES = {
    "switchedup-duel": ("switchedup", (2,), 50_000),
    "swap-duel": ("swap", (2,), 25_000),
    "swap-table": ("swap", (3, 3, 4, 4, 4, 4, 4, 5, 6, 8), 100_000),
}
_HAND_SIZE = 10
_EXPLORING = 0.04
# How much of a position's lesson comes from later in the game, not from the very next position.
_HINDSIGHT = 0.7
_FIRST_RATE, _LAST_RATE = 0.03, 0.002


def practise(game: str, tables: tuple[int, ...], games: int, random: Random) -> Weights:
    weights: Weights = {}
    for played in range(games):
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (played / games)
        playout = new_deal(game, random.choice(tables), random, Rules())
        chosen, target = _play(playout, weights, random)
        for option in reversed(chosen):
            expected = chance(option.log_odds)
            step = rate * (target - expected)
            for feature in option.features:
                weights[feature] = weights.get(feature, 0.0) + step
            target = expected + _HINDSIGHT * (target - expected)
    return weights


def new_deal(game: str, players: int, random: Random, rules: Rules) -> Playout:
    deck, packing = load_deck(game), packing_for(game, rules)
    cards = [packing.cards[deck.kind_of[card].name] for card in deck.cards]
    random.shuffle(cards)
    hands = [sum(cards.pop().unit for _ in range(_HAND_SIZE)) for _ in range(players)]
    hands[0] |= HELD
    deal = Deal(hands, cards[:-1], cards[-1:])
    playout = Playout(packing, deal, random.randrange(len(deck.colors)), 0)
    playout.seat = random.randrange(players)
    return playout


def _play(playout: Playout, weights: Weights, random: Random) -> tuple[list[Option], float]:
    chosen = []
    while playout.winner is None:
        playout.luck = random.getrandbits(60)
        if playout.seat != playout.me:
            rival_turn(playout)
            continue
        found = options(playout, weights)
        option = max(found, key=lambda option: option.log_odds)
        if random.random() < _EXPLORING:
            option = random.choice(found)
        chosen.append(option)
        follow(playout, weights, option.choice)
    return chosen, playout.winner == playout.me


def save_weights(name: str, weights: Weights) -> None:
    saved = {
        " ".join([str(label), *(str(int(count)) for count in counts)]): round(weight, 3)
        for (label, *counts), weight in sorted(weights.items())
    }
    file = data.ROOT / "shedding/computers" / f"{name}.json"
    file.write_text(json.dumps(saved) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for course in COURSES:
        save_weights(course, practise(*COURSES[course], Random(course)))
