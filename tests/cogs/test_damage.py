"""A restart over a damaged table, as its players and its host see it."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.host.doctor import _damage
from tests.tables.room import PEOPLE, Room

NOT_UTF8 = "CAST(x'7bff7d' AS TEXT)"


def execute(club, statement, *values):
    with closing(sqlite3.connect(club.bot.settings.database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


async def faults(club):
    return [found.text async for found in _damage(club.bot.settings) if found.verdict == "fault"]


SNAPSHOTS = {
    "invalid UTF-8": f"state = {NOT_UTF8}",
    "a server that is no number": f"guild_id = {NOT_UTF8}",
    "another server": "guild_id = guild_id + 1",
    "lost number": "number = -3",
    "a seat short": lambda saved: saved["table"]["seats"].pop(),
    "a seat too many": lambda saved: saved["table"]["seats"].append({"name": "x"}),
    "one person twice": lambda saved: (s := saved["table"]["seats"])[0].update(s[1]),
    "another id": lambda saved: saved["table"].update(id="0"),
    "ended": lambda saved: saved["table"].update(ending="ended"),
    "no state": lambda saved: saved.update(state=None),
    "no card to keep": lambda saved: saved.update(
        state=json.dumps(json.loads(saved["state"]) | {"phase": "keep", "drawn": None})
    ),
}


@pytest.mark.parametrize("how", SNAPSHOTS)
async def test_only_the_damaged_table_is_set_aside(club, caplog, how):
    alice, bob, cara = await club.members("alice", "bob", "cara")
    thread = await club.thread()
    await club.start(alice, bob, cara)
    await club.start(alice.within(thread), bob.within(thread))
    assert await faults(club) == []
    bad, spoil = club.live().table.id, SNAPSHOTS[how]
    row = f"WHERE table_id = '{bad}' AND number = -1"
    if callable(spoil):
        saved = json.loads(execute(club, f"SELECT state FROM live {row}")[0][0])
        spoil(saved)
        execute(club, f"UPDATE live SET state = ? {row}", json.dumps(saved))
    else:
        execute(club, f"UPDATE live SET {spoil} {row}")
    assert bad in (await faults(club))[0]
    await club.restart()
    assert club.live() is None
    assert not club.live(thread).view.clock.paused
    await alice.command("play")
    assert club.live()
    caplog.clear()


@pytest.mark.parametrize("events", [NOT_UTF8, "'[[7]]'", """'[["play",0,{}]]'"""])
async def test_a_game_with_a_damaged_frame_is_played_to_a_win(club, events):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob, computers=1, rules={"hand_size": "5"})
    await club.play_out(alice, bob, until=lambda: club.live().table.frames > 3)
    execute(club, f"UPDATE live SET events = {events} WHERE number = 2")
    await club.restart()
    for person in (alice, bob):
        await person.command("hand")
    await club.play_out(alice, bob)
    assert " wins" in club.table().text
    assert execute(club, "SELECT games FROM totals WHERE period = 'all'") == [(1,), (1,)]


@pytest.mark.parametrize(
    ("whole", "flipped"), [('"hand"', '"hanf"'), ("[[", '[["timeout",0,{"awaz":false}],[')]
)
async def test_events_that_parse_but_cannot_be_used_are_dropped(whole, flipped):
    room = Room()
    good, bad = [await room.start(PEOPLE[:2], channel=channel) for channel in (1, 2)]
    frames = room.store.frames[bad.table.id]
    frames[0] = frames[0]._replace(events=frames[0].events.replace(whole, flipped, 1))
    room._boot()
    await room.tables.resume()
    assert [room.tables.get(runner.table.id).view.history for runner in (good, bad)] == [
        good.view.history,
        (),
    ]
