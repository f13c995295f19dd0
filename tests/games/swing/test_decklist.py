from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.swing.rules import catalogue, starters
from bot.games.swing.rules.decklist import MOST_BYTES, MOST_LINES, read, write
from bot.wording import Refusal

# Names with an apostrophe, a hyphen and a final x, which are the awkward ones.
DECK = {
    "hot-tub": 56,
    "four-poster-bed": 4,
    "valentines-date": 4,
    "silver-fox": 4,
    "lumberjack": 4,
    "feather-boa": 4,
    "swoon": 4,
}
ROWS = [(copies, catalogue()[card].name) for card, copies in DECK.items()]
CLEAN = "".join(f"{copies} {name}\n" for copies, name in ROWS)
ONE_EACH = "".join(f"{name}\n" * copies for copies, name in ROWS)


def faults(source):
    return [fault.words(str) for fault in read(source).faults]


@pytest.mark.parametrize(
    "form",
    [
        *("{n} {name}", "{n}x {name}", "{n} X {name}", "{n}× {name}", "x{n} {name}", "{n}x{name}"),
        *("{name} x{n}", "{name} x {n}", "{name} ×{n}", "{name} {n}", "{name} ({n})"),
        *("{name} (x{n})", "{name}: {n}", "{name} - {n}", "{n} - {name}", "{name} {n}x"),
        *("{n},{name}", "{name},{n}", "{n};{name}", "{name}\t{n}", '"{n}","{name}"'),
        *("{name};{n},0;;", ",{n}.0,{name},Guest", "| {n} | {name} |", "{n}, {name}"),
        *("- {n} {name}", "• {n}x **{name}**", "  {n}\u00a0 {name}\u200b ", "{n} {name} # good"),
    ],
)
def test_each_way_to_write_a_line(form):
    text = "\n".join(form.format(n=copies, name=name) for copies, name in ROWS)
    assert read(text) == (DECK, (), ())


