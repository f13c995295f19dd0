"""Deck lists, one `4 Card Name` a line, read as people really type and save them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from bot.games.swing.rules import deck_layout
from bot.games.swing.rules.card_names import FAINT, HINT, TYPO, mentioned, named, nearest
from bot.games.swing.rules.cards import catalogue
from bot.games.swing.rules.deck_layout import Row
from bot.games.swing.rules.deck_line import NOTE, is_heading
from bot.games.swing.rules.decks import DECK_SIZE, MOST_COPIES, check_deck
from bot.wording import Refusal, listed, say
from bot.wording.decoding import text_of

MOST_BYTES = 64 * 1024
MOST_LINES = 400

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")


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
    # Lines left out, or guessed to be headings. Show them, so that none is lost unseen.
    skipped: tuple[Fault, ...] = ()


def write(cards: Mapping[str, int]) -> str:
    """In order of type, cost and name. An id that names no card is kept, for `read` to report."""
    names = {key: card.name for key, card in catalogue().items() if key in cards}
    names |= {key: key for key in cards if key not in names}
    return "".join(f"{cards[key]} {name}\n" for key, name in names.items() if cards[key])


def decode(content: bytes) -> str:
    """A saved file's text. Refuses one that is too big, or is not text."""
    if len(content) > MOST_BYTES:
        raise too_big()
    text = None if content.startswith(_DOCUMENTS) else text_of(content)
    if text is None or "\0" in text.rstrip("\0"):
        raise Refusal("swing_deck.not_text")
    return text


def too_big() -> Refusal:
    return Refusal("swing_deck.too_big", size=MOST_BYTES // 1024, lines=MOST_LINES)


def read(source: str | bytes) -> Reading:
    """Every fault at once. Only what is no list at all raises a Refusal."""
    text = decode(source) if isinstance(source, bytes) else source
    if len(text) > MOST_BYTES:
        raise too_big()
    rows = list(islice(deck_layout.rows(text), MOST_LINES + 1))
    if len(rows) > MOST_LINES:
        raise too_big()
    skipped = list(_left_out(rows))
    lines = [row for row in rows if not (row.spare or row.commented_out)]
    cards: Counter[str] = Counter()
    found_on: defaultdict[str, list[int]] = defaultdict(list)
    faults: list[Fault] = []
    blank: list[int] = []
    doubtful: list[Row] = []
    for row in lines:
        number, line, entry = row[:3]
        card = named(entry.name)
        if not card and is_heading(line):
            continue
        may_be_title = number == lines[0].number and not row.under_header
        counted = entry.sure and not _numbered_heading(line, first=may_be_title)
        if not (card or counted or nearest(entry.name, TYPO)):
            doubtful.append(row)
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
        return Reading({}, (Fault((), say("swing_deck.empty")),), tuple(skipped))

    first = min((on[0] for on in found_on.values()), default=0)
    last = max((on[-1] for on in found_on.values()), default=0)
    for row in doubtful:
        number, line, entry = row[:3]
        could_be_card = number > first or nearest(entry.name, HINT)
        # A heading has cards under it.
        missed = could_be_card and (cards.total() < DECK_SIZE or number > last)
        if line.endswith(":") or not (missed or (number > first and _counts_a_card(line))):
            skipped.append(Fault((number,), _gapped("swing_deck.skipped"), line))
        else:
            faults.append(_unknown(number, entry.name))
    if blank and cards.total() != DECK_SIZE and len(blank) < len(lines) / 2:
        faults.append(Fault(tuple(blank), say("swing_deck.no_count")))
    meant = {card.type for fault in faults if (card := nearest(fault.typed, TYPO))}
    for fault in check_deck(cards):
        if fault.kind != "unknown" and fault.card_type not in meant:
            on = sorted({number for key in fault.cards for number in found_on[key]})
            faults.append(Fault(tuple(on), str(fault)))
    faults.sort(key=lambda fault: fault.lines or (len(text),))
    return Reading({key: n for key, n in cards.items() if key}, tuple(faults), tuple(skipped))


def _left_out(rows: Sequence[Row]) -> Iterator[Fault]:
    sections: defaultdict[str, set[int]] = defaultdict(set)
    for row in rows:
        if row.spare:
            sections[row.spare].add(row.number)
    for section, numbers in sections.items():
        yield Fault(tuple(sorted(numbers)), say("swing_deck.left_out", section=section))
    for row in rows:
        if row.commented_out and not row.spare:
            yield Fault((row.number,), _gapped("swing_deck.commented_out"), row.text)


def _counts_a_card(line: str) -> bool:
    """Has a card's name and a number. A heading's own number is in brackets."""
    bare = NOTE.sub("", line)
    return bool(named(bare) or (mentioned(bare) and re.search(r"\d", bare)))


def _copies(count: str | None) -> int | None:
    """Spreadsheets write 4 as 4.0. None if it is not a number of cards."""
    if not count:
        return 1
    whole = re.fullmatch(r"(\d{1,4})([.,]0{1,2})?", count)
    return int(whole[1]) if whole else None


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
