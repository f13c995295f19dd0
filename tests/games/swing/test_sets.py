"""Card sets: a released one never changes, and a later one harms no game or deck."""

from collections import Counter
from random import Random

import pytest

from bot.engine import Setup
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.rules import (
    SWING,
    catalogue,
    check_deck,
    decklist,
    pool,
    repair,
    sets,
    starters,
)
from tests.games.swing.positions import played_out, playthrough
from tests.support.card_sets import dearer_locksmith, later_set

RELEASED = {1: "49aec28dfa949439", 2: "ff8f1277591b1fbd"}
OLD = {"hot-tub": 68, "locksmith": 4, "silk-robe": 2, "swoon": 3, "weak-at-the-knees": 3}


def test_every_shipped_set_is_as_it_was_released():
    assert {number: each.checksum for number, each in sets.card_sets().items()} == RELEASED


@pytest.mark.parametrize("file", ["guests", "starters"])
def test_an_edited_set_does_not_load(tmp_path, file):
    with later_set(tmp_path) as root:
        path = root / "1" / f"{file}.toml"
        path.write_text(path.read_text("utf-8").replace(" = 2", " = 3", 1), "utf-8")
        with pytest.raises(ValueError, match="set 1 is released"):
            catalogue()


def test_comments_and_line_endings_are_no_edit(tmp_path):
    with later_set(tmp_path) as root:
        path = root / "1" / "guests.toml"
        path.write_text("# A note\n" + path.read_text("utf-8"), "utf-8", newline="\r\n")
        assert len(pool(1)) == 95


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"guests": '[locksmith]\nname="L"\ncost=1\nendurance=1\nflavour="x"'}, "called locksmith"),
        ({"guests": '[new]\nname="Swoon"\ncost=1\nendurance=1\nflavour="x"'}, "called swoon"),
        ({"set": 'retires = { swoon = "nonesuch" }'}, "cannot be retired"),
        ({"set": 'retires = { swoon = "lip-bite" }'}, "not a legal deck"),
    ],
)
def test_a_set_that_makes_no_sense_does_not_load(tmp_path, files, fault):
    with later_set(tmp_path, **files), pytest.raises(ValueError, match=fault):
        starters()


def test_a_game_keeps_its_set_and_a_new_game_gets_the_newest(tmp_path):
    decks = [starters()["dressy"].ids] * 2
    states = [state for state, *_ in playthrough([COMPUTERS["normal"]] * 2, "kept", decks=decks)]
    before = [(SWING.view(state, 0), SWING.legal_moves(state, 0)) for state in states]
    with dearer_locksmith(tmp_path):
        loaded = [SWING.load(SWING.dump(state)) for state in states]
        assert [(SWING.view(s, 0), SWING.legal_moves(s, 0)) for s in loaded] == before
        assert catalogue()["locksmith"].cost == 2
        newer, _ = played_out([COMPUTERS["normal"]] * 2, "new")
        assert newer.rules.card_set == states[0].rules.card_set + 1
    with pytest.raises(ValueError, match="card set"):
        SWING.load(SWING.dump(newer))


def test_a_game_saved_before_there_were_sets_has_the_first():
    state, _ = SWING.start(Setup(2, "old", {"card_set": "1"}))
    saved = SWING.dump(state).replace('["monogamous",false,1]', '["monogamous",false]')
    assert saved != SWING.dump(state)
    assert SWING.load(saved) == state


def test_a_repair_uses_stand_ins_and_keeps_within_the_limits(tmp_path):
    assert repair(OLD) is None
    with dearer_locksmith(tmp_path):
        mended = repair(OLD)
        assert mended.removed == {"locksmith": 4, "swoon": 3}
        assert (mended.cards["locksmith-2"], mended.cards["weak-at-the-knees"]) == (4, 4)
        (other,) = mended.added.keys() - {"locksmith-2", "weak-at-the-knees"}
        assert (pool()[other].type, mended.added[other]) == ("move", 2)
        assert decklist.read("4 Locksmith").cards == {"locksmith-2": 4}


@pytest.mark.parametrize("seed", range(20))
def test_any_deck_is_repaired_to_a_legal_one(seed):
    random = Random(seed)
    cards = random.sample([*pool(), "nonesuch"], random.randrange(30))
    deck = {card: random.randrange(9) for card in cards}
    mended = repair(deck)
    assert not check_deck(mended.cards)
    assert Counter(deck) - Counter(mended.removed) + Counter(mended.added) == mended.cards
    assert repair(dict(reversed(deck.items()))) == mended
