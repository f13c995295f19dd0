"""How a deck list is laid out: a header's columns, sections, and several cards to a line."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.games.swing.rules.card_names import LONGEST_NAME, TYPO, fold, named, nearest
from bot.games.swing.rules.deck_line import (
    NOTE,
    Entry,
    clean,
    count_in,
    entry_of,
    is_heading,
    words_for,
    words_in,
)
from bot.wording import say

# Not inside brackets, where a note may have commas of its own.
_BETWEEN_CARDS = re.compile(r"(?:[,;](?: and)?| and(?= \d)| [&+/·•|] )(?![^][()]{0,60}[])])")
# A quoted cell that goes on below, as a spreadsheet saves a note of several lines.
_OPEN_CELL = re.compile(r'(^|[,;\t])"([^"]|"")*$')
_MOST_PARTS = 100


class Row(NamedTuple):
    number: int
    text: str
    entry: Entry
    # The name of the section that it is in, if that is no part of the deck.
    spare: str = ""
    commented_out: bool = False
    under_header: bool = False


class _Header(NamedTuple):
    separator: str
    width: int
    name: int
    # None in a table with a row for each copy.
    copies: int | None


def rows(text: str) -> Iterator[Row]:
    """All that could be a card, in order."""
    header, section = None, ""
    lines = text.splitlines()
    for number, raw in enumerate(lines, 1):
        if header and raw.count('"') % 2 and _OPEN_CELL.search(raw):
            end = next((at for at in range(number, len(lines)) if lines[at].count('"') % 2), 0)
            for at in range(number, end + 1):
                raw, lines[at] = f"{raw} {lines[at]}", ""
        if not fold(raw):
            continue
        line = clean(raw)
        spare = _spare(raw)
        if spare or _is_main(raw):
            section = spare
        elif found := _header(raw):
            header = found
        elif not fold(line):
            entry = entry_of(line := clean(raw.strip(" \t#/\ufeff")))
            if named(entry.name):
                yield Row(number, line, entry, section, commented_out=True)
        elif header and (row := _under(header, number, raw)):
            yield row._replace(spare=row.spare or section)
        else:
            label, _, rest = line.partition(":")
            if fold(label) in words_for("spare_line"):
                spare, line = say("swing_deck.sideboard"), rest.strip()
            elif spare := _spare(label):
                section, line = spare, rest.strip()
            elif fold(rest) and _is_main(label):
                section = ""
            for part in _parts(line):
                tags = (_spare(NOTE.sub("", note[1:-1])) for note in NOTE.findall(part))
                yield Row(number, part, entry_of(part), next(filter(None, tags), spare or section))


def _spare(text: str) -> str:
    """The name of a section such as "// Sideboard (4 cards)", or nothing for any other text."""
    words = words_in(text)
    plain = [word for word in words if word not in words_for("heading")]
    wanted = {"".join(words), "".join(plain)} & words_for("spare")
    return wanted.pop().capitalize() if wanted else ""


def _is_main(text: str) -> bool:
    return "".join(words_in(text)).removesuffix("cards") in words_for("main")


def _cells(raw: str, separator: str) -> list[str]:
    cells = next(csv.reader([raw.lstrip("\ufeff")], delimiter=separator, skipinitialspace=True))
    return [clean(cell).strip("'") for cell in cells]


def _header(raw: str) -> _Header | None:
    separator = next((mark for mark in "\t;|," if mark in raw), None)
    if separator is None:
        return None
    titles = [fold(cell) for cell in _cells(raw, separator)]

    def columns(kind: str) -> list[int]:
        return [at for at, title in enumerate(titles) if title in words_for(kind)]

    names = columns("name_column") or columns("card_column")
    copies = columns("count_column") or columns("number_column")
    if len(names) != 1 or len(copies) > 1:
        return None
    # With no count, a title that is not known might be one.
    if not copies and not 0 < len(columns("other_column")) == sum(map(bool, titles)) - 1:
        return None
    return _Header(separator, len(titles), names[0], copies[0] if copies else None)


def _under(header: _Header, number: int, raw: str) -> Row | None:
    """None if the line does not fit the header's columns."""
    cells = _cells(raw, header.separator)
    if len(cells) < 2 or any(cells[header.width :]):
        return None
    cells += [""] * header.width
    name = NOTE.sub("", cells[header.name])
    count = None if header.copies is None else cells[header.copies]
    counted = count_in(count or "")
    if not (named(name) or nearest(name, TYPO) or (counted and fold(name))):
        return None
    spare = next(filter(None, map(_spare, [*cells, *NOTE.findall(cells[header.name])])), "")
    text = name if is_heading(name) else clean(raw)
    return Row(number, text, Entry(name, counted or count, sure=True), spare, under_header=True)


def _parts(line: str) -> list[str]:
    """The line, or each of the cards that are listed along it."""
    parts = [part.strip() for part in _BETWEEN_CARDS.split(line) if fold(part)]
    if len(parts) < 2 or any(map(count_in, parts)):
        return [line]
    if len(parts) > _MOST_PARTS:
        return parts
    entries = (entry_of(part) for part in parts if len(part) <= 2 * LONGEST_NAME)
    cards = [entry for entry in entries if nearest(entry.name, TYPO)]
    return parts if len(cards) > 1 and any(entry.copies for entry in cards) else [line]
