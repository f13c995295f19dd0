"""Deck lists, one `4 Card Name` a line, read as people really type and save them."""

import codecs
import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from bot.games.swing.cards import Card, catalogue
from bot.games.swing.decks import DECK_SIZE, MOST_COPIES, check_deck
from bot.wording import Refusal, listed, say

MOST_BYTES = 64 * 1024
MOST_LINES = 400
LONGEST_NAME = 60

# How like a card's name a line is. A typo is never a heading; a hint of one may be a title.
TYPO, HINT, FAINT = 0.8, 0.6, 0.1

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")

# A spreadsheet's errors, such as #N/A and #REF!, are not comments.
_COMMENT = re.compile(r"(^|\s)(#(?!\d|N/A|[A-Z/0]+[!?])|//).*|^```\w*$")
_BULLET = re.compile(r"^([-–—*+>]\s+|[•·◦▪]\s*)+")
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


class Fault(NamedTuple):
    """`text` may have a gap, `{typed}`, for the user's own words."""

    lines: tuple[int, ...]
    text: str
    typed: str = ""

    def words(self, quote: Callable[[str], str]) -> str:
        """The sentence, with what was typed made safe by `quote`."""
        fault = self.text.replace("{typed}", quote(self.typed))
        if not self.lines:
            return fault
        runs = listed(_runs(self.lines))
        return say("swing_deck.at", count=len(self.lines), lines=runs, fault=fault)


class Reading(NamedTuple):
    """Copies by card id, which make a legal deck only if there are no faults."""

    cards: Mapping[str, int]
    faults: tuple[Fault, ...]
    # Lines taken for a title or heading on a guess. Show them, so that none is lost unseen.
    skipped: tuple[Fault, ...] = ()


class _Entry(NamedTuple):
    name: str
    # None when a name stands alone, and empty when its cell is.
    copies: str | None = None
    sure: bool = False


def write(cards: Mapping[str, int]) -> str:
    """In order of type, cost and name. An id that names no card is kept, for `read` to report."""
    names = {key: card.name for key, card in catalogue().items() if key in cards}
    names |= {key: key for key in cards if key not in names}
    return "".join(f"{cards[key]} {name}\n" for key, name in names.items() if cards[key])


def decode(content: bytes) -> str:
    """A saved file's text. Refuses one that is too big, or is not text."""
    if len(content) > MOST_BYTES:
        raise too_big()
    if content.startswith(_DOCUMENTS):
        raise Refusal("swing_deck.not_text")
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and content.count(0) > len(content) // 3:
        encoding = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise Refusal("swing_deck.not_text")
    return text


