"""Every name can be seen, and told from the others."""

from types import SimpleNamespace

import pytest

from bot.panels.art.lettering import font, name_tags
from bot.panels.names import names_of
from bot.panels.text import tidy
from tests.cogs.club.conftest import record

BLANKS = "\u3164\u2800\u115f\u1160\uffa0\u034f\u17b4\u180b\ufe0f\ufffc\U0001d159\U000e0100\u0301"
LONG = ("The Magnificent Captain Alpha", "The Magnificent Captain Omega")


def labels(*names):
    return tuple(name.label for name in names_of((name, False) for name in names))


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_a_name_of_blank_letters_is_shown_as_a_question_mark(blank):
    assert labels(blank, f"{blank} \u200d{blank}") == ("?", "? (2)")


@pytest.mark.parametrize("twin", ["Sam\u3164", "\u2800Sam", "S\u200dam", "Sam\ufe0f", "\uff33am"])
def test_what_cannot_be_seen_does_not_make_a_name_different(twin):
    assert labels("Sam", twin)[1].endswith(" (2)")


@pytest.mark.parametrize(
    "name", ["❤\ufe0f", "👩\u200d🚀", "می\u200cخواهم", "한글", "e\u0301", "⠓⠊"]
)
def test_real_writing_is_left_alone(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (LONG, ("The Mag…Alpha", "The Mag…Omega")),
        (("x" * 31 + "1", "x" * 31 + "2"), ("xxxxxxx…xxx1", "xxxxxxx…xxx2")),
        (
            ("Christopher Robinson", "Christopher Robinson Jr"),
            ("Christopher Robinson", "Christo…Robinson Jr"),
        ),
        ((LONG[0], "Sam"), ("The Magnificent Cap…", "Sam")),
        ((LONG[0], LONG[0]), ("The Magnificent Cap…", "The Magnificent Cap… (2)")),
    ],
)
def test_shortening_keeps_the_part_that_differs(names, shown):
    assert labels(*names) == shown


@pytest.mark.parametrize("names", [LONG, ("Wolfgang Team Alpha", "Wolfgang Team Omega")])
def test_so_does_a_picture(names):
    tags = name_tags(labels(*names), 24, 146)
    assert ("Alp" in tags[0], "Om" in tags[1]) == (True, True)
    assert all(font(24).getlength(tag) <= 146 for tag in tags)


async def test_so_do_leaderboards_and_rivalries(club):
    alpha, omega = [await club.member(f"user{n}", nick=nick) for n, nick in enumerate(LONG)]
    ids, names = (alpha.id, omega.id, 7), (*LONG, "\u3164")
    people = [SimpleNamespace(id=id_, name=name) for id_, name in zip(ids, names, strict=True)]
    await record(club, people[:1], people[1:])
    board = (await alpha.command("leaderboard")).text
    rivalry = (await alpha.command("stats", player=omega.actor)).text
    assert all("…Alpha" in text and "…Omega" in text for text in (board, rivalry))
    assert "** ? " in board
