from collections import Counter
from random import Random

import pytest

from bot.engine import Setup, seen_by
from bot.games.swing.rules import DONE, REDRAW, SWING, starters
from bot.games.swing.rules.opening import first_top
from bot.wording import Refusal
from tests.games.swing.positions import MODES
from tests.support.events import facts_of
from tests.support.swing import all_cards


def start(mode="monogamous", players=2, seed="s", decks=()):
    return SWING.start(Setup(players, seed, {"mode": mode}, decks=decks))


@pytest.mark.parametrize(
    ("mode", "sizes"), [("monogamous", [2]), ("triad", [3]), ("couples", [4]), ("orgy", [4, 5, 6])]
)
def test_each_mode_has_its_sizes(mode, sizes):
    assert list(SWING.seats({"mode": mode})) == sizes
    with pytest.raises(Refusal, match="players"):
        start(mode, sizes[-1] + 1)


def test_the_first_guest_with_most_prowess_makes_the_first_top():
    decks = [["living-legend", "locksmith", "hot-tub"], ["night-owl", "fire-eater"]]
    top, event = first_top(decks, Random(0))
    assert top == event.player == 1
    assert facts_of(event.seen_by(None)) == {
        "rounds": [[[0, "locksmith"], [1, "fire-eater"]]],
        "revealed": [["hot-tub", "locksmith"], ["fire-eater"]],
        "by_luck": False,
    }


def test_only_those_tied_go_on_revealing():
    decks = [["night-owl", "locksmith"], ["living-legend", "night-owl"], ["locksmith"] * 2]
    top, event = first_top(decks, Random(0))
    assert top == 2
    assert facts_of(event)["rounds"][1] == [[0, "night-owl"], [2, "locksmith"]]


def test_a_tie_that_outlasts_a_library_is_settled_at_random():
    decks = [["locksmith"], ["living-legend", "locksmith"], ["night-owl"]]
    results = [first_top(decks, Random(seed)) for seed in range(20)]
    assert {top for top, _ in results} == {0, 1}
    assert all(facts_of(event)["by_luck"] for _, event in results)


def test_revealed_cards_are_shuffled_back_and_everyone_draws_seven():
    state, events = start(decks=[starters()["dressy"].ids] * 2)
    assert events[0].kind == "first_top"
    assert SWING.turn(state) == (0, events[0].player)
    assert SWING.view(state, None).hand_counts == (7, 7)
    assert all_cards(state) == [Counter(starters()["dressy"].cards)] * 2


def test_those_without_a_deck_get_different_starters_and_are_told_privately():
    state, events = start("orgy", 4)
    keys = [facts_of(seen_by(events, player)[1 + player])["starter"] for player in range(4)]
    assert len(set(keys)) == 4
    assert all_cards(state) == [Counter(starters()[key].cards) for key in keys]
    assert all(facts_of(event) == {"count": 7} for event in seen_by(events, None)[1:])


def test_an_illegal_deck_is_refused_with_its_faults():
    with pytest.raises(Refusal) as refusal:
        start(decks=[(), starters()["dressy"].ids[1:]])
    assert "seat 2" in str(refusal.value)
    assert "79 cards" in str(refusal.value)


def test_everyone_may_redraw_once_at_the_same_time_on_the_usual_timer():
    state, _ = start()
    assert SWING.waiting_on(state) == (0, 1)
    assert SWING.time_limit(state) is None
    after, events = SWING.apply(state, 1, REDRAW)
    assert len(after.hands[1]) == 7
    assert after.hands[1] != state.hands[1]
    assert all_cards(after) == all_cards(state)
    assert SWING.waiting_on(after) == (0,)
    assert SWING.question(after) == SWING.question(state)
    assert facts_of(seen_by(events, 0)[0]) == {}


@pytest.mark.parametrize(
    ("card_set", "mode", "extra"),
    [
        *((1, mode, range(players)) for mode, players in MODES if mode != "couples"),
        (1, "couples", [0, 1, 1, 1]),
        (2, "monogamous", [0, 1]),
        (2, "couples", [0, 1, 1, 1]),
        (2, "triad", [1, 3, 6]),
        (2, "orgy", [0, 1, 3, 6]),
        (2, "orgy", [0, 1, 2, 4, 6]),
        (2, "orgy", [0, 1, 2, 4, 5, 7]),
    ],
)
def test_those_who_play_later_draw_extra_cards_as_their_set_rules(card_set, mode, extra):
    players = len(extra)
    state, _ = SWING.start(Setup(players, "s", {"mode": mode, "card_set": str(card_set)}))
    first = state.top
    for player in range(players):
        state, _ = SWING.apply(SWING.load(SWING.dump(state)), player, DONE)
    assert SWING.turn(state) == (1, first)
    sizes = [len(state.hands[(first + place) % players]) for place in range(players)]
    # The first Top has also had the first turn's draw.
    assert sizes == [7 + cards + (place == 0) for place, cards in enumerate(extra)]
