import pytest

from bot.engine import Move
from bot.games.swing.rules import DONE, SWING
from bot.wording import Refusal
from tests.games.swing.positions import Game, host
from tests.support.events import facts_of
from tests.support.swing import all_cards


def foreplay(*hosts, **options):
    return Game(*hosts, phase="foreplay", **options)


def test_the_example_on_the_rules_page():
    game = foreplay(
        host(hand="four-poster-bed rugged-plumber night-owl", inspiration=2),
        host("1/1", "raised-eyebrow", hand="peacock-feather", inspiration=1),
    )
    game.play(0, "place four-poster-bed; introduce rugged-plumber; done")
    assert game.room(0) == ["3/2"]
    game.play(1, "introduce peacock-feather; done")
    game.play(0, "seduce 10 1; done")
    game.play(1, "resist 11 10; use 21 10; done")
    assert sorted(game.state.seats[1].laundry) == ["locksmith", "raised-eyebrow"]
    assert game.meters == [0, 1]
    assert game.room(0) == ["3/1"]
    assert game.state.phase == "aftercare"
    game.play(0, "introduce night-owl; done")
    assert game.room(0) == ["3/1", "1/1"]
    assert SWING.turn(game.state) == (6, 1)


def test_the_top_phase_untags_everyones_cards_and_the_top_draws_one():
    game = foreplay(host("1/3", hand="night-owl", inspiration=1), host("1/3"), host())
    game.play(0, "introduce night-owl; done; seduce 10 1; done").play(1, "resist 11 10; done")
    assert SWING.turn(game.state) == (6, 1)
    assert not any(piece.tag for seat in game.state.seats for piece in seat.room)
    assert game.state.seats[0].left == 1
    assert game.view(None).hand_counts == (0, 1, 0)


@pytest.mark.parametrize(("held", "after"), [(2, 8), (8, 8), (9, 9)])
def test_with_refill_the_top_draws_up_to_eight(held, after):
    game = Game(host("1/1"), host(hand="hot-tub " * held), refill=True).play(0, "done")
    assert len(game.state.hands[1]) == after


def test_there_is_no_hand_limit():
    game = Game(host("1/1", hand="swoon " * 15), host(hand="swoon " * 15)).play(0, "done")
    assert game.view(None).hand_counts == (15, 16)


def test_an_empty_library_is_refilled_from_the_shuffled_laundry():
    laundry = ["hot-tub", "swoon", "locksmith", "silk-robe", "lip-bite", "old-flame"]
    game = Game(host("1/1"), host("1/1", library=(), laundry=laundry)).play(0, "done")
    refilled = [*game.state.libraries[1], *game.state.hands[1]]
    assert sorted(refilled) == sorted(laundry)
    assert refilled != laundry
    assert game.state.seats[1].laundry == ()


def test_with_no_library_and_no_laundry_nothing_is_drawn():
    game = Game(host("1/1"), host("1/1", library=())).play(0, "done")
    assert (game.state.top, game.state.hands[1], game.told("draw")) == (1, (), [])


def test_one_location_a_turn_and_inspiration_pools():
    game = foreplay(host(hand="hot-tub penthouse-suite night-owl night-owl locksmith"), host())
    assert game.moves(0) == {"place hot-tub", "place penthouse-suite", "done"}
    game.play(0, "place penthouse-suite; introduce night-owl")
    assert game.moves(0) == {"introduce night-owl", "done", "undo"}


def test_a_guest_may_seduce_in_the_turn_it_arrives():
    game = foreplay(host(hand="locksmith", inspiration=2), host())
    assert game.play(0, "introduce locksmith; done; seduce 10 1; done").meters == [0, 2]


def test_a_bottom_introduces_objects_moves_and_surprise_guests_with_their_own_locations():
    hand = "hot-tub locksmith night-owl lip-bite peacock-feather silk-robe swoon"
    game = foreplay(host("1/1", inspiration=9), host("1/1", hand=hand, inspiration=2))
    game.play(0, "done")
    assert game.moves(1) == {
        *(f"introduce {card}" for card in ("night-owl", "lip-bite", "peacock-feather")),
        "equip silk-robe 11",
        "done",
    }
    game.play(1, "introduce night-owl; done").play(0, "seduce 10 1; done")
    assert "resist 21 10" in game.moves(1)


def test_aftercare_spends_what_is_left_on_guests_and_objects_only():
    hand = "hot-tub locksmith night-owl lip-bite peacock-feather lumberjack"
    game = foreplay(host(hand=hand, inspiration=4), host())
    game.play(0, "introduce locksmith; done; done")
    assert game.state.phase == "aftercare"
    assert game.moves(0) == {"introduce night-owl", "introduce peacock-feather", "done"}


def test_a_phase_with_nothing_to_do_is_skipped():
    game = foreplay(host(hand="hot-tub"), host()).play(0, "place hot-tub; done")
    assert (game.state.top, game.state.phase) == (1, "foreplay")


def test_equipment_adds_to_a_guest_and_leaves_with_them():
    game = foreplay(host("1/1", "peacock-feather", hand="lace-fan", inspiration=1), host("2/5"))
    assert game.moves(0) == {"equip lace-fan 10", "done"}
    game.play(0, "equip lace-fan 10; done")
    assert game.room(0)[0] == "2/2"
    game.play(0, "seduce 10 1; done").play(1, "resist 11 10; done")
    assert game.meters == [0, 1], "the fan gave its #Tease"
    assert game.state.seats[0].laundry == ("locksmith", "lace-fan")


