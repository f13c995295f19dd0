"""The rules that keep secrets from computers, and unfair games from the ratings."""

from dataclasses import replace

import pytest

from bot.engine import Move, Outcome
from bot.tables import actions, lobby, turns
from bot.tables.events import Hinted
from bot.tables.results import walkover
from tests.support.events import facts_of
from tests.tables.room import PEOPLE, Room, position, rig

A, B, C, *_ = PEOPLE


@pytest.mark.parametrize("player", range(3))
async def test_a_computer_is_given_its_own_secrets_and_nobody_elses(player):
    runner = await Room().start([A, B, C])
    state = runner.table.state
    sight = turns.sight(runner.game, state, runner.view.history, player)
    assert sight.view.hand == state.hands[player]
    assert not any(event.secrets for event in sight.events)
    hands = [facts_of(event)["hand"] for event in sight.events if "hand" in facts_of(event)]
    assert hands == [list(state.hands[player])]


@pytest.mark.parametrize(
    ("status", "behind", "held"), [("away", 0, 2), ("away", 1, 3), ("here", 0, 3)]
)
async def test_a_computers_move_is_dropped_if_the_seat_moved_on_or_was_taken_back(
    status, behind, held
):
    runner = await Room().start([A, B])
    await rig(runner, position("red red red", "red red"))
    await runner.do(lambda edit: edit.set_seat(0, replace(edit.table.seats[0], status=status)))
    decision = runner.table.seats[0].decision - behind
    await runner.do(turns.play_for_computer, 0, decision, [Move.parse("play red")])
    assert len(runner.table.state.hands[0]) == held


@pytest.mark.parametrize("ending", ["unreachable", "age_gate", "broken"])
async def test_an_abandoned_game_is_not_rated(ending):
    room = Room()
    runner = await room.start([A, B, C])
    await runner.do(actions.leave, B)
    await runner.close(ending)
    assert [result.unrated for result in room.store.results] == ["abandoned"]


async def test_a_hint_is_noted_without_saying_who_was_asked():
    runner = await Room().start([A, B])
    await rig(runner, position("red red", "red red"))
    await runner.do(actions.take_hint, A)
    assert (runner.table.seats[0].helped, runner.view.history[-1]) == (True, Hinted(None))


async def test_a_solo_game_stays_solo_when_a_latecomer_joins():
    runner = await Room().start([A], computers=2)
    await runner.do(lobby.join, B)
    assert runner.table.unrated == "solo"


async def test_four_turns_are_too_few_for_a_forfeit_to_count():
    runner = await Room().start([A, B])
    await runner.do(lambda edit: edit.set_seat(1, replace(edit.table.seats[1], turns=4)))
    await runner.do(actions.leave, B)
    assert walkover(runner.table)


async def test_partners_are_rated_as_a_team():
    room = Room()
    runner = await room.start(PEOPLE[:4], game="swing", mode="couples")
    await rig(
        runner, lambda s: s._replace(outcome=Outcome((0, 2), "", ((0, 2), (1, 3))), waiting=())
    )
    assert [seat.team for seat in room.store.results[0].seats] == [0, 1, 0, 1]
