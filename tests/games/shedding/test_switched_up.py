"""Switched Up!'s rules and rulings, a position at a time."""

import pytest

from bot.engine import Setup
from bot.games.shedding.rules.switched_up import SWITCHED_UP as GAME
from bot.wording import Refusal
from tests.support.shedding import Scene

KINDS = GAME.deck.kinds
COLORS = {"color red", "color black", "color red-royal", "color black-royal"}
SWITCHES = ["KH", "AS", "2D"]


def play(card):
    return f"play {GAME.deck.kind_of[card].name}"


@pytest.mark.parametrize(("rules", "size"), [({}, 10), *(({"hand_size": n}, int(n)) for n in "75")])
def test_each_is_dealt_a_hand_and_one_card_is_turned_up(rules, size):
    state = Scene.dealt(GAME, 2, "deal", **rules).state
    assert [len(hand) for hand in state.hands] == [size, size]
    assert (len(state.discard), len(state.draw)) == (1, 51 - 2 * size)


@pytest.mark.parametrize("players", [1, 3])
def test_exactly_two_play(players):
    with pytest.raises(Refusal, match="exactly 2 players"):
        GAME.start(Setup(players, "seed"))


def test_the_first_dealer_is_random():
    assert {Scene.dealt(GAME, 2, seed).events[0].player for seed in range(20)} == {0, 1}


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.color])
def test_a_first_card_counts_only_as_its_colour_and_the_other_player_begins(kind):
    scene = Scene.turning_up(GAME, 2, kind)
    assert (scene.active, scene.state.phase, scene.state.color) == (1, "play", KINDS[kind].color)


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if not kind.color])
def test_on_a_first_switch_the_dealer_names_the_colour_and_nothing_else_happens(kind):
    scene = Scene.turning_up(GAME, 2, kind)
    dealt = scene.hands
    assert (scene.active, scene.moves) == (0, COLORS)
    scene.do("color black")
    assert (scene.active, scene.state.color, scene.hands) == (1, "black", dealt)


def test_the_colour_in_force_or_any_switch_can_be_played():
    scene = Scene(GAME, "6D 3H KS 2C 6S JH", "7C", top="5H")
    assert scene.moves == {play("6D"), play("3H"), play("KS"), play("2C")}


def test_rank_and_suit_never_match():
    assert Scene(GAME, "5S QH", "7C", top="5H").moves == {"draw"}


def test_a_change_card_plays_only_on_its_own_colour():
    assert Scene(GAME, "3S 8H 9C", "7C", top="3H").moves == {"draw"}


def test_a_change_card_names_one_of_the_other_three():
    scene = Scene(GAME, "8H 5H", "QH 7C", top="JD").do(play("8H"))
    assert scene.moves == COLORS - {"color red-royal"} | {"undo"}
    assert scene.do("color black").moves == {play("7C")}


@pytest.mark.parametrize("card", ["6H", *SWITCHES])
def test_a_player_who_can_play_must(card):
    with pytest.raises(Refusal, match="must play"):
        Scene(GAME, f"{card} 5S", "7C", top="5H", draw="7H").do("draw")


@pytest.mark.parametrize("card", ["KH", "AS"])
def test_a_switch_exchanges_hands_and_then_any_colour_is_named(card):
    scene = Scene(GAME, f"{card} 5S 6S", "7C", top="5H", draw="QH").do(play(card))
    assert (scene.hands, scene.active, scene.moves) == (["7C", "5S 6S"], 0, COLORS)
    assert (scene.do("color red").state.color, scene.active) == ("red", 1)


def test_a_two_exchanges_hands_and_then_the_opponent_draws_two_unseen():
    scene = Scene(GAME, "2D 5S", "7C", top="JC", draw="6H 7H QH").do(play("2D"))
    assert (scene.hands, scene.moves) == (["7C", "5S 6H 7H"], COLORS)
    assert "card" not in scene.seen(0, "draw")
    assert scene.do("color red").active == 1


def test_the_stock_is_refilled_between_the_two_cards():
    scene = Scene(GAME, "2D 5S", "7C", top="5H", draw="6H").do(play("2D"))
    assert (scene.hands[1], scene.state.discard) == ("5H 5S 6H", ("2D",))


def test_the_opponent_draws_what_there_is():
    scene = Scene(GAME, "2D 5S", "7C", top="5H").do(play("2D"))
    assert (scene.hands[1], scene.moves) == ("5H 5S", COLORS)


def test_with_nothing_to_draw_the_player_passes():
    scene = Scene(GAME, "5S", "KC", top="5H").do("draw")
    assert (scene.hands[0], scene.active) == ("5S", 1)


def test_an_unplayable_drawn_card_is_kept():
    scene = Scene(GAME, "5S", "7C", top="5H", draw="QH").do("draw")
    assert (scene.hands[0], scene.active) == ("5S QH", 1)


@pytest.mark.parametrize("card", ["6H", "3D", *SWITCHES])
def test_a_playable_drawn_card_may_be_kept(card):
    scene = Scene(GAME, "5S", "7C", top="5H", draw=card).do("draw")
    assert scene.moves == {play(card), "keep"}
    scene.do("keep")
    assert (set(scene.state.hands[0]), scene.active) == ({"5S", card}, 1)


def test_a_playable_drawn_card_may_be_played():
    scene = Scene(GAME, "5S", "7C", top="5H", draw="6H").do("draw", play("6H"))
    assert (scene.hands[0], scene.top, scene.active) == ("5S", "6H", 1)


def test_keeping_a_card_looks_like_drawing_an_unplayable_one():
    kept = Scene(GAME, "5S", "7C", top="5H", draw="KH").do("draw", "keep")
    stuck = Scene(GAME, "5S", "7C", top="5H", draw="QH").do("draw")
    assert kept.sight() == stuck.sight()


def test_taking_back_a_drawn_change_card_offers_keep_again():
    scene = Scene(GAME, "5S", "7C", top="5H", draw="3D").do("draw", play("3D"), "undo")
    assert scene.moves == {play("3D"), "keep"}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_last_card_wins_and_has_no_effect(kind):
    card, *_, other = (card for card in GAME.deck.cards if GAME.deck.kind_of[card] == kind)
    scene = Scene(GAME, card, other, top="6H", color=kind.color, draw="6S 6C").do(play(card))
    assert (scene.winners, scene.hands) == ((0,), ["", other])
    assert [event.kind for event in scene.events] == ["play", "win"]