def test_at_six_guests_one_must_make_space():
    game = foreplay(host(*["1/1"] * 6, hand="lumberjack lip-bite", inspiration=5), host())
    cards = all_cards(game.state)
    replacements = {f"replace lumberjack {uid}0" for uid in range(1, 7)}
    assert game.moves(0) == {*replacements, "introduce lip-bite", "done"}
    game.play(0, "replace lumberjack 30; done")
    assert [piece.uid for piece in game.state.seats[0].room] == [10, 20, 40, 50, 60, 70]
    assert facts_of(game.told("laundry")[0])["why"] == "space"
    assert all_cards(game.state) == cards


def test_six_other_cards_are_capped_apart_from_guests_equipment_and_locations():
    hand = "cold-shower night-owl silk-robe hot-tub"
    game = foreplay(host("1/1", *["lip-bite"] * 6, hand=hand, inspiration=7), host())
    assert game.moves(0) == {
        *(f"replace cold-shower {uid}0" for uid in range(2, 8)),
        *("introduce night-owl", "equip silk-robe 10", "place hot-tub", "done"),
    }


def test_arrivals_draw_and_please_only_once_committed():
    game = foreplay(host(hand="love-poet singing-telegram", inspiration=4), host(), host())
    game.play(0, "introduce love-poet; introduce singing-telegram")
    assert (game.view(0).hand, game.meters) == ((), [0, 0, 0])
    assert game.view(0).preview.meters == (0, 1, 1)
    game.play(0, "done")
    assert (game.view(0).hand, game.meters) == (("hot-tub",), [0, 1, 1])


def test_a_location_can_let_opponents_draw_but_not_a_partner():
    game = foreplay(host("1/1", hand="masquerade-ball"), host(), host(), host(), mode="couples")
    assert game.play(0, "place masquerade-ball; done").view(None).hand_counts == (0, 1, 0, 1)


def test_planning_is_private_and_undo_takes_back_one_move():
    game = foreplay(host(hand="hot-tub love-poet", inspiration=1), host())
    start, theirs = game.state, game.view(1)
    placed = game.play(0, "place hot-tub").state
    game.play(0, "introduce love-poet")
    assert game.room(0) == []
    assert [piece.card for piece in game.view(0).seats[0].room] == ["love-poet"]
    assert (game.events, game.view(1)) == ([], theirs)
    assert SWING.question(game.state) == SWING.question(start)
    assert game.play(0, "undo").state == placed
    assert game.play(0, "undo").state == start


def answering(third_hand):
    answer = host(hand="night-owl", inspiration=1)
    return foreplay(host("1/1"), answer, host(hand=third_hand, inspiration=1)).play(0, "done")


def test_bottoms_answer_together_within_twenty_seconds_and_apply_going_left():
    game = answering("lip-bite")
    assert (SWING.waiting_on(game.state), SWING.time_limit(game.state)) == ((1, 2), 20)
    question, views, game.events = SWING.question(game.state), [game.view(0), game.view(1)], []
    game.play(2, "introduce lip-bite; done")
    assert ([game.view(0), game.view(1)], game.events) == (views, [])
    assert SWING.question(game.state) == question
    game.play(1, "introduce night-owl; done")
    assert [event.player for event in game.told("introduce")] == [1, 2]
    assert SWING.question(game.state) != question


def test_nobody_learns_who_was_asked():
    asked, unasked = answering("lip-bite"), answering("swoon")
    assert SWING.waiting_on(unasked.state) == (1,)
    assert all(asked.view(player) == unasked.view(player) for player in (0, 1, None))
    asked.play(1, "done").play(2, "done")
    assert asked.events == unasked.play(1, "done").events


def test_a_quiet_bottom_is_passed_in_foreplay_but_asked_when_seduced():
    game = answering("lip-bite")
    assert [SWING.may_skip(game.state, player) for player in range(3)] == [None, DONE, DONE]
    game.play(1, "introduce night-owl")
    assert SWING.may_skip(game.state, 1) is None
    game.play(1, "done").play(2, "done").play(0, "seduce 10 1; done")
    assert (SWING.waiting_on(game.state), SWING.may_skip(game.state, 1)) == ((1,), None)


@pytest.mark.parametrize(
    ("phase", "move", "words"),
    [
        ("foreplay", "introduce swoon", "costs 3 Inspiration, and you have 1 left"),
        ("foreplay", "introduce locksmith", "don't hold"),
        ("foreplay", "introduce", "can't do that"),
        ("foreplay", "seduce x y", "can't do that"),
        ("seduction", "introduce lip-bite", "already in the Room"),
        ("aftercare", "introduce lip-bite", "Guests and Objects only"),
    ],
)
def test_a_refusal_says_why(phase, move, words):
    game = Game(host("1/1", hand="swoon lip-bite", inspiration=1), host(), phase=phase)
    with pytest.raises(Refusal) as refusal:
        SWING.apply(game.state, 0, Move.parse(move))
    assert words in str(refusal.value)


def test_a_saved_game_keeps_its_plans():
    game = answering("lip-bite").play(2, "introduce lip-bite; done").play(1, "introduce night-owl")
    assert SWING.load(SWING.dump(game.state)) == game.state


@pytest.mark.parametrize(
    ("old", "new"),
    [("night-owl", "no-such-card"), ("triad", "couples"), ('"top":0', '"top":7'), ("{", "")],
)
def test_a_damaged_save_is_refused(old, new):
    with pytest.raises(ValueError, match=r"saved game|JSON"):
        SWING.load(SWING.dump(answering("lip-bite").state).replace(old, new))
