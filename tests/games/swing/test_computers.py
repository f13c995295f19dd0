from collections import Counter
from random import Random

import pytest

from bot.engine import UNDO, Setup, seen_by
from bot.engine.computers import LEVELS, Sight
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.computers.deals import imagine, unseen
from bot.games.swing.computers.hard import _best_plan
from bot.games.swing.rules import DONE, REDRAW, SWING, starters
from bot.wording import say
from tests.games.swing.positions import MODES, Game, host, played_out, playthrough
from tests.support.events import facts_of
from tests.support.swing import all_cards, scramble

THINKERS = ["normal", "hard"]


def plan(level, game, player):
    """Let a computer plan and commit a phase. Returns its moves."""
    moves = []
    while DONE not in moves:
        moves.append(COMPUTERS[level](game.sight(player), Random(0)).move)
        game.play(player, str(moves[-1]))
    return [str(move) for move in moves[:-1]]


@pytest.mark.parametrize(("mode", "players"), MODES)
@pytest.mark.parametrize("level", LEVELS)
def test_changing_unseen_cards_never_changes_a_move(level, mode, players):
    computer, changed = COMPUTERS[level], 0
    game = playthrough([COMPUTERS["normal"]] * players, f"honest {mode}", mode)
    for step, (state, events, player, _) in enumerate(game):
        if player is None or step % players:
            continue
        other = scramble(state, player, Random(step))
        changed += other.hands != state.hands
        advice = []
        for world in (state, other):
            _best_plan.cache_clear()
            moves = SWING.legal_moves(world, player)
            sight = Sight(SWING.view(world, player), moves, seen_by(events, player))
            advice.append(computer(sight, Random(step)))
        assert advice[0] == advice[1]
    assert changed > 10


@pytest.mark.parametrize(("mode", "players"), MODES)
def test_every_level_finishes_a_game_without_undoing_and_thinkers_give_reasons(mode, players):
    levels = ["hard", "normal", "easy", "normal", "easy", "hard"][:players]
    for state, _, player, advice in playthrough([COMPUTERS[k] for k in levels], "finish", mode):
        if player is None:
            assert SWING.outcome(state).winners
            break
        assert advice.move != UNDO
        if levels[player] != "easy":
            assert 10 < len(say(advice.reason, **advice.facts)) < 120


def test_hard_can_take_over_in_the_middle_of_anyones_plan():
    random = Random(1)

    def either(sight, _):
        return COMPUTERS[random.choice(["easy", "hard"])](sight, random)

    state, _ = played_out([either] * 3, "take over", "triad")
    assert SWING.outcome(state).reason == "orgasm"


@pytest.mark.parametrize(
    ("strong", "weak", "floor"), [("normal", "easy", 26), ("hard", "normal", 17)]
)
def test_each_level_beats_the_one_below(strong, weak, floor):
    decks = [starter.ids for starter in starters().values()]
    games = [
        played_out(
            [COMPUTERS[strong], COMPUTERS[weak]], f"ladder {n}", decks=[decks[n % len(decks)]] * 2
        )
        for n in range(30)
    ]
    assert sum(state.outcome.winners == (0,) for state, _ in games) >= floor


def test_easy_counts_each_copy_and_then_each_choice():
    hand = "night-owl night-owl silk-robe"
    game = Game(host("1/1", "1/1", hand=hand, inspiration=1), host(), phase="foreplay")
    random = Random(0)
    picks = Counter(str(COMPUTERS["easy"](game.sight(0), random).move) for _ in range(4000))
    shares = {move: round(count / 500) for move, count in picks.items()}
    assert shares == {
        "introduce night-owl": 4,
        "equip silk-robe 10": 1,
        "equip silk-robe 20": 1,
        "done": 2,
    }


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("locations", "move"), [(0, REDRAW), (3, DONE), (7, REDRAW)])
def test_a_hand_without_a_mix_is_redrawn(level, locations, move):
    hand = "hot-tub " * locations + "locksmith " * (7 - locations)
    game = Game(host(hand=hand), host(), phase="redraw", turn=0)
    assert COMPUTERS[level](game.sight(0), Random(0)).move == move


@pytest.mark.parametrize("level", THINKERS)
def test_a_win_by_ones_own_meter_is_taken_and_explained(level):
    game = Game(host("0/1", "me-time", received={1: 22}), host("5/5"))
    assert COMPUTERS[level](game.sight(0), Random(0)).reason == "swing.advice.use.finish"
    plan(level, game, 0)
    assert game.result == ((0,), "orgasm")


@pytest.mark.parametrize("level", THINKERS)
def test_guests_are_given_up_to_stay_in_the_game(level):
    game = Game(host("4/9", "4/9"), host("1/2", "1/2", received={0: 19})).play(0, "all 1; done")
    plan(level, game, 1)
    assert (game.result, game.meters) == (None, [0, 23])


@pytest.mark.parametrize("level", THINKERS)
def test_a_meter_is_not_finished_for_somebody_else(level):
    game = Game(host("3/3"), host(received={2: 22}), host())
    assert plan(level, game, 0) == ["seduce 10 2"]


def test_hard_spends_its_inspiration_better_than_dearest_first():
    hand = "fashionably-late silver-fox rugged-plumber"
    game = Game(host(hand=hand, inspiration=6), host(), phase="foreplay")
    assert sorted(plan("hard", game, 0)) == ["introduce rugged-plumber", "introduce silver-fox"]


def test_hard_sees_that_a_poor_resistance_becomes_good_with_a_buff():
    game = Game(host("4/5"), host("1/1", "second-wind")).play(0, "seduce 10 1; done")
    assert plan("hard", game, 1) == ["resist 11 10", "use 21 11"]


def test_hard_does_not_bring_a_host_within_reach_of_their_own_finish():
    game = Game(host("3/3"), host("peacock-feather", "me-time", received={0: 19}))
    assert plan("hard", game, 0) == []


def test_hard_splits_its_seducers_to_finish_both_opponents_in_couples():
    hosts = host("3/3", "2/2"), host(received={2: 22}), host(), host(received={2: 21})
    game = Game(*hosts, mode="couples")
    plan("hard", game, 0)
    assert game.result == ((0, 2), "orgasm")


def test_imagined_deals_agree_with_the_view_even_against_an_own_deck():
    own = ["quiet-corner"] * 64 + ["fire-eater", "swoon", "silk-robe", "night-owl"] * 4
    for state, events, player, _ in playthrough([COMPUTERS["normal"]] * 2, "own", decks=[(), own]):
        if player == 0 and not state.plans[0]:
            view = SWING.view(state, 0)
            deal = imagine(view, unseen(view, seen_by(events, 0)), Random(0))
            assert SWING.view(deal, 0) == view
            assert [cards.total() for cards in all_cards(deal)] == [80, 80]


def test_hard_remembers_the_cards_revealed_for_first_top():
    own = ["quiet-corner"] * 77 + ["living-legend", "lip-bite", "lace-fan"]
    state, events = SWING.start(Setup(2, "memory", decks=[(), own]))
    revealed = Counter(facts_of(events[0])["revealed"][1])
    view = SWING.view(state, 0)
    assert revealed <= Counter(unseen(view, seen_by(events, 0))[1])
    assert not revealed <= Counter(unseen(view, [])[1])
