import pytest

from bot.games.swing.rules import SWING
from tests.games.swing.positions import Game, host
from tests.support.events import facts_of


def duel(top, bottom, tags="seduce 10 1", answer="resist 11 10"):
    game = Game(host(*top), host(*bottom)).play(0, f"{tags}; done")
    return game.play(1, f"{answer}; done") if answer else game


def test_an_unresisted_seducer_gives_all_its_prowess():
    assert duel(["3/1"], [], answer=None).meters == [0, 3]


def test_resisting_is_optional():
    game = Game(host("3/1"), host("5/5")).play(0, "seduce 10 1; done").play(1, "done")
    assert (game.meters, game.room(0), game.room(1)) == ([0, 3], ["3/1"], ["5/5"])


@pytest.mark.parametrize(
    ("seducer", "resister", "left", "right", "meter"),
    [
        ("5/2", "2/2", [], [], 3),
        ("2/3", "1/4", ["2/2"], ["1/2"], 0),
        ("2/2", "1/2", ["2/1"], [], 0),
        ("1/1", "3/3", [], ["3/2"], 0),
    ],
)
def test_both_lose_endurance_at_once_for_good_and_the_rest_goes_on_the_meter(
    seducer, resister, left, right, meter
):
    game = duel([seducer], [resister])
    assert game.state.turn == 6
    assert (game.room(0), game.room(1), game.meters) == (left, right, [0, meter])
    assert len(game.state.seats[0].laundry + game.state.seats[1].laundry) == 2 - len(left + right)


def test_seducers_aim_at_different_hosts_and_only_those_seduced_answer():
    game = Game(host("1/1", "2/2"), host("1/1"), host("1/1"), host("1/1", "cold-shower"))
    game.play(0, "seduce 10 1; seduce 20 2; done")
    assert SWING.waiting_on(game.state) == (1, 2)
    assert game.moves(1) == {"resist 11 10", "done"}
    assert game.play(2, "done").play(1, "done").meters == [0, 1, 2, 0]


def test_all_aims_every_card_still_untagged():
    game = Game(host("1/1", "2/2", "peacock-feather", "lip-bite"), host(), host())
    assert game.play(0, "seduce 10 1; all 2; done").meters == [0, 1, 4]


def test_one_guest_resists_one_seducer():
    game = duel(["1/1", "1/1"], ["1/1", "1/1"], "all 1", None).play(1, "resist 11 10")
    assert game.moves(1) == {"resist 21 20", "done", "undo"}


def test_an_object_seduces_with_its_own_numbers_but_only_a_guest_blocks():
    assert duel(["chocolate-fountain"], ["1/1"]).room(0) == ["3/2"]
    assert duel(["2/2"], ["chocolate-fountain"], answer=None).meters == [0, 2]


def test_a_move_never_seduces_alone_and_waits_until_it_is_used_once():
    assert Game(host("lip-bite", "swoon"), host()).moves(0) == {"done"}
    assert duel(["1/1", "lip-bite"], [], answer=None).state.seats[0].laundry == ()
    game = duel(["1/1", "lip-bite"], [], "seduce 10 1; use 20 10", None)
    assert (game.meters, game.state.seats[0].laundry) == ([0, 5], ("lip-bite",))
    assert game.room(0) == ["1/1"], "the Buff ended with the turn"


def test_an_object_weakens_a_seducer_and_stays():
    game = duel(["3/1"], ["ice-bucket"], answer="use 11 10")
    assert (game.meters, game.state.seats[1].laundry) == ([0, 2], ())


def test_a_bottom_debuffs_only_seducers_and_buffs_only_resisters():
    game = duel(["3/3", "1/1"], ["1/1", "1/1", "lip-bite", "swoon"], answer=None)
    assert game.moves(1) == {"resist 11 10", "resist 21 10", "use 41 10", "done"}
    assert game.play(1, "resist 21 10").moves(1) == {"use 31 21", "use 41 10", "done", "undo"}


@pytest.mark.parametrize(("prowess", "left"), [(2, ["3/2"]), (4, ["3/1"]), (5, [])])
def test_damage_comes_off_a_buff_first(prowess, left):
    game = duel(["3/2", "knowing-wink"], [f"{prowess}/9"], "seduce 10 1; use 20 10")
    assert game.room(0) == left


def test_a_debuff_to_endurance_counts_with_damage_and_then_wears_off():
    answer = "resist 11 10; use 21 10"
    assert duel(["2/2"], ["1/5", "fit-of-giggles"], answer=answer).room(0) == []
    assert duel(["2/3"], ["1/5", "fit-of-giggles"], answer=answer).room(0) == ["2/2"]


