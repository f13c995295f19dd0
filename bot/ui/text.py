"""Users' words, made safe to show."""

import re
import unicodedata

NAME_LENGTH = 20
# What Discord allows in all of a panel's text.
TEXT_LENGTH = 4000

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#-]")
# A zero-width space after these breaks mentions, links and emoji codes, and shows as nothing.
_LINKING = re.compile(r"@|:(?=\S)|(?<=\w)\.(?=\w)")
_JOINERS = "\u200c\u200d"


def tidy(words: str, length: int = NAME_LENGTH) -> str:
    """One short line with no control characters: for labels, menus and pictures."""
    shown = (
        c
        for c in " ".join(words.split())
        if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    line = "".join(shown).strip(f" {_JOINERS}") or "?"
    return line if len(line) <= length else line[: length - 1] + "…"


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
