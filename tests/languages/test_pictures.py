"""Words in pictures, in every language: each letter is in the font, and nothing is clipped."""

import re
from contextlib import ExitStack
from fnmatch import fnmatch
from unittest.mock import patch

import pytest

from bot.games.shedding.art import cards, table
from bot.games.shedding.rules import load_deck
from bot.games.swing import art
from bot.games.swing.rules import catalogue, rules_text, starters
from bot.games.swing.screens.curve import curve_picture
from bot.panels.art.canvas import Canvas
from bot.panels.art.lettering import font, largest_size
from bot.wording import in_language, speaking
from bot.wording.translation import translation
from tests.support import pseudo

DRAWN = ("art.*", "swing_card.*", "swing.text.*", "swing.type.*", "swing.hashtag.*")
DRAWN += ("shedding.color.*", "swing_builder.curve.*", "tournament.*", "lobby.computer_names")
# Paint that no word depends on, and that takes most of the time.
SCENERY = ("plate", "area", "line", "icon")


@pytest.fixture
def overflowing():
    found = []

    def measure(canvas, words, at, size, ink, anchor="mm", within=9999):
        face = font(largest_size(words, size, within))
        left, top, right, bottom = face.getbbox(words, anchor=anchor)
        width, height = (side / canvas._zoom for side in canvas._image.size)
        inside = (
            -at[0] <= left and right <= width - at[0] and -at[1] <= top and bottom <= height - at[1]
        )
        if face.getlength(words) > within or not inside:
            found.append(words)

    with ExitStack() as stack:
        for method in SCENERY:
            stack.enter_context(patch.object(Canvas, method))
        stack.enter_context(patch.object(Canvas, "text", measure))
        stack.enter_context(patch.object(art, "png"))
        yield found


@pytest.mark.slow
def test_no_word_is_clipped(code, overflowing):
    with speaking(code):
        for game in ("swap", "switchedup"):
            deck = load_deck(game)
            for card in {kind.effect: card for card, kind in deck.kind_of.items()}.values():
                cards.face.__wrapped__(game, card)
            for color in (None, *deck.colors):
                table._banner.__wrapped__(color)
        table._seat.__wrapped__(0, True)
        for over in (False, True):
            art._strip.__wrapped__(True, over)
        every = catalogue().values()
        for card in (
            max(every, key=lambda card: len(card.name)),
            max(every, key=lambda card: len(rules_text(card, reminders=True) + card.flavour)),
            next(card for card in every if card.inspiration),
        ):
            art._draw_card(card)
        curve_picture(next(iter(starters().values())).cards).draw()
    assert overflowing == []


@pytest.mark.slow
def test_no_glyph_is_missing(code):
    drawn = {k: p for k, p in pseudo.every_phrase().items() if any(fnmatch(k, d) for d in DRAWN)}
    text = "".join(
        "".join([p.fullest] if code == "en" else translation(code).forms(key, p.english))
        for key, p in drawn.items()
    )
    # A tournament's other phrases are text, and may hold emoji.
    letters = set(re.sub("[\n⚠\ufe0f\U0001f300-\U0001faff]", "", text))
    missing = bytes(font(12).getmask("\U0010ffff"))
    assert [letter for letter in letters if bytes(font(12).getmask(letter)) == missing] == []


def test_a_picture_is_named_and_drawn_in_the_language_that_made_it(made_up):
    card = catalogue()["lumberjack"]
    english, other = art.card_picture(card), in_language(pseudo.CYRILLIC, art.card_picture, card)
    assert english.name != other.name
    assert english.draw() != other.draw()
    assert cards.face("swap", "swap") != in_language(pseudo.CYRILLIC, cards.face, "swap", "swap")
