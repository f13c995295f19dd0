"""SWAP!'s house rules, a position at a time."""

import pytest

from bot.engine import Setup
from bot.games.shedding.rules.swap import SWAP
from bot.wording import Refusal
from tests.support.shedding import Scene


def test_the_defaults_are_the_printed_game():
    assert SWAP.full_rules({}) == {
        "hand_size": "10",
        "wild_switch": "false",
        "swap_seats": "false",
        "false_slap": "off",
        "slap": "reaction",
        "handicap": "false",
    }


@pytest.mark.parametrize(
    ("rules", "words"), [({"jokers": "2"}, "no house rule"), ({"hand_size": "8"}, "10, 7 or 5")]
)
def test_an_unknown_rule_or_value_is_refused(rules, words):
    with pytest.raises(Refusal) as caught:
        SWAP.start(Setup(3, "seed", rules))
    assert words in str(caught.value)


@pytest.mark.parametrize("size", [10, 7, 5])
def test_hand_size(size):
    hands = Scene.dealt(SWAP, 3, "deal", hand_size=str(size)).state.hands
    assert [len(hand) for hand in hands] == [size] * 3


def test_a_lobby_suggests_wild_switch_for_two_and_smaller_hands_from_seven():
    suggested = [SWAP.suggestions(players) for players in (2, 3, 6, 7, 10)]
    assert suggested == [{"wild_switch": "true"}, {}, {}, {"hand_size": "7"}, {"hand_size": "7"}]


@pytest.mark.parametrize("mode", ["button", "luck"])
def test_the_slap_mode_is_the_tables_business_and_changes_no_rule(mode):
    assert Scene.dealt(SWAP, 3, "deal", slap=mode).state == Scene.dealt(SWAP, 3, "deal").state


def test_a_wild_switch_plays_on_any_colour_and_must_change_the_one_in_force():
    scene = Scene(SWAP, "blue-switch blue-slap", "red", top="red", wild_switch="true")
    assert scene.moves == {"play blue-switch"}
    scene.do("play blue-switch")
    assert scene.moves == {"color blue", "color green", "color purple", "undo"}


def test_a_drawn_wild_switch_must_be_played():
    scene = Scene(SWAP, "blue", "red", top="red", draw="green-switch", wild_switch="true")
    assert scene.do("draw", "color blue").top == "green-switch"


def trading_seats(target):
    hands = "swap red red", "red blue", "red green", "red purple"
    scene = Scene(SWAP, *hands, top="red", swap_seats="true")
    return scene.do("play swap", f"target {target}", "color red")


def test_players_trade_seats_and_the_hands_stay_on_them():
    scene = trading_seats(2)
    assert scene.state.seating == (2, 1, 0, 3)
    by_seat = [scene.hands[player] for player in scene.state.seating]
    assert by_seat == ["red red", "blue red", "green red", "purple red"]


def test_the_turn_passes_left_of_the_seat_that_the_swap_was_played_from():
    scene = trading_seats(2)
    assert [scene.active, *(scene.do("play red").active for _ in range(3))] == [1, 0, 3, 2]


def test_the_turn_skips_that_seat_if_the_swaps_player_now_sits_there():
    scene = trading_seats(1)
    assert (scene.state.seating, scene.active) == ((1, 0, 2, 3), 2)


def test_two_who_trade_seats_still_take_turns():
    scene = Scene(SWAP, "swap red", "blue", top="red", swap_seats="true")
    assert scene.do("play swap", "color red").active == 1


def test_a_win_belongs_to_the_player_not_the_seat():
    scene = Scene(SWAP, "swap red red", "red red", "red", top="red", swap_seats="true")
    scene.do("play swap", "target 2", "color red", "play red", "play red")
    assert (scene.winners, scene.state.seating[2]) == ((0,), 0)


def test_a_super_swap_follows_the_new_seats():
    hands = "swap blue", "red-super green", "purple", "red"
    scene = Scene(SWAP, *hands, top="red", swap_seats="true")
    scene.do("play swap", "target 2", "color red", "play red-super", "direction left")
    assert [scene.hands[player] for player in (2, 1, 0, 3)] == ["red", "blue", "green", "purple"]


def slappable(penalty, first="red red red", draw="purple purple"):
    return Scene(
        SWAP, first, "red red red", "red red red", top="red", draw=draw, false_slap=penalty
    )


def test_a_false_slap_is_free_by_default():
    assert not slappable("off").false_slap(1)


def test_a_false_slap_draws_a_card_after_the_players_next_turn():
    scene = slappable("draw")
    assert scene.false_slap(1)
    assert scene.do("play red").hands[1] == "red red red"
    assert scene.do("play red").hands[1] == "purple red red"
    assert scene.do("play red", "play red", "play red").hands[1] == "purple red"


def test_a_false_slap_never_buys_a_playable_card():
    scene = slappable("draw", first="blue", draw="green red")
    scene.false_slap(0)
    assert (scene.do("draw").hands[0], scene.active) == ("blue green red", 1)


def test_a_card_owed_does_not_undo_a_win():
    scene = slappable("draw", first="red")
    scene.false_slap(0)
    assert (scene.do("play red").winners, scene.hands[0]) == ((0,), "")


def test_a_false_slap_skips_one_turn():
    scene = slappable("skip")
    scene.false_slap(1)
    assert [scene.do("play red").active for _ in range(3)] == [2, 0, 1]


def test_play_goes_on_when_everyone_owes_a_turn():
    scene = slappable("skip")
    assert all(scene.false_slap(player) for player in range(3))
    assert (scene.do("play red").active, scene.state.owing) == (1, ())


def test_false_slaps_fill_a_pot_that_the_winner_takes():
    scene = slappable("pot", first="red")
    scene.false_slap(1)
    scene.false_slap(2)
    assert scene.do("play red").seen(None, "win") == {"pot": 2}


@pytest.mark.parametrize("penalty", ["draw", "skip", "pot"])
def test_a_player_owes_one_penalty_at_a_time(penalty):
    scene = slappable(penalty)
    assert [scene.false_slap(1), scene.false_slap(1)] == [True, False]
    assert scene.do("play red", "play red").false_slap(1)


def test_slaps_are_ignored_while_a_slap_is_on_top():
    scene = slappable("draw", first="red-slap red red").do("play red-slap")
    assert not scene.false_slap(0)
    assert not scene.race(1).false_slap(1)
    assert scene.do("play red").false_slap(1)


def test_slaps_are_ignored_while_a_choice_is_owed():
    scene = slappable("draw", first="swap red")
    assert not scene.do("play swap").false_slap(1)
    assert not scene.do("target 1").false_slap(1)
    assert scene.do("color red").false_slap(1)


@pytest.mark.parametrize(("players", "mode"), [(2, "reaction"), (4, "luck")])
def test_false_slaps_are_not_offered_without_races(players, mode):
    with pytest.raises(Refusal, match="three or more players and real races"):
        SWAP.start(Setup(players, "seed", {"false_slap": "draw", "slap": mode}))