def too_big() -> Refusal:
    return Refusal("swing_deck.too_big", size=MOST_BYTES // 1024, lines=MOST_LINES)


def read(source: str | bytes) -> Reading:
    """Every fault at once. Only what is no list at all raises a Refusal."""
    text = decode(source) if isinstance(source, bytes) else source
    lines = [(n, line) for n, line in enumerate(map(_clean, text.splitlines()), 1) if fold(line)]
    if len(text) > MOST_BYTES or len(lines) > MOST_LINES:
        raise too_big()
    cards: Counter[str] = Counter()
    found_on: defaultdict[str, list[int]] = defaultdict(list)
    faults: list[Fault] = []
    blank: list[int] = []
    doubtful: list[tuple[int, str, _Entry]] = []
    for number, line in lines:
        entry = _entry(line)
        card = _by_name().get(fold(entry.name))
        if not card and _is_heading(line):
            continue
        counted = entry.sure and not _numbered_heading(line, first=number == lines[0][0])
        if not (card or counted or nearest(entry.name, TYPO)):
            doubtful.append((number, line, entry))
            continue
        if not card:
            faults.append(_unknown(number, entry.name))
        if (copies := _copies(entry.copies)) is None:
            faults.append(Fault((number,), _gapped("swing_deck.bad_count"), entry.copies or ""))
        elif copies:
            # Unknown cards count towards the total, so that one typo is one fault.
            key = card.id if card else ""
            cards[key] += copies
            found_on[key].append(number)
            blank += [number] * (entry.copies == "")
    if not (cards or faults):
        return Reading({}, (Fault((), say("swing_deck.empty")),))

    first = min((on[0] for on in found_on.values()), default=0)
    last = max((on[-1] for on in found_on.values()), default=0)
    skipped = []
    for number, line, entry in doubtful:
        could_be_card = number > first or nearest(entry.name, HINT)
        # A heading has cards under it.
        missed = could_be_card and (cards.total() < DECK_SIZE or number > last)
        if missed and not line.endswith(":"):
            faults.append(_unknown(number, entry.name))
        else:
            skipped.append(Fault((number,), _gapped("swing_deck.skipped"), line))
    if blank and cards.total() != DECK_SIZE and len(blank) < len(lines) / 2:
        faults.append(Fault(tuple(blank), say("swing_deck.no_count")))
    meant = {card.type for fault in faults if (card := nearest(fault.typed, TYPO))}
    for fault in check_deck(cards):
        if fault.kind != "unknown" and fault.card_type not in meant:
            on = sorted(number for key in fault.cards for number in found_on[key])
            faults.append(Fault(tuple(on), str(fault)))
    faults.sort(key=lambda fault: fault.lines or (len(text),))
    return Reading({key: n for key, n in cards.items() if key}, tuple(faults), tuple(skipped))


def fold(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def nearest(name: str, likeness: float) -> Card | None:
    """The card whose name is most like this, if it is at least that alike."""
    found = difflib.get_close_matches(fold(name)[:LONGEST_NAME], _by_name(), 1, likeness)
    return _by_name()[found[0]] if found else None


@cache
def _by_name() -> dict[str, Card]:
    return {fold(card.name): card for card in catalogue().values()}


def _clean(line: str) -> str:
    """Without invisible characters, a comment, a bullet or markdown's emphasis."""
    shown = "".join(
        c
        for c in unicodedata.normalize("NFKC", line)
        if c == "\t" or unicodedata.category(c) not in ("Cc", "Cf")
    )
    shown = _BULLET.sub("", _COMMENT.sub("", re.sub(" +", " ", shown).strip()))
    return re.sub(r"[*_`\"“”]", "", shown).strip()


def _entry(line: str) -> _Entry:
    """The way to split a line that names a card, or else the likeliest."""
    ways = list(_ways(line))
    return next((way for way in ways if fold(way.name) in _by_name()), ways[0])


def _ways(line: str) -> Iterator[_Entry]:
    separator = next((mark for mark in "\t;|" if mark in line), ",")
    cells = [cell for raw in line.split(separator) if (cell := raw.strip(" '"))]
    counts = [found["count"] for cell in cells if (found := _COUNT_CELL.fullmatch(cell))]
    words = [cell for cell in cells if not _COUNT_CELL.fullmatch(cell)]
    if len(counts) == 1 and words:
        # Further columns are notes, unless they could be a second card.
        names = words if len(words) == 1 else [word for word in words if nearest(word, TYPO)]
        yield _Entry(", ".join(names or words), counts[0], sure=True)
    if len(cells) == 2:
        for name, count in (cells, cells[::-1]):
            if fold(name) in _by_name():
                yield _Entry(name, counts[0] if counts else count, sure=True)
    if len(cells) == 1 and separator in line and fold(cells[0]) in _by_name():
        yield _Entry(cells[0], "")
    joined = " ".join(cells)
    # The patterns backtrack, and no card's line is long.
    if len(joined) <= LONGEST_NAME:
        for form, sure in _FORMS:
            if found := form.fullmatch(joined):
                yield _Entry(found["name"].strip(" -–—:.()[]") or line, found["count"], sure)
    yield _Entry(joined, sure=joined[0].isdigit())


def _copies(count: str | None) -> int | None:
    """Spreadsheets write 4 as 4.0. None if it is not a number of cards."""
    if not count:
        return 1
    whole = re.fullmatch(r"(\d{1,4})([.,]0{1,2})?", count)
    return int(whole[1]) if whole else None


def _is_heading(line: str) -> bool:
    """Made only of words such as "Guests", "Quantity" and "Total", and perhaps numbers."""
    words = re.findall(r"[^\W\d]+", line.casefold())
    return bool(words) and set(words) <= set(say("swing_deck.heading_words").split())


def _numbered_heading(line: str, first: bool) -> bool:
    """Its number counts no cards, as in "2-drops", or in a title such as "50 Shades"."""
    numbers = re.findall(r"\d+", line)
    odd = len(numbers) > 1 or any(len(n) > 1 or int(n) > MOST_COPIES for n in numbers)
    worded = re.search(r"^\d+(st\b|nd\b|rd\b|th\b|-[^\W\d])|:$", line)
    return bool((first and odd) or worded) and not nearest(re.sub(r"\d", "", line), HINT)


def _unknown(number: int, name: str) -> Fault:
    if card := nearest(name, FAINT):
        return Fault((number,), _gapped("swing_deck.unknown", nearest=card.name), name)
    return Fault((number,), _gapped("swing_deck.unlike"), name)


def _gapped(key: str, **facts: object) -> str:
    return say(key, typed="{typed}", **facts)


def _runs(numbers: tuple[int, ...]) -> Iterator[str]:
    """Neighbouring line numbers as one range."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    for start, end in zip(starts, ends, strict=True):
        yield str(start) if start == end else f"{start}–{end}"
