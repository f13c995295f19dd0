"""Users' words, made safe to show."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from os.path import commonprefix

NAME_LENGTH = 20
# What Discord allows in all of a panel's text.
TEXT_LENGTH = 4000

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#-]")
# A zero-width space after these breaks mentions, links and emoji codes, and shows as nothing.
_LINKING = re.compile(r"@|:(?=\S)|(?<=\w)\.(?=\w)")
_JOINERS = "\u200c\u200d"
# Letters and symbols that are drawn as a gap: Hangul fillers, the empty Braille cell and the like.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
# These show nothing themselves, but may shape their neighbours, as in emoji and Persian.
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8"
    "\U00016fe4\U000e0000-\U000e0fff]"
)
# How many letters before a difference are kept, at most to finish a word and otherwise.
_WORD, _LEAD_IN = 8, 3


def tidy(words: str, length: int = NAME_LENGTH) -> str:
    """One short, visible line with no control characters: for labels, menus and pictures."""
    shown = (
        c
        for c in _BLANK.sub(" ", words)
        if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    line = " ".join(word for word in "".join(shown).split() if _UNSEEN.sub("", word))
    if all(c in f" {_JOINERS}" or unicodedata.category(c) in ("Mn", "Me") for c in line):
        return "?"
    line = line.strip(_JOINERS)
    return line if len(line) <= length else line[: length - 1] + "…"


def look(line: str) -> str:
    """The same for tidy lines that a reader could not tell apart."""
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", line)).casefold()


def cut(line: str, fits: Callable[[str], bool]) -> str:
    while len(line.removesuffix("…")) > 1 and not fits(line):
        line = line.removesuffix("…")[:-1].rstrip() + "…"
    return line


def shortened(names: Sequence[str], fits: Callable[[str], bool]) -> list[str]:
    """Each name cut to fit. Those that begin alike lose their middle, and keep what differs."""
    shown = [cut(name, fits) for name in names]
    for kept in sorted({short[:-1] for short in shown if short not in names}, reverse=True):
        alike = {at: name for at, name in enumerate(names) if look(name).startswith(look(kept))}
        if len(set(map(look, alike.values()))) > 1:
            head = kept[: len(kept) // 3 + 1].rstrip(" …") + "…"
            for at, short in zip(alike, _apart([*alike.values()], head, fits), strict=True):
                shown[at] = short
    return shown


def _apart(names: list[str], head: str, fits: Callable[[str], bool]) -> list[str]:
    shared = len(commonprefix([name.lower() for name in names]))  # noqa: RUF071 (not paths)
    word = max(names[0].rfind(gap, 0, shared) for gap in " _…") + 1
    first = word if word and shared - word <= _WORD else max(0, shared - _LEAD_IN)
    tries = (
        [name if fits(name) else cut(head + name[start:].lstrip(), fits) for name in names]
        for start in range(first, max(first + 1, *map(len, names)))
    )
    return max(tries, key=lambda shown: len(set(map(look, shown))))


def plain(words: str, length: int = NAME_LENGTH) -> str:
    """`tidy`, and inert in markdown: no ping, link or formatting comes out of it."""
    line = _MARKUP.sub(r"\\\g<0>", tidy(words, length))
    line = _LINKING.sub("\\g<0>\u200b", line)
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in line):
        # Isolated, right-to-left text cannot reorder the line around it.
        return f"\u2068{line}\u2069"
    return line


def lines(*parts: str | None) -> str:
    """The parts that are not None or empty, one to a line."""
    return "\n".join(part for part in parts if part)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def fitted(texts: Sequence[str], room: int) -> list[str]:
    """As many whole lines of each as there is room for, the earlier texts served first."""
    kept = []
    for text in texts:
        shown = text.splitlines()
        while length("\n".join(shown)) > room:
            shown.pop()
        kept.append("\n".join(shown))
        room -= length(kept[-1])
    return kept
