"""Tables that something other than a command has opened."""

import pytest

from bot.storage import Database
from bot.tables import actions, lobby
from bot.tables.place import Place
from bot.tables.spec import TableSpec
from bot.tables.table import Options, Seat
from bot.wording import Refusal
from tests.tables.room import PEOPLE, Room, play_on

A, B, C, *_ = PEOPLE
STRICT = TableSpec("tournament", "7/1/2", reserved=True, hints=False, forfeits=True)


async def dealt(room):
    seats = [Seat(person.name, person.id, seen=False) for person in (A, B)]
    draft = room.tables.draft_dealt("t1", Place(1, 1), "switchedup", Options(60, {}), seats, STRICT)
    return await room.tables.open(draft)


async def test_nobody_else_sits_down_takes_a_hint_or_ends_it():
    runner = await dealt(Room())
    on_turn = PEOPLE[runner.table.state.active]
    for action, person, why in (
        (lobby.join, C, "reserved"),
        (actions.take_hint, on_turn, "Hints are off"),
        (actions.end, A, "Only a moderator"),
    ):
        with pytest.raises(Refusal, match=why):
            await runner.do(action, person)


async def test_a_no_show_forfeits_at_no_cost_to_any_rating():
    room = Room()
    runner = await dealt(room)
    await runner.do(actions.attend, A)
    await play_on(room, runner, until=lambda: runner.table.state.active == 1)
    while not runner.table.ending:
        await room.clock.advance(60)
        await play_on(room, runner, until=lambda: runner.table.state.active == 1)
    ended = room.store.ended
    assert (ended.ending, ended.gone, ended.no_shows) == ("forfeited", (1,), (1,))
    assert not room.store.results


async def test_an_ending_is_heard_after_a_kill_and_until_it_is_dealt_with(tmp_path, caplog):
    db, heard = await Database.open(tmp_path / "club.db"), []

    async def listener(ended):
        heard.append(ended.reference)
        assert len(heard) > 1

    try:
        room = Room(store=db.tables)
        await (await dealt(room)).do(actions.leave, B)
        for _ in range(2):
            await room.restart()
            room.tables.endings.listen("tournament", listener)
            room.tables.endings.look()
            await room.clock.advance(60)
    finally:
        await db.close()
    assert heard == ["7/1/2"] * 2
    assert "could not be dealt with" in caplog.text
