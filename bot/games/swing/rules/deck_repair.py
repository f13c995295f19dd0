"""Making a saved deck legal again, with as little change as will do."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from bot.games.swing.rules.cards import Card, catalogue, pool
from bot.games.swing.rules.decks import DECK_SIZE, check_deck
from bot.games.swing.rules.sets import up_to


class Repair(NamedTuple):
    """Copies by card id: the legal deck, and how it differs from the old one."""

    cards: Mapping[str, int]
    removed: Mapping[str, int]
    added: Mapping[str, int]


def repair(copies: Mapping[str, int]) -> Repair | None:
    """None if the deck is legal in the newest set. The same deck always gets the same repair."""
    if not check_deck(copies):
        return None
    old, deck = +Counter(copies), Counter[str]()
    # Cards that are still legal go in first, so that no stand-in crowds one out.
    wanted = sorted(old.elements(), key=lambda card: (card not in pool(), card))
    gaps = [card for card in map(_stand_in, wanted) if not _add(deck, card)]
    for fault in check_deck(deck):
        if fault.kind == "missing_type":
            deck[next(card.id for card in _most_like(None) if card.type == fault.card_type)] = 1
    while deck.total() > DECK_SIZE:
        deck[deck.most_common(1)[0][0]] -= 1
    while deck.total() < DECK_SIZE:
        like = catalogue().get(gaps.pop()) if gaps else None
        next(card for card in _most_like(like) if _add(deck, card.id))
    return Repair(dict(deck), dict(old - deck), dict(deck - old))


def _stand_in(card: str) -> str:
    for card_set in up_to(None):
        card = card_set.retires.get(card, card)
    return card


def _add(deck: Counter[str], card: str) -> bool:
    """Add a copy, unless that would break a limit."""
    faults = check_deck(deck + Counter([card]))
    if fits := all(fault.kind in ("missing_type", "total") for fault in faults):
        deck[card] += 1
    return fits


def _most_like(old: Card | None) -> list[Card]:
    """With nothing to go by, a Guest of middling cost does least harm."""
    kind, cost = (old.type, old.cost) if old else ("guest", 3)
    return sorted(
        pool().values(),
        key=lambda card: (card.type != kind, abs(card.cost - cost), card.pleases_self),
    )
