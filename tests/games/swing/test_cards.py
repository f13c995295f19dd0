from collections import Counter

import pytest
from pydantic import ValidationError

from bot.games.swing.computers import COMPUTERS
from bot.games.swing.rules import (
    CARD_TYPES,
    HASHTAGS,
    Card,
    catalogue,
    check_deck,
    hashtag_name,
    hashtag_text,
    pool,
    rules_text,
    starters,
)
from bot.games.swing.rules.filling import fill
from tests.games.swing.positions import played_out
from tests.support.events import facts_of

DRAW = {"do": "draw"}
BUFF = {"do": "buff", "prowess": 1}
DEBUFF = {"do": "debuff", "prowess": 1, "endurance": 2}
BOTH = {"do": "pleasure", "points": 2, "who": "both"}


def card(kind, **fields):
    return Card(**{"id": "new", "name": "New", "flavour": "x", "cost": 1, "type": kind, **fields})


def test_the_catalogue_has_150_cards_of_every_type_and_uses_every_hashtag():
    cards = catalogue().values()
    assert len(cards) >= 150
    assert {card.type for card in cards} == set(CARD_TYPES)
    assert {hashtag for card in cards for hashtag in card.hashtags} == set(HASHTAGS)


def test_every_cards_text_is_complete_and_fits_a_menu():
    for card in catalogue().values():
        assert 0 < len(rules_text(card)) <= 100, card.id
        for hashtag in card.hashtags:
            assert hashtag_name(hashtag) in rules_text(card)
            assert hashtag_text(hashtag) in rules_text(card, reminders=True)


@pytest.mark.parametrize(
    ("new", "text"),
    [
        (card("location", cost=0, inspiration=2), "Gives 2 Inspiration."),
        (card("guest", prowess=2, endurance=1, arrives=[DRAW]), "2P/1E. On arrival: draw a card."),
        (card("object", endurance=2), "0P/2E. Seduces, but can't resist."),
        (
            card("object", equips=True, endurance=2, hashtags=["tease"]),
            "Equip a Guest: +2E and #Tease.",
        ),
        (card("object", tagged=[BUFF]), "Tag each turn: Buff a card of yours +1P."),
        (
            card("move", tagged=[DEBUFF, BOTH]),
            "Tag once: Debuff an opponent's card −1P/−2E "
            "and give its Host and yourself 2 Pleasure each.",
        ),
    ],
)
def test_rules_text_comes_from_the_effects(new, text):
    assert rules_text(new) == text


@pytest.mark.parametrize(
    ("kind", "fields", "fault"),
    [
        ("location", {"cost": 0}, "gives inspiration"),
        ("location", {"inspiration": 1}, "is free"),
        ("guest", {"prowess": 1}, "needs endurance"),
        ("guest", {"endurance": 1, "tagged": [DRAW]}, "act when tagged"),
        ("guest", {"endurance": 1, "arrives": [BUFF]}, "arrival names nothing"),
        ("guest", {"endurance": 1, "hashtags": ["shy"]}, "hashtags"),
        ("guest", {"endurance": 1, "prowes": 1}, "prowes"),
        ("object", {}, "exactly one"),
        ("object", {"endurance": 1, "tagged": [DRAW]}, "exactly one"),
        ("object", {"equips": True}, "must give something"),
        ("object", {"endurance": 1, "hashtags": ["surprise"]}, "only a Guest"),
        ("move", {"tagged": [DRAW]}, "needs a buff or a debuff"),
        ("move", {"tagged": [BUFF, DEBUFF]}, "only one card"),
        ("move", {"tagged": [BUFF, BOTH]}, "names no opponent"),
        ("move", {"tagged": [{"do": "buff"}]}, "needs prowess or endurance"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(kind, fields, fault):
    with pytest.raises(ValidationError, match=fault):
        card(kind, **fields)


def deck(**cards):
    """A legal deck with these changes, made up to 80 with a basic Location."""
    cards = {"locksmith": 1, "silk_robe": 1, "swoon": 1, **cards}
    return {"hot-tub": 80 - sum(cards.values())} | {
        k.replace("_", "-"): n for k, n in cards.items()
    }


@pytest.mark.parametrize(
    ("cards", "kinds"),
    [
        (deck(locksmith=4, penthouse_suite=2, reading_nook=2, me_time=2, ceiling_mirror=2), []),
        (deck(locksmith=5), ["copies"]),
        (deck(penthouse_suite=3, reading_nook=2), ["locations"]),
        (deck(me_time=3, perfect_timing=2), ["self_pleasers"]),
        (deck(swoon=0), ["missing_type"]),
        (deck() | {"swoon": 2}, ["total"]),
        (deck(nonesuch=1), ["unknown"]),
        (
            {"me-time": 5, "four-poster-bed": 5},
            ["copies"] * 2 + ["locations", "self_pleasers"] + ["missing_type"] * 2 + ["total"],
        ),
    ],
)
def test_a_deck_check_gives_every_fault(cards, kinds):
    assert [fault.kind for fault in check_deck(cards)] == kinds


def test_a_fault_names_its_cards():
    (fault,) = check_deck(deck(me_time=3, perfect_timing=2))
    assert str(fault).startswith("5 cards that add to your own meter (Me Time and Perfect Timing)")


def test_there_are_eight_starters_and_no_two_share_half_their_cards():
    decks = [Counter(starter.cards) for starter in starters().values()]
    assert len(decks) >= 8
    assert all((a & b).total() < 40 for a in decks for b in decks if a is not b)
    assert all(key == starter.name.lower() for key, starter in starters().items())


def batches_of(cards):
    """Every card is in one, and each keeps within a deck's limits."""
    return [list(cards)[first::8] for first in range(8)]


def test_every_card_is_played_and_every_tag_effect_used_in_seeded_games():
    played, used = set(), set()
    decks = [Counter(fill(dict.fromkeys(few, 2))) for few in batches_of(pool())]
    for seed in range(80):
        dealt = [tuple(decks[(4 * seed + seat) % len(decks)].elements()) for seat in range(4)]
        _, events = played_out([COMPUTERS["normal"]] * 4, f"cards {seed}", "couples", dealt)
        played |= {facts_of(e)["card"] for e in events if e.kind in ("place", "introduce", "equip")}
        used |= {facts_of(e)["card"] for e in events if e.kind == "use"}
    assert played == set(catalogue())
    assert used == {card.id for card in catalogue().values() if card.tagged}
