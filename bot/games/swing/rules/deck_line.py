"""One line of a deck list: which name it holds, and how many copies."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from bot.games.swing.rules.card_names import LONGEST_NAME, TYPO, fold, named, nearest
from bot.wording import ENGLISH, cache_by_language, in_language, say

# A spreadsheet's errors, such as #N/A and #REF!, are not comments.
_COMMENT = re.compile(r"(^|\s)(#(?!\d|N/A|[A-Z/0]+[!?])|//).*|^```\w*$")
_BULLET = re.compile(r"^([-–—*+>]\s+|[•·◦▪]\s*|\[[ xX✓✔]?\]\s*)+")
_COUNT = r"(?P<count>[-−]?\d+(?:[.,]\d+)?)"
_COUNT_CELL = re.compile(rf"[x×]? ?{_COUNT} ?[x×]?", re.IGNORECASE)
# Each with whether it surely counts cards: a heading can end in a number, too.
_FORMS = tuple(
    (re.compile(pattern, re.IGNORECASE), sure)
    for pattern, sure in (
        (rf"\(?{_COUNT} ?(?:x\b|×|copies of\b|copy of\b)(?P<name>.*)", True),
        (rf"\(?[x×]? ?{_COUNT}(?P<name>\D.*)", True),
        (rf"{_COUNT}x(?P<name>.+)", True),
        (rf"(?P<name>.*?)(?:\bx|×) ?{_COUNT}\)?", True),
        (rf"(?P<name>.*?){_COUNT} ?[x×]\)?", True),
        (rf"(?P<name>.*?){_COUNT}[)\]]?", False),
    )
)
NOTE = re.compile(r" ?(\[[^][]*\]|\([^()]*\)|\{[^{}]*\})")
# An item's number or letter, or a symbol such as a tick. A minus belongs to the count.
_MARKER = re.compile(r"^(\(?(\d+|[a-z])[.)] +|[^\w(\[−-]+)")


class Entry(NamedTuple):
    name: str
    # None when a name stands alone, and empty when its cell is.
    copies: str | None = None
    sure: bool = False


@cache_by_language()
def words_for(kind: str) -> frozenset[str]:
    """In the reader's language and in English."""
    key = f"swing_deck.words.{kind}"
    words = f"{say(key)} {in_language(ENGLISH, say, key)}".casefold().split()
    return frozenset((*words, *map(fold, words)))


def words_in(line: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", line.casefold())


def is_heading(line: str) -> bool:
    """Made only of words such as "Guests", "Quantity" and "Total", and perhaps numbers."""
    words = words_in(line)
    return bool(words) and words_for("heading").issuperset(words)


def clean(line: str) -> str:
    """Without invisible characters, a comment, a bullet or markdown's emphasis."""
    shown = "".join(
        c
        for c in unicodedata.normalize("NFKC", line)
        if c == "\t" or unicodedata.category(c) not in ("Cc", "Cf")
    )
    shown = _BULLET.sub("", _COMMENT.sub("", re.sub(" +", " ", shown).strip()))
    return re.sub(r"[*_`\"“”]", "", shown).strip()


def count_in(cell: str) -> str | None:
    found = _COUNT_CELL.fullmatch(cell)
    return found["count"] if found else None


def entry_of(line: str) -> Entry:
    """The way to split a line that names a card, or else the likeliest."""
    ways = list(_ways(line))
    ways += (way for bare in _without_extras(line) for way in _ways(bare))
    typos = (way for way in ways if way.sure and nearest(way.name, TYPO))
    return next((way for way in ways if named(way.name)), None) or next(typos, ways[0])


def _without_extras(line: str) -> Iterator[str]:
    """The line less its marker, label and notes. A number in brackets may be the count."""
    label, colon, rest = line.partition(": ")
    unmarked = _MARKER.sub("", rest if colon and is_heading(label) else line)
    counted = NOTE.sub(lambda note: note[0] if count_in(note[1][1:-1]) else "", unmarked)
    tried = {line}
    for bare in (NOTE.sub(_unless_numeric, line), unmarked, counted, NOTE.sub("", unmarked)):
        # Losing the only number would turn the line into a single copy.
        if bare not in tried and _has_digit(bare) == _has_digit(line) and words_in(bare):
            tried.add(bare)
            yield bare.strip()


def _unless_numeric(note: re.Match[str]) -> str:
    return note[0] if _has_digit(note[0]) else ""


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _ways(line: str) -> Iterator[Entry]:
    separator = next((mark for mark in "\t;|" if mark in line), ",")
    cells = [cell for raw in line.split(separator) if (cell := raw.strip(" '"))]
    counts = [count for cell in cells if (count := count_in(cell))]
    words = [cell for cell in cells if not count_in(cell)]
    if len(counts) == 1 and words:
        # Further columns are notes, unless they could be a second card.
        names = words if len(words) == 1 else [word for word in words if nearest(word, TYPO)]
        yield Entry(", ".join(names or words), counts[0], sure=True)
    if len(cells) == 2:
        for name, count in (cells, cells[::-1]):
            if named(name):
                yield Entry(name, counts[0] if counts else count, sure=True)
    if len(cells) == 1 and separator in line and named(cells[0]):
        yield Entry(cells[0], "")
    joined = " ".join(cells)
    # The patterns backtrack, and no card's line is long.
    if len(joined) <= LONGEST_NAME:
        for form, sure in _FORMS:
            if found := form.fullmatch(joined):
                yield Entry(found["name"].strip(" -–—:.()[]") or line, found["count"], sure)
    yield Entry(joined, sure=joined[:1].isdigit())
    if card := next(filter(named, words), None):
        # A card among cells of which none, or several, could be its count.
        yield Entry(card, ", ".join(cell for cell in cells if cell != card), sure=True)
