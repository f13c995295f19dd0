"""A win that a computer finished is not the player's, in the result and the series alike."""

from dataclasses import replace

import pytest

from bot.tables import actions
from tests.games.swing.positions import Game, host
from tests.tables.room import PEOPLE, Room, play, position, rig
from tests.tables.test_results import REDS, five_turns_each, win

A, B, C, *_ = PEOPLE


@pytest.fixture
def room():
    return Room()


def counted(room):
    (result,) = room.store.results
    return [(seat.finish, seat.score) for seat in result.seats]


async def test_a_last_card_played_by_a_timeout_is_no_win(room):
    runner = await room.start([A, B])
    await rig(runner, position("red", REDS))
    await room.clock.advance(60)
    assert counted(room) == [("lost", 0), ("lost", 0)]


@pytest.mark.parametrize("away", [False, True])
async def test_nor_is_one_that_a_computers_slap_gives_away(room, away):
    runner = await room.start([A, B, C])
    await five_turns_each(runner, [A, B, C])
    if away:
        await runner.do(lambda edit: edit.set_seat(0, replace(edit.table.seats[0], status="away")))
    await rig(runner, position("red-slap blue", REDS, REDS))
    await room.clock.advance(room.pace if away else 60)
    assert [event.kind for event in runner.view.history[-2:]] == ["take", "win"]
    assert counted(room) == [("left" if away else "lost", 0), ("lost", 0), ("lost", 0)]


async def test_an_earlier_timeout_does_not_spoil_a_win(room):
    runner = await room.start([A, B])
    await five_turns_each(runner, [A, B])
    await room.clock.advance(60)
    await win(room, runner, 0)
    assert counted(room) == [("won", 1), ("lost", 0)]


async def test_a_win_that_does_not_count_scores_nothing_in_the_series(room):
    runner = await room.start([A, B])
    await runner.do(actions.leave, B)
    await win(room, runner, 0)
    assert counted(room) == [("void", 0), ("left", 0)]


@pytest.mark.parametrize(("late", "top"), [(True, ("lost", 0)), (False, ("won", 1))])
async def test_a_seduction_made_by_a_timeout_is_no_win_though_the_answer_ends_it(room, late, top):
    runner = await room.start([A, B], game="swing")
    state = Game(host("9/9"), host("1/1", received={0: 23})).state
    await rig(runner, lambda old: state._replace(question=old.question + 1))
    if late:
        await room.clock.advance(60)
    else:
        await play(runner, A, str(runner.game.legal_moves(runner.table.state, 0)[0]), "done")
    await room.clock.advance(30)
    assert counted(room) == [top, ("lost", 0)]