def test_prowess_never_goes_below_zero():
    game = duel(["1/5"], ["1/2", "cold-shower"], answer="resist 11 10; use 21 10")
    assert (game.meters, game.room(1)) == ([0, 0], ["1/2"])


def test_a_seducer_debuffed_to_nothing_leaves_before_it_lands():
    game = duel(["5/1"], ["1/1", "fit-of-giggles"], answer="resist 11 10; use 21 10")
    assert (game.meters, game.room(0), game.room(1)) == ([0, 0], [], ["1/1"])


def test_a_resister_debuffed_to_nothing_leaves_its_seducer_unresisted():
    game = duel(["3/1", "fit-of-giggles"], ["4/1"], "seduce 10 1; use 20 11")
    assert (game.meters, game.room(0), game.room(1)) == ([0, 3], ["3/1"], [])


def test_a_debuff_alone_seduces_nobody():
    game = duel(["swoon"], ["3/3", "1/1"], "use 10 11", None)
    assert (game.state.turn, game.room(1)) == (6, ["1/1"])


def test_a_rally_buffs_every_card_of_its_host():
    game = duel(["1/1", "1/1", "slow-jams-mixtape"], [], "all 1; use 30", None)
    assert game.meters == [0, 4]


def test_tagged_cards_please_and_draw():
    game = duel(
        ["neck-kiss", "ceiling-mirror", "little-black-book"],
        ["3/3"],
        "use 10 11; use 20 1; use 30",
        None,
    )
    assert (game.meters, game.state.hands[0]) == ([1, 2], ("hot-tub",))


def test_tease_gives_a_point_when_resisted_and_no_extra_when_not():
    assert duel(["2/2 tease"], ["1/5"]).meters == [0, 1]
    assert duel(["2/2 tease"], [], answer=None).meters == [0, 2]


def test_smooth_cannot_be_debuffed():
    assert Game(host("swoon"), host("1/1 smooth", "1/1")).moves(0) == {"use 10 21", "done"}


def test_plus_one_needs_company_at_the_same_host():
    hosts = host("1/1 plus_one", "1/1"), host(), host()
    assert Game(*hosts).play(0, "all 1; done").meters == [0, 3, 0]
    assert Game(*hosts).play(0, "seduce 10 1; seduce 20 2; done").meters == [0, 1, 1]


def test_hard_to_get_is_a_buff_while_resisting_only():
    assert duel(["2/9"], ["1/2 hard_to_get"]).room(1) == ["1/1"]
    assert duel(["1/2 hard_to_get"], ["2/9"]).room(0) == []


def test_afterglow_draws_a_card_on_leaving():
    assert duel(["1/1 afterglow"], ["2/2"]).state.hands[0] == ("hot-tub",)


def test_partners_cannot_seduce_or_debuff_each_other_and_a_full_host_cannot_be_seduced():
    hosts = host("1/1", "swoon"), host("1/1", received={0: 24}), host("1/1"), host()
    assert Game(*hosts, mode="couples").moves(0) == {"seduce 10 3", "use 20 11", "done"}


def test_the_preview_follows_each_players_own_plan_and_comes_true():
    game = Game(host("4/2", "1/1"), host("2/1")).play(0, "all 1")
    assert (game.view(0).preview.meters, game.view(1).preview.meters) == ((0, 5), (0, 0))
    preview = game.play(0, "done").play(1, "resist 11 10").view(1).preview
    assert game.view(0).preview.meters == (0, 5)
    game.play(1, "done")
    assert list(preview.meters) == game.meters == [0, 4]
    assert [p.uid for p in preview.leaving] == [facts_of(e)["uid"] for e in game.told("laundry")]


def test_events_name_the_cards_and_hosts_that_each_tag_aims_at():
    top = ["lumberjack", "lip-bite", "scented-candle"]
    tags = "seduce 10 1; use 20 10; use 30 1"
    game = duel(top, ["night-owl", "cold-shower"], tags, "resist 11 10; use 21 10")
    lumberjack = {"target": 10, "target_card": "lumberjack"}
    assert [
        (e.kind, e.player, facts_of(e))
        for e in game.events
        if e.kind in ("seduce", "resist", "use")
    ] == [
        ("seduce", 0, {"card": "lumberjack", "uid": 10, "host": 1}),
        ("use", 0, {"card": "lip-bite", "uid": 20, "host": None, **lumberjack}),
        (
            "use",
            0,
            {"card": "scented-candle", "uid": 30, "host": 1, "target": None, "target_card": None},
        ),
        ("resist", 1, {"card": "night-owl", "uid": 11, **lumberjack}),
        ("use", 1, {"card": "cold-shower", "uid": 21, "host": 0, **lumberjack}),
    ]
