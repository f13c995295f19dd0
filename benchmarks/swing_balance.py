"""How even SWING!'s starters and seats are, how real its themes, and how strong `hard` is.

python -m benchmarks.swing_balance starters|themes|seats|hard|taps [--games N] [--seed WORD]
"""

import argparse
import asyncio
from collections import defaultdict
from itertools import combinations
from statistics import mean, median

from benchmarks.swing_games import extra_cards, play, win_rate
from bot.games.swing.rules import Card, pool, starters
from tests.games.swing.screens.test_taps import taps_in_turns

CROWDS = (("triad", 3), ("orgy", 4), ("orgy", 5), ("orgy", 6))


def verdict(share: float, least: float, most: float = 1) -> str:
    return f"{share:.1%}" + ("" if least <= share <= most else " MISSED")


def pairs(seed: str, games: int = 1000) -> None:
    rates = defaultdict(list)
    for one, other in combinations(starters().values(), 2):
        rate = win_rate(one.cards, [other.cards], f"{seed}/{one.key}/{other.key}", games)
        rates[one.name].append(rate)
        rates[other.name].append(1 - rate)
        print(f"{one.name} against {other.name}: {verdict(rate, 0.42, 0.58)}", flush=True)
    for name, against in rates.items():
        print(f"{name} against the field: {verdict(mean(against), 0.47, 0.53)}")


def plain(card: Card) -> str:
    """A card of the same type and cost with no Hashtag or trigger, at the usual price."""
    cost = card.cost
    fields = {
        "location": "inspiration = 2",
        "guest": f"prowess = {(cost + 3) // 2}\nendurance = {(cost + 2) // 2}",
        "object": f"equips = true\nprowess = {(cost + 2) // 2}\nendurance = {(cost + 1) // 2}",
        "move": f'tagged = [{{ do = "debuff", prowess = {cost}, endurance = {cost} }}]',
    }[card.type]
    return f'[{card.id}-p]\nname = "{card.name} P"\nflavour = "Plain."\ncost = {cost}\n{fields}\n'


def themes(seed: str, games: int = 2000) -> None:
    """A starter's theme cards are those that came with it, in set 2."""
    new = {key: card for key, card in pool(2).items() if key not in pool(1)}
    files: dict[str, str] = defaultdict(str)
    for card in new.values():
        files[f"{card.type}s"] += plain(card)
    with extra_cards(**files):
        for key, deck in starters(2).items():
            if key not in starters(1):
                copy = {card + "-p" * (card in new): n for card, n in deck.cards.items()}
                rate = win_rate(deck.cards, [copy], f"{seed}/theme/{key}", games)
                print(f"{deck.name} against its plain copy: {verdict(rate, 0.58)}", flush=True)


def seats(seed: str, games: int = 2000) -> None:
    for mode, players in CROWDS:
        wins, even = [0.0] * players, 1 / players
        for number in range(games):
            game = play([], f"{seed}/{players}/{number}", players, mode)
            for player, share in enumerate(game.shares):
                wins[(player - game.first_top) % players] += share
        shares = (verdict(won / games, even - 0.03, even + 0.03) for won in wins)
        print(f"{mode} of {players}, from the first Top: {', '.join(shares)}", flush=True)


def strength(seed: str, games: int = 200) -> None:
    rates = []
    for deck in starters().values():
        rates.append(win_rate(deck.cards, [deck.cards], f"{seed}/{deck.key}", games, think=True))
        print(f"hard against normal, with {deck.name}: {verdict(rates[-1], 0.7)}", flush=True)
    print(f"In all: {verdict(mean(rates), 0.7)}")


def taps(seed: str, games: int = 20) -> None:
    for deck in starters().values():
        seeds = [f"{seed}/{deck.key}/{number}" for number in range(games)]
        middle = median(asyncio.run(taps_in_turns("monogamous", seeds, [deck.ids] * 2)))
        print(
            f"Median taps as Top, with {deck.name}: {middle:g}" + " MISSED" * (middle > 4),
            flush=True,
        )


if __name__ == "__main__":
    figures = {"starters": pairs, "themes": themes, "seats": seats, "hard": strength, "taps": taps}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="figures")
    asked = parser.parse_args()
    figures[asked.figure](asked.seed, *filter(None, [asked.games]))
