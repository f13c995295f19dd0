"""SWAP!'s rules and rulings, a position at a time."""

from collections import Counter

import pytest

from bot.engine import Move, Setup
from bot.games.shedding.rules.swap import SWAP
from bot.wording import Refusal
from tests.support.shedding import Scene

COLORS = {"color red", "color blue", "color green", "color purple"}
COLORED = [name for name, kind in SWAP.deck.kinds.items() if kind.color]


def refusal(scene, move, player=0):
    with pytest.raises(Refusal) as caught:
        SWAP.apply(scene.state, player, Move.parse(move))
    return str(caught.value)


@pytest.mark.parametrize("players", range(2, 11))
def test_everyone_is_dealt_ten_and_one_card_is_turned_up(players):
    state = Scene.dealt(SWAP, players, "deal").state
    assert [len(hand) for hand in state.hands] == [10] * players
    assert (len(state.discard), len(state.draw)) == (1, 103 - 10 * players)


@pytest.mark.parametrize("players", [1, 11])
def test_two_to_ten_may_play(players):
    with pytest.raises(Refusal, match="2 to 10 players"):
        SWAP.start(Setup(players, "seed"))


def test_the_first_dealer_is_random():
    assert {Scene.dealt(SWAP, 4, seed).events[0].player for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize("kind", COLORED)
def test_a_first_card_counts_only_as_its_colour(kind):
    scene = Scene.turning_up(SWAP, 3, kind)
    assert (scene.active, scene.state.phase, scene.state.color) == (1, "play", kind.split("-")[0])
    assert [event.kind for event in scene.events] == ["deal"]


def test_on_a_first_swap_the_dealer_names_the_colour_and_nothing_is_swapped():
    scene = Scene.turning_up(SWAP, 3, "swap")
    dealt = scene.hands
    assert (scene.active, scene.moves) == (0, COLORS)
    scene.do("color green")
    assert (scene.state.color, scene.hands) == ("green", dealt)
    assert SWAP.turn(scene.state) == (1, 1)


def test_play_goes_left():
    scene = Scene(SWAP, "red red", "red red", "red red", top="red")
    assert [scene.do("play red").active for _ in range(3)] == [1, 2, 0]


def test_only_the_colour_in_force_or_a_swap_can_be_played():
    scene = Scene(SWAP, "red red red-slap red-super blue swap", "blue", top="red")
    assert scene.moves == {"play red", "play red-slap", "play red-super", "play swap"}


@pytest.mark.parametrize("symbol", ["slap", "switch", "super"])
def test_symbols_never_match(symbol):
    assert Scene(SWAP, f"blue-{symbol} green", "blue", top=f"red-{symbol}").moves == {"draw"}


def test_a_player_who_can_play_must_even_if_it_is_a_swap():
    scene = Scene(SWAP, "swap blue", "blue", top="red", draw="red")
    assert scene.moves == {"play swap"}
    assert "must play" in refusal(scene, "draw")
    assert SWAP.forced_move(scene.state, 0) is None


def test_a_refusal_says_why():
    scene = Scene(SWAP, "red red-switch blue", "red", top="red")
    assert "Play a Red card" in refusal(scene, "play blue")
    assert "don't hold" in refusal(scene, "play red-slap")
    assert "isn't your turn" in refusal(scene, "play red", player=1)
    assert "different colour" in refusal(scene.do("play red-switch"), "play red")


def test_an_unplayable_card_comes_from_the_draw_pile_and_is_kept_unseen():
    scene = Scene(SWAP, "blue", "blue", top="red", under="red", draw="green purple")
    assert SWAP.forced_move(scene.state, 0) == Move("draw")
    scene.do("draw")
    assert (scene.hands[0], scene.state.draw, scene.active) == ("blue green", ("purple",), 1)
    assert scene.seen(0, "draw")["card"] == "green"
    assert "card" not in scene.seen(1, "draw")


def test_a_playable_drawn_card_is_played_at_once():
    scene = Scene(SWAP, "blue", "blue", top="red-slap", draw="red").do("draw")
    assert (scene.hands[0], scene.top, scene.active) == ("blue", "red", 1)


@pytest.mark.parametrize(
    ("card", "choices"),
    [
        ("swap", {"target 1", "target 2"}),
        ("red-super", {"direction left", "direction right"}),
        ("red-switch", COLORS - {"color red"}),
    ],
)
def test_a_drawn_card_has_its_effect_and_cannot_be_taken_back(card, choices):
    scene = Scene(SWAP, "blue", "green", "purple", top="red", draw=card).do("draw")
    assert scene.moves == choices


def test_a_drawn_slap_starts_a_race():
    scene = Scene(SWAP, "blue blue", "green", "purple", top="red", draw="red-slap").do("draw")
    assert SWAP.racers(scene.state) == (1, 2)


def test_an_empty_draw_pile_is_refilled_from_all_discards_but_the_top():
    scene = Scene(SWAP, "blue", "blue", top="red", under="green green green").do("draw")
    assert scene.hands[0] == "blue green"
    assert (scene.state.draw, scene.state.discard) == (("green", "green"), ("red",))


def test_a_refilled_pile_is_shuffled():
    under = "blue green purple"
    scenes = (Scene(SWAP, "blue", "blue", top="red", under=under, seed=str(n)) for n in range(30))
    assert {scene.do("draw").seen(0, "draw")["card"] for scene in scenes} == set(under.split())


def test_with_nothing_to_draw_the_player_passes():
    scene = Scene(SWAP, "blue", "swap", top="red").do("draw")
    assert (scene.hands[0], scene.active) == ("blue", 1)


def test_a_swap_exchanges_hands_and_then_any_colour_is_named():
    scene = Scene(SWAP, "swap blue blue", "green", "purple", top="red").do("play swap")
    assert scene.moves == {"target 1", "target 2", "undo"}
    scene.do("target 2")
    assert scene.hands == ["purple", "green", "blue blue"]
    assert (scene.sight().view.hand, scene.moves) == (("purple",), COLORS)
    scene.do("color red")
    assert (scene.state.color, scene.active) == ("red", 1)


def test_only_those_who_swap_see_a_hand():
    scene = Scene(SWAP, "swap blue", "green", "purple", top="red").do("play swap", "target 2")
    seen = [scene.seen(player, "swap").get("hand") for player in (0, 1, 2, None)]
    assert seen == [["purple"], None, ["blue"], None]


def test_a_swap_may_follow_a_swap():
    scene = Scene(SWAP, "swap swap blue", "green", top="red").do("play swap", "color purple")
    assert (scene.active, scene.moves) == (1, {"play swap"})


@pytest.mark.parametrize("card", ["swap", "red-super", "red-switch"])
def test_a_card_stays_private_until_its_choice_is_made_and_can_be_taken_back(card):
    scene = Scene(SWAP, f"{card} red", "green", "purple", top="red")
    before = scene.state
    scene.do(f"play {card}")
    assert SWAP.view(scene.state, 1) == SWAP.view(before, 1)
    assert (scene.do("undo").state, scene.events) == (before, [])


@pytest.mark.parametrize(
    ("way", "hands"),
    [("left", ["purple", "blue", "green"]), ("right", ["green", "purple", "blue"])],
)
def test_a_super_swap_moves_every_hand_and_keeps_the_colour_and_the_order(way, hands):
    scene = Scene(SWAP, "red-super blue", "green", "purple", top="red")
    scene.do("play red-super", f"direction {way}")
    assert (scene.hands, scene.state.color, scene.active) == (hands, "red", 1)


def test_with_two_players_a_super_swap_asks_nothing():
    scene = Scene(SWAP, "red-super blue", "green", top="red").do("play red-super")
    assert (scene.hands, scene.active) == (["green", "blue"], 1)


def test_a_switch_names_a_different_colour_which_the_next_card_matches():
    scene = Scene(SWAP, "red-switch red", "red blue", top="red").do("play red-switch")
    assert scene.moves == COLORS - {"color red"} | {"undo"}
    assert scene.do("color blue").moves == {"play blue"}


def test_a_switch_must_match_the_colour_in_force():
    assert Scene(SWAP, "blue-switch", "red", top="red").moves == {"draw"}


def racing(seed="race"):
    hands = "red-slap blue purple", "green", "green", "green"
    return Scene(SWAP, *hands, top="red", seed=seed).do("play red-slap")


def loser(scene):
    (player,) = (player for player in (1, 2, 3) if len(scene.state.hands[player]) == 2)
    return player


def test_everyone_else_races_and_nobody_moves_meanwhile():
    scene = racing()
    assert SWAP.racers(scene.state) == (1, 2, 3)
    assert (SWAP.waiting_on(scene.state), scene.moves) == ((), set())


@pytest.mark.parametrize("order", [(3, 1, 2), (3, 1)])
def test_the_last_to_slap_takes_a_card_from_the_slaps_player(order):
    scene = racing().race(*order)
    assert (loser(scene), len(scene.state.hands[0]), scene.active) == (2, 1, 1)


def test_the_card_is_taken_at_random():
    assert {racing(str(seed)).race(1, 2).hands[0] for seed in range(20)} == {"blue", "purple"}


def test_only_those_two_see_the_card():
    scene = racing().race(1, 3)
    assert [player for player in (0, 1, 2, 3, None) if "card" in scene.seen(player, "take")] == [
        0,
        2,
    ]


def test_one_of_those_who_did_not_slap_loses_at_random():
    losers = Counter(loser(racing(str(seed)).race(2)) for seed in range(100))
    assert losers.keys() == {1, 3}
    assert min(losers.values()) > 30


@pytest.mark.parametrize("order", [(0, 1), (1, 1), (7,)])
def test_only_racers_finish_a_race_and_once_each(order):
    with pytest.raises(Refusal):
        racing().race(*order)


def test_a_slap_from_two_cards_wins_with_no_race_and_the_next_player_takes_the_other():
    scene = Scene(SWAP, "red-slap blue", "green", "purple", top="red").do("play red-slap")
    assert (scene.winners, scene.hands) == ((0,), ["", "blue green", "purple"])


def test_with_two_players_there_is_no_race():
    scene = Scene(SWAP, "red-slap blue blue", "green", top="red").do("play red-slap")
    assert (scene.hands, scene.active) == (["blue", "blue green"], 1)


@pytest.mark.parametrize("kind", SWAP.deck.kinds.values(), ids=SWAP.deck.kinds)
def test_a_last_card_wins_and_has_no_effect(kind):
    scene = Scene(SWAP, kind.name, "green", "purple", top=kind.color or "red")
    scene.do(f"play {kind.name}")
    assert (scene.winners, scene.hands) == ((0,), ["", "green", "purple"])
    assert [event.kind for event in scene.events] == ["play", "win"]
    assert "is over" in refusal(scene, "draw", player=1)


@pytest.mark.parametrize(
    "damage", [{"active": 5}, {"color": "pink"}, {"draw": ("pink",)}, {"seating": (0, 0)}]
)
def test_a_damaged_save_is_refused(damage):
    state = Scene.dealt(SWAP, 2, "save").state
    with pytest.raises(ValueError, match="the saved game"):
        SWAP.load(SWAP.dump(state._replace(**damage)))
