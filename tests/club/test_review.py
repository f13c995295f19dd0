"""What a review says of games whose right answer is plain."""

from random import Random

import pytest

from benchmarks.review_games import dealt, finished
from bot.club.review import review
from bot.club.review.history import Decision, History, Step
from bot.club.review.weighing import Trial, weigh
from bot.engine import Luck, Move
from bot.games.registry import PACKAGES
from bot.games.shedding.rules.swap import SWAP
from bot.games.swing.rules import SWING
from bot.tables.events import Back, Joined, TimedOut
from bot.wording import say
from tests.games.swing.positions import Game, host
from tests.support.shedding import Scene

DRAW_PILE = "green " * 8 + "purple " * 8


def plan(text):
    return tuple(map(Move.parse, text.split("; ")))


def steps_of(game, state, moves):
    """`moves` are "player move; player move"."""
    steps = [Step(None, Move(""), (), state)]
    for each in moves.split("; "):
        player, move = int(each[0]), Move.parse(each[2:])
        state, events = game.apply(state, player, move)
        steps.append(Step(player, move, events, state))
    return steps


def words(remark):
    return say(remark.key, **remark.facts)


def bad_swap(other_hand="blue " * 9, draw=DRAW_PILE):
    state = Scene(SWAP, "red-slap swap", other_hand, top="red", draw=draw).state
    return steps_of(SWAP, state, "0 play swap; 0 color blue")


def test_a_bad_trade_is_a_mistake_with_the_better_card_and_the_reason():
    found = review("swap", finished("swap", bad_swap(), Random(0)), 0)
    moment = found.moments[0]
    assert (moment.frame, moment.verdict.other) == (0, plan("play red-slap"))
    assert moment.verdict.cost > 0.15
    assert words(moment.drawback) == "It brings you 9 cards for your 1."
    assert words(moment.merit) == "It empties your hand, so you win."
    assert [point.cause for point in found.line[:2]] == [None, "mistake"]
    assert all(swing.after.cause is None for swing in found.swings)


def test_a_decision_is_judged_alike_whatever_was_hidden_and_whatever_came_of_it():
    def judged(steps):
        history = History(SWAP, steps, 0)
        position = PACKAGES["swap"].reviewer(history.sight(0))
        trial = Trial(position, plan("play swap"), Random(0))
        return weigh([trial])[trial], position.chance(Random(0))

    assert judged(bad_swap()) == judged(bad_swap("swap " * 9, "red " * 8 + "blue " * 8))


def test_swing_chances_ignore_the_other_hand_and_the_order_of_the_libraries():
    steps = finished("swing", dealt("swing", "hidden", 0), Random(0))
    frame = History(SWING, steps, 0).turn_starts()[6]
    state = steps[frame].state
    cards, held = (*state.libraries[1], *state.hands[1]), len(state.hands[1])
    other = state._replace(
        hands=(state.hands[0], cards[:held]),
        libraries=(state.libraries[0][::-1], cards[held:]),
        luck=Luck("other"),
    )
    games = steps, [*steps[:frame], steps[frame]._replace(state=other)]
    first, second = (PACKAGES["swing"].reviewer(History(SWING, g, 0).sight(frame)) for g in games)
    assert state.hands[1] != other.hands[1]
    assert first.chance(Random(0)) == second.chance(Random(0))


def test_letting_the_last_points_through_is_a_mistake_in_swing():
    scene = Game(host("2/1", received={1: 21}), host("3/4", received={0: 22}))
    steps = steps_of(SWING, scene.state, "0 seduce 10 1; 0 done; 1 done")
    (moment,) = review("swing", steps, 1).moments
    assert moment.verdict.other == plan("resist 11 10; done")
    assert moment.verdict.chance == 0
    assert words(moment.drawback) == "It lets 2 more Pleasure through to your meter."
    assert "to the Laundry, and stays" in words(moment.merit)


def test_a_win_by_the_only_card_is_neither_judged_nor_put_down_to_luck():
    state = Scene(SWAP, "red", "blue", top="red", draw=DRAW_PILE).state
    found = review("swap", steps_of(SWAP, state, "0 play red"), 0)
    assert (found.decisions, found.moments, found.swings) == (0, [], [])


def test_losing_a_lead_to_a_draw_is_luck_and_no_mistake():
    state = Scene(SWAP, "red red", "blue " * 9, top="red", draw="swap " + DRAW_PILE).state
    steps = steps_of(SWAP, state, "0 play red; 1 draw; 1 color red; 0 draw; 1 play red")
    found = review("swap", steps, 0)
    assert not found.moments
    swing = found.swings[0]
    assert swing.after.chance < swing.before.chance - 0.2
    assert {event.player for event in swing.events} == {1}


class Coins:
    """A position whose plans win at known rates, with all the noise of tossing coins."""

    def __init__(self, deals, **rates):
        self.deals, self.rates = deals, rates

    def plans(self, random):
        return list(self.rates)

    def try_out(self, plans, random):
        return [float(random.random() < self.rates[each]) for each in plans]


def test_noise_is_met_with_silence():
    even = [Trial(Coins(10, usual=0.5, a=0.5, b=0.5), "a", Random(n)) for n in range(40)]
    assert weigh(even) == {}


@pytest.mark.parametrize(("best", "praised"), [(0.3, True), (0.95, False)])
def test_beating_the_usual_move_is_praised_unless_another_was_far_better(best, praised):
    trial = Trial(Coins(60, usual=0.3, played=0.6, best=best), "played", Random(0))
    verdict = weigh([trial])[trial]
    assert (verdict.cost < 0, verdict.other) == (praised, "usual" if praised else "best")


def test_a_choice_that_was_taken_back_is_no_part_of_the_decision():
    state = Scene(SWAP, "red swap swap", "blue", "green", top="red", draw=DRAW_PILE).state
    steps = steps_of(SWAP, state, "0 play swap; 0 undo; 0 play swap; 0 target 2; 0 color red")
    assert History(SWAP, steps, 0).decisions() == [
        Decision(0, plan("play swap; target 2")),
        Decision(4, plan("color red")),
    ]


@pytest.mark.parametrize(
    ("notes", "frames"),
    [
        ({}, [0, 2, 4]),
        ({1: TimedOut(0, False)}, [2, 4]),
        ({1: TimedOut(1, True)}, [0, 2, 4]),
        ({1: TimedOut(0, True), 4: Back(0)}, [4]),
        ({2: Joined(0)}, [2, 4]),
    ],
)
def test_a_computers_moves_are_not_held_against_the_player(notes, frames):
    state = Scene(SWAP, "red red red red swap", "red red red", top="red").state
    steps = steps_of(SWAP, state, "; ".join(f"{player} play red" for player in (0, 1, 0, 1, 0)))
    for frame, note in notes.items():
        steps[frame] = steps[frame]._replace(events=[note, *steps[frame].events])
    assert [decision.frame for decision in History(SWAP, steps, 0).decisions()] == frames


def test_a_game_in_play_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review("swap", bad_swap(), 0)
