"""Completing a part-built deck, after the pattern of the starters that it is most like."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from bot.games.swing.rules.cards import Card, pool
from bot.games.swing.rules.decks import DECK_SIZE, check_deck, starters

# In copies: how far a card moves up the queue if every chosen card shares its Hashtag.
_HASHTAG_PULL = 4


def fill(copies: Mapping[str, int]) -> dict[str, int]:
    """Takes nothing out and breaks no limit. The same cards are always filled the same way."""
    deck, cards = +Counter(copies), pool()
    chosen = [cards[key] for key in deck.elements() if key in cards]
    hashtags = Counter(tag for card in chosen for tag in card.hashtags)
    # How many more copies the pattern has than the deck: of each card, type, and cost in a type.
    short: defaultdict[object, float] = defaultdict(float)

    def count(card: Card, amount: float) -> None:
        for group in (card.id, card.type, (card.type, card.cost)):
            short[group] += amount

    for key, amount in _pattern(chosen).items():
        count(cards[key], amount)
    for card in chosen:
        count(card, -1)
    types = {card.type for card in chosen}

    def need(card: Card) -> tuple[float, ...]:
        pull = _HASHTAG_PULL * sum(hashtags[tag] for tag in card.hashtags) / (len(chosen) or 1)
        by_cost = short[card.type, card.cost]
        # More copies of what it has begun to add, so that the list is not all singles.
        begun = not card.basic and deck[card.id] > copies.get(card.id, 0)
        return card.type not in types, short[card.type], by_cost, begun, short[card.id] + pull

    candidates = list(cards.values())
    while deck.total() < DECK_SIZE:
        card = max(candidates, key=need)
        if any(card.id in fault.cards for fault in check_deck(deck + Counter([card.id]))):
            candidates.remove(card)
            continue
        deck[card.id] += 1
        types.add(card.type)
        count(card, -1)
    return dict(deck)


def _pattern(chosen: list[Card]) -> dict[str, float]:
    """The average starter, in which those that share the chosen cards weigh most."""
    decks = [starter.cards for starter in starters().values()]
    mine = Counter(card.id for card in chosen if not card.basic)
    weights = [(1 + (mine & Counter(deck)).total()) ** 2 for deck in decks]
    pattern: defaultdict[str, float] = defaultdict(float)
    for deck, weight in zip(decks, weights, strict=True):
        for key, copies in deck.items():
            pattern[key] += copies * weight / sum(weights)
    return pattern
