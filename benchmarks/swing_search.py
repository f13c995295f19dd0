"""Searches for the SWING! deck that does best against the starters.

python -m benchmarks.swing_search [--plant] [--seed WORD]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from benchmarks.swing_balance import verdict
from benchmarks.swing_games import Deck, extra_cards, field, play, win_rate
from bot.games.swing.rules import CARD_TYPES, DECK_SIZE, check_deck, decklist, pool, repair
from bot.games.swing.rules.decks import MOST_COPIES, MOST_SELF_PLEASERS, MOST_SPECIAL_LOCATIONS

# Games to learn the cards' worth, in each of two heats, and to measure the winner afresh.
LEARNING, HEATS, FIGURE = 6000, 1440, 1000
# Three points more than a plain Guest of its cost has.
PLANTED = '[planted]\nname = "Planted"\ncost = 3\nprowess = 4\nendurance = 4\nflavour = "Too good."'
# What a card gains in rank for being in a starter, and again for fitting its theme.
KEEP = 0.03
LOCATIONS = range(16, 31, 2)
# Variances: of a card's worth before any game, of a game's result, and the doubt added each time a
# card is tried, because its worth changes with the deck around it.
PRIOR, NOISE, DRIFT = 0.04**2, 0.22, 0.0003**2


class Search:
    """Thompson sampling. Each game tries a new deck, and credits the cards that came up early."""

    def __init__(self, rivals: Sequence[Deck], seed: str) -> None:
        self.rivals, self.seed, self.random = rivals, seed, Random(seed)
        self.worth = defaultdict[object, float](float)
        self.doubt = defaultdict[object, float](lambda: PRIOR)
        self.cards = [card for card in pool().values() if not card.basic]
        self.basic = next(card.id for card in pool().values() if card.basic)

    def run(self, games: int) -> Deck:
        for n in range(games):
            locations, deck = self.build(daring=1)
            game = play([deck, self.rivals[n % len(self.rivals)]], f"{self.seed}/{n}")
            seen = Counter[object]([*game.early, locations, f"rival {n % len(self.rivals)}"])
            del seen[self.basic]
            error = game.shares[0] - 0.5 - sum(self.worth[key] * k for key, k in seen.items())
            spread = NOISE + sum(self.doubt[key] * k * k for key, k in seen.items())
            for key, k in seen.items():
                gain = self.doubt[key] * k / spread
                self.worth[key] += gain * error
                self.doubt[key] += DRIFT - gain * k * self.doubt[key]
        return self.build(daring=0)[1]

    def build(self, daring: float) -> tuple[int, Deck]:
        """The legal deck of the cards that seem best, and how many Locations it has."""

        def guess(key: object) -> float:
            return self.random.gauss(self.worth[key], daring * self.doubt[key] ** 0.5)

        locations = max(LOCATIONS, key=guess)
        ranked = sorted(self.cards, key=lambda card: -guess(card.id))
        firsts = [next(card for card in ranked if card.type == kind) for kind in CARD_TYPES]
        deck = Counter({self.basic: locations - MOST_SPECIAL_LOCATIONS})
        deck[firsts[0].id] = MOST_SPECIAL_LOCATIONS
        pleasers = 0
        wanted = [card for card in ranked if card.type != "location" for _ in range(MOST_COPIES)]
        for card in (*firsts[1:], *wanted):
            allowed = (
                deck[card.id] < MOST_COPIES and pleasers + card.pleases_self <= MOST_SELF_PLEASERS
            )
            if allowed:
                deck[card.id] += 1
                pleasers += card.pleases_self
                if deck.total() == DECK_SIZE:
                    break
        return locations, deck

    def improved(self, starter: Deck) -> Deck:
        """Credit card by card cannot see a theme, so each starter is also tried with better cards.

        It takes the search's special Locations, and of the two decks' other cards the best,
        with a bias towards its own and towards its theme.
        """
        cards, best = pool(), self.build(daring=0)[1]
        themes = Counter[object]()
        for key, copies in starter.items():
            card = cards[key]
            counts = [getattr(effect, "per", None) for effect in card.effects]
            themes.update({part.of: copies for part in (card.when, *counts) if part})
        theme = max(themes, key=themes.__getitem__, default=None)
        deck = Counter({key: n for key, n in starter.items() if cards[key].basic})
        deck.update({k: n for k, n in best.items() if cards[k].inspiration and not cards[k].basic})

        def rank(key: str) -> float:
            fits = key not in pool(1) or theme in cards[key].kinds
            return -self.worth[key] - KEEP * (key in starter) * (1 + fits)

        for key in sorted((key for key in starter | best if cards[key].cost), key=rank):
            for _ in range(best.get(key) or starter[key]):
                faults = {fault.kind for fault in check_deck(deck + Counter([key]))}
                deck[key] += deck.total() < DECK_SIZE and faults <= {"total", "missing_type"}
        return mended.cards if (mended := repair(deck)) else +deck


def best_of(search: Search) -> Deck:
    rivals, seed = search.rivals, search.seed
    finalists = [search.run(LEARNING), *map(search.improved, field())]
    for heat, kept in (("heat", 3), ("final", 1)):
        rates = [
            win_rate(deck, rivals, f"{seed}/{heat}", HEATS // len(finalists)) for deck in finalists
        ]
        finalists = [
            finalists[at] for at in sorted(range(len(rates)), key=lambda at: -rates[at])[:kept]
        ]
    return finalists[0]


def against_the_field(deck: Deck, seed: str) -> None:
    rate = win_rate(deck, field(), f"{seed}/figure", FIGURE)
    print(f"{decklist.write(deck)}Against the field: {verdict(rate, 0, 0.68)}", flush=True)


def dominance(seed: str) -> None:
    search = Search(field(), seed)
    against_the_field(best := best_of(search), seed)
    # The search for an answer starts from all that the first one learnt.
    search.rivals, search.seed = [best], f"{seed}/answer"
    against_the_field(answer := best_of(search), search.seed)
    rate = win_rate(answer, [best], f"{search.seed}/duel", FIGURE)
    # Below this, a share of 1,000 games could be luck.
    print(f"Against the first deck: {verdict(rate, 0.531)}")


def planted(seed: str) -> None:
    with extra_cards(guests=PLANTED):
        best = best_of(search := Search(field(), seed))
        ranked = sorted((c.id for c in search.cards if c.cost), key=lambda key: -search.worth[key])
    copies = best.get("planted", 0)
    print(
        f"The planted card ranks {ranked.index('planted') + 1} of {len(ranked)}, Locations aside."
    )
    print(f"The best deck holds {copies} of it.", " MISSED" * (not copies), sep="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plant", action="store_true")
    parser.add_argument("--seed", default="figures")
    asked = parser.parse_args()
    (planted if asked.plant else dominance)(asked.seed)
