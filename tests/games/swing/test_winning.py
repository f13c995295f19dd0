import pytest

from bot.games.swing.rules import SWING
from tests.games.swing.positions import Game, host
from tests.support.events import facts_of


def test_the_24th_point_wins_and_the_meter_stops_there():
    assert Game(host("3/1"), host(received={0: 20})).play(0, "seduce 10 1; done").result is None
    game = Game(host("9/1"), host(received={0: 20})).play(0, "seduce 10 1; done")
    assert (game.result, game.meters) == (((0,), "orgasm"), [0, 24])
    assert SWING.waiting_on(game.state) == ()


def test_the_game_is_won_at_the_switch_after_aftercare():
    game = Game(host("1/1", hand="night-owl", inspiration=1), host(received={0: 23}))
    assert game.play(0, "seduce 10 1; done").result is None
    assert game.play(0, "done").result == ((0,), "orgasm")


def test_an_orgasm_in_oneself_wins():
    game = Game(host("1/1", "me-time", received={1: 22}), host())
    assert game.play(0, "use 20 10; done").result == ((0,), "orgasm")


@pytest.mark.parametrize(("meter", "winner"), [(22, 0), (21, 1)])
def test_the_tops_points_land_before_a_bottoms(meter, winner):
    game = Game(host("2/1", "1/1"), host("1/1", "me-time", received={0: meter}))
    game.play(0, "all 1; done").play(1, "resist 11 20; use 21 11; done")
    assert game.result == ((winner,), "orgasm")


def test_bottoms_points_land_going_left():
    bottom = host("scented-candle")
    game = Game(host("1/1", "1/1", received={1: 11, 2: 11}), bottom, bottom)
    game.play(0, "seduce 10 1; seduce 20 2; done")
    game.play(2, "use 12 0; done").play(1, "use 11 0; done")
    assert game.result == ((2,), "orgasm")


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(
    ("received", "winner"),
    [({2: 20}, 2), ({1: 13, 0: 7}, 1), ({0: 8, 2: 12}, 0), ({0: 7, 2: 13}, 2)],
)
def test_with_more_hosts_most_pleasure_takes_the_credit_and_the_last_breaks_a_tie(
    players, received, winner
):
    game = Game(host("9/1"), host(received=received), *[host()] * (players - 2))
    assert game.play(0, "seduce 10 1; done").result == ((winner,), "orgasm")
    assert facts_of(game.told("orgasm")[0]) == {"by": winner}


def test_everyone_credited_in_the_turn_wins():
    game = Game(host("1/1", "1/1"), host(received={2: 23}), host(received={0: 23}))
    assert game.play(0, "seduce 10 1; seduce 20 2; done").result == ((0, 2), "orgasm")


def test_a_perfect_performance_is_won_by_all():
    game = Game(host("ceiling-mirror", received={1: 23}), host(received={0: 23}))
    assert game.play(0, "use 10 1; done").result == ((0, 1), "perfect_performance")


def test_a_bottom_can_turn_a_loss_into_a_perfect_performance():
    game = Game(host("5/5", received={1: 23}), host("scented-candle", received={0: 20}))
    game.play(0, "seduce 10 1; done").play(1, "use 11 0; done")
    assert game.result == ((0, 1), "perfect_performance")


def test_couples_play_on_until_both_opponents_are_full():
    game = Game(host("1/1"), host(received={0: 23}), host(), host(), mode="couples")
    game.play(0, "seduce 10 1; done")
    assert (game.result, SWING.waiting_on(game.state)) == (None, (1,))
    game = Game(host("1/1"), host(received={2: 24}), host(), host(received={2: 23}), mode="couples")
    game.play(0, "seduce 10 3; done")
    assert SWING.outcome(game.state) == ((0, 2), "orgasm", ((0, 2), (1, 3)))


def test_couples_who_finish_in_one_turn_share_it_without_a_perfect_performance():
    top = host("ceiling-mirror", received={1: 23})
    others = host(received={0: 24}), host(received={1: 24}), host(received={0: 23})
    game = Game(top, *others, mode="couples").play(0, "use 10 3; done")
    assert game.result == ((0, 1, 2, 3), "orgasm")


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [({1: 5}, {0: 6}, (0,)), ({1: 5}, {0: 5}, (0, 1)), ({0: 9, 1: 5}, {0: 4}, (1,))],
)
def test_after_thirty_rounds_most_pleasure_given_to_others_wins(first, second, winners):
    hosts = host("1/1", received=first), host(received=second)
    assert Game(*hosts, turn=59).play(0, "done").result is None
    assert Game(*hosts, turn=60).play(0, "done").result == (winners, "round_limit")


def test_at_the_round_limit_partners_add_up_and_points_past_24_are_not_given():
    hosts = host("9/1", received={1: 13}), host(received={2: 23}), host(received={3: 12}), host()
    game = Game(*hosts, mode="couples", turn=120).play(0, "seduce 10 1; done")
    assert game.result == ((1, 3), "round_limit")
    assert facts_of(game.told("over")[0])["given"] == [1, 13, 23, 12]
