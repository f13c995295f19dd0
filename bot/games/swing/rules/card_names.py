"""Finding a card by its name, as someone typed it."""

import unicodedata
from functools import cache

from rapidfuzz import fuzz, process

from bot.games.swing.rules.cards import Card, pool

LONGEST_NAME = 60

# How like a card's name a line is. A typo is never a heading; a hint of one may be a title.
TYPO, HINT, FAINT = 0.8, 0.6, 0.1


def fold(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def named(name: str) -> Card | None:
    return _by_name().get(fold(name))


def nearest(name: str, likeness: float) -> Card | None:
    """The card whose name is most like this, if it is at least that alike."""
    typed, least = fold(name)[:LONGEST_NAME], round(likeness * 100)
    found = process.extractOne(typed, _by_name().keys(), scorer=fuzz.ratio, score_cutoff=least)
    return _by_name()[found[0]] if found else None


def mentioned(text: str) -> Card | None:
    """A card whose whole name is somewhere in the text."""
    folded = fold(text)
    return next((card for name, card in _by_name().items() if name in folded), None)


@cache
def _by_name() -> dict[str, Card]:
    return {fold(card.name): card for card in pool().values()}
