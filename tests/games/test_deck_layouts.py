"""Deck lists as other programs lay them out: headers, sections, markers and notes."""

import pytest

from bot.games.swing.rules.decklist import decode, read
from tests.games.swing.test_decklist import CLEAN, DECK, ROWS, faults


def each(form, between="\n"):
    rows = enumerate(ROWS, 1)
    return between.join(form.format(at=at, n=copies, name=name) for at, (copies, name) in rows)


def notes(source):
    return [note.words(str) for note in read(source).skipped]


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("Cost,Card,Qty", "2,{name},{n}"),
        ("No.;Card name;Copies;Cost", "{at};{name};{n},0;1"),
        ("#,Name,Count", "{at},{name},x{n}"),
        ("Notes\tQuantity\tName\tCost", "\t{n}\t{name} [foil]\t3"),
        ("| Cost | Name | Count |\n|--|--|--|", "| 1 | {name} | {n} |"),
        ('"Name","Notes","Count"', '"{name}","with Swoon, turn 2","{n}"'),
        ("Name,Notes,Count", '{name},"for turn 2,\nor after 1 Swoon",{n}'),
        ("Name,Count", "{n} {name}"),
    ],
)
def test_a_header_says_which_column_counts(header, form):
    assert read(f"{header}\n{each(form)}") == (DECK, (), ())


def test_a_cost_is_not_taken_for_a_count():
    one_each = "".join(f"{name},2\n" * copies for copies, name in ROWS)
    assert read(f"Name,Cost\n{one_each}") == (DECK, (), ())


@pytest.mark.parametrize(
    "form",
    [
        *("[ ] {n} {name}", "* [x] {name} x{n}", "☑ {n} {name}", "{at}. {n}x {name}"),
        *("{at}) {name} ({n})", "{n} {name} (foil)", "{n}x {name} [Ramp, Draw]"),
        *("{name} ({n}) [set 2]", "{name} (new) x{n}", "{n},{name} [Main]", "Deck: {n} {name}"),
    ],
)
def test_markers_and_notes_are_no_part_of_a_name(form):
    assert read(each(form)) == (DECK, (), ())


@pytest.mark.parametrize("between", [", ", ";", " + ", " / ", " | ", ", and "])
@pytest.mark.parametrize("form", ["{n} {name}", "{name} x{n}", "{n}x {name} [a, b]"])
def test_a_list_on_one_line(form, between):
    assert read(each(form, between)) == (DECK, (), ())


@pytest.mark.parametrize(
    ("spare", "where", "section"),
    [
        ("SIDEBOARD:\n2 Lip Bite\n1 No Such Card", "Lines 9–10", "Sideboard"),
        ("## Maybe board (2 cards)\n2 Lip Bite", "Line 9", "Maybeboard"),
        ("[Sideboard]\n2 Lip Bite", "Line 9", "Sideboard"),
        ("Sideboard: 2 Lip Bite, 1 Swoon", "Line 8", "Sideboard"),
        ("SB: 2 Lip Bite", "Line 8", "Sideboard"),
        ("2x Lip Bite [Maybeboard{noDeck}]", "Line 8", "Maybeboard"),
    ],
)
def test_spare_cards_are_left_out_and_said_to_be(spare, where, section):
    assert read(CLEAN + spare)[:2] == (DECK, ())
    assert notes(CLEAN + spare) == [
        f"{where}: Left out, because the {section} section is no part of the deck."
    ]
    short = CLEAN.replace("56", "54") + spare
    assert faults(short) == ["78 cards in all: a deck holds exactly 80."]


@pytest.mark.parametrize(
    "text",
    [
        f"Sideboard\n2 Lip Bite\n// Main deck\n{CLEAN}",
        f"SB: 2 Lip Bite\n{CLEAN}",
        f"Board,Count,Name\nsideboard,2,Lip Bite\n{each('main,{n},{name}')}",
    ],
    ids=["section", "line", "column"],
)
def test_the_deck_can_follow_the_spare_cards(text):
    assert read(text)[:2] == (DECK, ())
    assert "Sideboard" in notes(text)[0]


@pytest.mark.parametrize(
    "line",
    [
        *("Lip Bite,a few,why not", "Lip Bite;2 or 3;Move", "Lip Bite,2,3"),
        *("perhaps 2 of Lip Bite, we'll see", "Lip Bite (about 2)"),
    ],
)
def test_an_unclear_line_with_a_card_is_a_fault_even_in_a_whole_deck(line):
    assert faults(CLEAN.replace("4 Swoon", f"{line}\n4 Swoon"))[0].startswith("Line 7: ")


def test_a_card_in_a_comment_is_said_to_be_left_out():
    text = f"{CLEAN}// 2 Lip Bite\n# good luck"
    assert read(text)[:2] == (DECK, ())
    assert notes(text) == ["Line 8: “2 Lip Bite” was left out, because it follows a # or //."]


def test_a_typo_is_named_without_its_note_or_columns():
    wanted = "Line 8: There is no card called “Swon”. The nearest is Swoon."
    for header, form in (("Deck", "{n} {name} [Main]"), ("Count,Name,Cost", "{n},{name},3")):
        assert faults(f"{header}\n{each(form)}".replace("Swoon", "Swon")) == [wanted]


@pytest.mark.parametrize(
    "title",
    ["Soirée", "🔥💋🔥 ~*~ 🔥💋🔥", "Моя колода", "私のデッキ、", "\x1b[0m", "coding: latin-1"],
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_title_does_not_sway_the_encoding(title, encoding):
    text = f"# {title}\n" + each("• {n}× {name}").replace("'", "’")
    assert read(text.encode(encoding, "replace")) == (DECK, (), ())


def test_the_first_row_under_a_header_is_no_title():
    text = f"Count,Name\n{each('{n},{name}')}".replace("Hot Tub", "Самовар")
    assert faults(text)[0].startswith("Line 2: There is no card called “Самовар”")


def test_valid_utf8_is_read_as_utf8_however_odd_it_looks():
    text = "# coding: latin-1\r\n68× Hot Tub\r\n4× Valentine's Date\r\n4× Feather Boa\r\n4× Swoon"
    for end in ("", "\n", "\0\0", "\x1a"):
        assert decode((text + end).encode()) == text + end
