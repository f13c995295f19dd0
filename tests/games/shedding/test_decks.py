"""The shipped decks are the printed ones, and a faulty deck file is refused."""

from collections import Counter

import pytest
from pydantic import ValidationError

from bot.games.shedding.rules import load_deck
from bot.games.shedding.rules.deck import DeckFile

RED = {"name": "red", "color": "red", "effect": "plain", "copies": 2}
SWAP = {"name": "swap", "effect": "swap"}
SOUND = {"colors": ["red", "blue"], "total": 3, "kinds": [RED, SWAP]}


def test_swap_has_its_104_cards():
    deck = load_deck("swap")
    sorts = [
        ("", "plain", 12),
        ("-slap", "slap", 4),
        ("-switch", "change", 4),
        ("-super", "super", 2),
    ]
    expected = {("swap", None, "swap"): 16}
    for color in ("red", "blue", "green", "purple"):
        expected |= {(color + suffix, color, effect): copies for suffix, effect, copies in sorts}
    assert Counter((card, *deck.kind_of[card][1:]) for card in deck.cards) == expected


def test_switched_up_gives_each_standard_card_its_colour_and_effect():
    deck = load_deck("switchedup")
    expected = {}
    for suit, color in {"H": "red", "D": "red", "S": "black", "C": "black"}.items():
        for ranks, meaning in {
            "3 4": (color, "change"),
            "5 6 7": (color, "plain"),
            "8 9": (f"{color}-royal", "change"),
            "10 J Q": (f"{color}-royal", "plain"),
            "K A": (None, "swap"),
            "2": (None, "swap2"),
        }.items():
            expected |= {rank + suit: meaning for rank in ranks.split()}
    assert len(deck.cards) == 52
    assert {card: deck.kind_of[card][1:] for card in deck.cards} == expected


def test_a_sound_file_is_read():
    kinds = DeckFile.model_validate(SOUND).kinds
    assert [kind.all_cards for kind in kinds] == [("red", "red"), ("swap",)]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"total": 4}, "lists 3 cards, not 4"),
        ({"colours": []}, "Extra inputs"),
        ({"colors": ["red"]}, "two or more colours"),
        ({"colors": ["red", "blue", "red"]}, "each listed once"),
        ({"kinds": [RED | {"color": "pink"}, SWAP]}, "red cannot have the colour pink"),
        ({"kinds": [RED | {"color": None}, SWAP]}, "red cannot have the colour None"),
        ({"kinds": [RED, SWAP | {"color": "red"}]}, "swap cannot have the colour red"),
        ({"kinds": [RED, SWAP | {"effect": "skip"}]}, "kinds.1.effect"),
        ({"kinds": [RED | {"copies": 0}, SWAP]}, "greater than 0"),
        ({"kinds": [RED, SWAP | {"cards": ["red"]}]}, "under two kinds"),
        ({"kinds": [RED, SWAP | {"name": "red", "cards": ["K"]}]}, "the same name"),
        ({"kinds": [RED, SWAP | {"name": "big swap"}]}, "kinds.1.name"),
    ],
)
def test_a_faulty_file_is_refused(fault, words):
    with pytest.raises(ValidationError, match=words):
        DeckFile.model_validate(SOUND | fault)