@pytest.mark.parametrize(
    "source",
    [
        ONE_EACH,
        CLEAN.upper(),
        CLEAN.replace("'", "’").replace("-", "‑"),
        CLEAN.replace("'", "").replace("-", " "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("56 Hot Tub", "50 Hot Tub\n6 hot tub\n0 Lip Bite"),
        f"```text\n{CLEAN}```",
        f"Quantity,Card Name\n{CLEAN}Total,80",
        CLEAN.replace("4 Val", "Guests (12)\n4 Val").replace("4 Fea", "4 Objects:\n4 Fea"),
        CLEAN.replace("4 Val", "## The regulars\n4 Val"),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        CLEAN.encode("utf-32"),
        CLEAN.replace("'", "’").encode("cp1252"),
    ],
    ids=range(17),
)
def test_each_way_to_save_a_list(source):
    assert read(source) == (DECK, (), ())


@pytest.mark.parametrize(
    "title",
    [
        *(
            "Date night",
            "Hot Tub Party",
            "Best of 2024",
            "Finishers (12)",
            "Finishers x6",
            "2-drops",
        ),
        *(
            "50 Shades",
            "2 Hot 2 Handle",
            "1st deck",
            "80 card aggro",
            "Date Night, 2024",
            "2 drops:",
        ),
    ],
)
@pytest.mark.parametrize("body", [CLEAN, ONE_EACH], ids=["counted", "one each"])
def test_a_title_is_skipped_and_said_to_be(title, body):
    reading = read(f"{title}\n{body}")
    assert (reading.cards, reading.faults) == (DECK, ())
    assert [line.words(str) for line in reading.skipped] == [
        f"Line 1: “{title}” was read as a heading, not a card."
    ]


def test_every_fault_comes_at_once_with_its_line():
    text = CLEAN.replace("4 Silver Fox", "4 Silver Fix").replace("4 Lumberjack", "3 Lumberjack")
    assert faults(f"Date night\n\n{text}2 Lumberjack\n1.5 Swoon") == [
        "Line 6: There is no card called “Silver Fix”. The nearest is Silver Fox.",
        "Lines 7 and 10: 5 copies of Lumberjack: a deck holds at most 4.",
        "Line 11: “1.5” isn't a number of copies. Write a whole number, such as 4.",
        "81 cards in all: a deck holds exactly 80.",
    ]


@pytest.mark.parametrize("typed", ["Lumberjak", "**lumber jak**", "Lumberjak:", "Lmbrjk", "Lumber"])
def test_a_misspelt_card_is_never_taken_for_a_heading(typed):
    short = ONE_EACH.replace("Lumberjack\n", "", 1)
    for text, line in ((f"{typed}\n{short}", 1), (f"{short}{typed}", 80)):
        assert faults(text)[0].startswith(f"Line {line}: There is no card")
        assert faults(text)[0].endswith("The nearest is Lumberjack.")


@pytest.mark.parametrize("extra", ["Black Lotus", "Lightning Bolt 4", "2 Black Lotus", "20 Island"])
def test_an_unknown_card_after_a_whole_deck_is_no_heading(extra):
    assert faults(CLEAN + extra)[0].startswith("Line 8: There is no card")


def test_one_typo_is_one_fault_even_in_the_only_move():
    assert len(faults(CLEAN.replace("Swoon", "Swon"))) == 1


def test_a_typo_is_a_fault_even_when_the_rest_makes_eighty():
    assert faults(f"Lumberjak\n{CLEAN}")[0].endswith("The nearest is Lumberjack.")


def test_no_card_is_a_heading_with_a_letter_missing():
    for card in catalogue().values():
        typo = card.name[:2] + card.name[3:]
        reading = read(f"{typo}\n{CLEAN}")
        assert not reading.skipped
        assert reading.cards != DECK or reading.faults, typo


@pytest.mark.parametrize(
    "line", ["-4 Swoon", "4 Swoon 4 Lip Bite", "4,Swoon,Lip Bite", "Swoon,4,3"]
)
def test_an_unclear_line_is_not_guessed_at(line):
    assert faults(CLEAN.replace("4 Swoon", line))[0].startswith("Line 7: ")


@pytest.mark.parametrize("cell", ["", "#N/A", "#REF!", "NaN", "4E+00", "four"])
def test_a_spreadsheet_cell_that_is_no_count_is_named_by_its_line(cell):
    found = faults(CLEAN.replace("4 Swoon", f"{cell},Swoon"))
    assert found[0].startswith("Line 7: ")
    assert "number of copies" in found[0]


@pytest.mark.parametrize("text", ["", " \n\n", "Guests\n"])
def test_an_empty_list_says_how_to_write_one(text):
    assert faults(text) == [
        "There are no cards in this list. Write one to a line, like “4 Hot Tub”."
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"x" * (MOST_BYTES + 1), "64 KB"),
        ("1 Swoon\n" * (MOST_LINES + 1), "400 lines"),
        (b"PK\x03\x04 a spreadsheet", "plain text"),
        (bytes(range(256)), "plain text"),
    ],
    ids=["bytes", "lines", "xlsx", "binary"],
)
def test_what_is_no_list_is_refused(source, words):
    with pytest.raises(Refusal) as refusal:
        read(source)
    assert words in str(refusal.value)


def test_what_is_written_reads_back():
    for deck in starters().values():
        assert read(write(deck.cards)) == (deck.cards, (), ())
    every = Counter(catalogue().keys())
    assert read(write(every)).cards == every


def test_a_card_that_is_gone_is_written_and_then_reported():
    assert "“old-card”" in faults(write({**DECK, "swoon": 3, "old-card": 1}))[0]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text(st.sampled_from([*"4x×,;\t|\n -.()'\"#:{}٣²", "ß", "\u0301", "\ufeff"]), max_size=30)
)
def test_any_text_gets_a_fault_and_no_crash(text):
    assert faults(text)
