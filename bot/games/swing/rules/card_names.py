"""Finding a card by its name, as someone typed it."""

import unicodedata
from functools import cache

from rapidfuzz import fuzz, process

from bot.games.swing.rules.cards import Card, pool
from bot.wording import ENGLISH, language, languages, speaking

LONGEST_NAME = 60

# How like a card's name a line is. A typo is never a heading; a hint of one may be a title.
TYPO, HINT, FAINT = 0.8, 0.6, 0.1


def fold(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def named(name: str) -> Card | None:
    """The card with this name in any language."""
    return _familiar().get(fold(name)) or _by_name(*languages()).get(fold(name))


def nearest(name: str, likeness: float) -> Card | None:
    """The card whose name is most like this, if it is at least that alike.

    Among hundreds of foreign names anything has a faint likeness, so there only a typo counts.
    """
    typed = fold(name)[:LONGEST_NAME]
    for names, least in ((_by_name(*languages()), max(likeness, TYPO)), (_familiar(), likeness)):
        cutoff = round(least * 100)
        if found := process.extractOne(typed, names.keys(), scorer=fuzz.ratio, score_cutoff=cutoff):
            return names[found[0]]
    return None


def mentioned(text: str) -> Card | None:
    """A card whose whole name is somewhere in the text."""
    folded = fold(text)
    return next((card for name, card in _familiar().items() if name in folded), None)


def containing(part: str) -> list[Card]:
    """The cards that have this in their name, in any language."""
    folded = fold(part)
    found = {card.id for name, card in _by_name(*languages()).items() if folded in name}
    return [card for card in pool().values() if card.id in found]


def _familiar() -> dict[str, Card]:
    return _by_name(ENGLISH, language())


@cache
def _by_name(*codes: str) -> dict[str, Card]:
    found: dict[str, Card] = {}
    for code in codes:
        with speaking(code):
            found |= {fold(card.name): card for card in pool().values()}
    return found
