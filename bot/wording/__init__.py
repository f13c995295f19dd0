"""Everything that players read comes from the wording under data/, through `say`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.wording.english import catalogue
from bot.wording.spoken import (
    ENGLISH,
    cache_by_language,
    closest,
    in_language,
    language,
    languages,
    speak,
    speaking,
)

if TYPE_CHECKING:
    from bot.wording.translation import Translation

__all__ = [
    "ENGLISH",
    "OutOfDate",
    "Refusal",
    "cache_by_language",
    "catalogue",
    "closest",
    "in_language",
    "language",
    "languages",
    "listed",
    "say",
    "speak",
    "speaking",
    "translated",
]


def say(key: str, /, **facts: object) -> str:
    """Fill in a phrase. One with `one` and `other` forms is chosen by the fact `count`."""
    phrases = catalogue()
    form = key if key in phrases else f"{key}.{'one' if facts.get('count') == 1 else 'other'}"
    if language() != ENGLISH:
        one, other = phrases.get(f"{key}.one"), phrases.get(f"{key}.other")
        english = (one, other) if one and other else phrases[form]
        if said := _translation().say(key if one and other else form, english, facts):
            return said
    return phrases[form].format_map(facts)


def translated(key: str, english: str) -> str:
    """For words whose English is in a game's data, such as a card's name."""
    return english if language() == ENGLISH else _translation().say(key, english, {}) or english


def listed(items: Iterable[str], joiner: str = "common.and") -> str:
    """Join as in "A, B and C", or with "common.or"."""
    *most, last = list(items) or [""]
    if most and language() != ENGLISH:
        return _translation().listed([*most, last], either=joiner == "common.or")
    return say(joiner, first=", ".join(most), last=last) if most else last


def _translation() -> "Translation":
    # Imported late, so that the command line and the worker processes start without Babel.
    from bot.wording.translation import translation

    return translation(language())


class Refusal(Exception):
    """A request that changed nothing, with the words that say why and what to do."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        return say(self.reason, **self.facts)


class OutOfDate(Refusal):
    """The tapped message is no longer true, so the answer takes its place where it can."""
