"""A series only ever moves forwards, and keeps everyone's wins."""

from dataclasses import replace

import pytest

from tests.support.results import result


@pytest.fixture
async def people(club):
    return await club.members("alice", "bob", "cy")


def scores(club, channel=None):
    table = club.live(channel).table
    return table.series_game, {seat.name: seat.score for seat in table.seats}


def rematch_of(table_id):
    return {"type": 2, "style": 1, "label": "Rematch", "custom_id": f"rematch:{table_id}"}


async def store(club, name, wins, number=1, follows=None, away=()):
    """A finished game, with each person's wins so far."""
    game = result(
        lost=[person.id for person in wins],
        names={person.id: person.name for person in wins},
        table_id=name,
        guild_id=club.guild.id,
        series_game=number,
        follows=follows,
    )
    seats = tuple(
        replace(seat, score=score, status="away" if person in away else "here")
        for seat, (person, score) in zip(game.seats, wins.items(), strict=True)
    )
    await club.bot.db.tables.close(name, replace(game, seats=seats), ())


async def rematch(person, table_id):
    return await person.tap_stale(await person.command("help"), rematch_of(table_id))


async def test_rematch_on_an_earlier_game_carries_on_from_the_newest(club, people):
    alice, bob, _ = people
    await club.start(alice, bob)
    await club.play_out(alice, bob)
    first = club.table()
    await alice.tap(first, "Rematch")
    await bob.tap(club.table(), "Join")
    await alice.tap(club.table(), "Start")
    await club.play_out(alice, bob)
    await club.restart()
    await bob.tap(first, "Rematch")
    number, wins = scores(club)
    assert (number, sum(wins.values())) == (3, 2)
    assert "You're in" in (await alice.tap(first, "Rematch")).text


async def test_a_series_is_played_in_one_channel_at_a_time(club, people):
    alice, bob, _ = people
    await store(club, "one", {alice: 1, bob: 0})
    await store(club, "two", {alice: 1, bob: 1}, 2, "one")
    thread = await club.thread()
    await rematch(alice.within(thread), "one")
    assert scores(club, thread) == (3, {"alice": 1, "bob": 1})
    for game in ("one", "two"):
        assert f"<#{thread.id}>" in (await rematch(bob, game)).text
    assert club.live() is None


async def test_someone_who_missed_the_newest_game_is_told_and_may_join_the_next(club, people):
    alice, bob, cy = people
    await store(club, "one", {alice: 0, bob: 0, cy: 1})
    await store(club, "two", {alice: 1, bob: 0}, 2, "one")
    assert "has moved on" in (await rematch(cy, "one")).text
    await rematch(alice, "two")
    await rematch(cy, "one")
    assert scores(club) == (3, {"alice": 1, "bob": 0, "cy": 1})


async def test_a_win_survives_going_away(club, people):
    alice, bob, _ = people
    await store(club, "one", {alice: 0, bob: 1})
    await store(club, "two", {alice: 1, bob: 1}, 2, "one", away=[bob])
    await rematch(alice, "two")
    await bob.tap(club.table(), "Join")
    assert scores(club) == (3, {"alice": 1, "bob": 1})


@pytest.mark.parametrize("late", [False, True], ids=["in the lobby", "in a computer's seat"])
async def test_a_win_survives_leaving_the_lobby(club, people, late):
    alice, bob, _ = people
    await store(club, "one", {alice: 0, bob: 1})
    await rematch(alice, "one")
    await bob.tap(club.table(), "Leave")
    if late:
        await alice.tap(club.table(), "Add")
        await alice.tap(club.table(), "Start")
    join = {"type": 2, "style": 1, "label": "Join", "custom_id": f"join:{club.live().table.id}"}
    await bob.tap_stale(club.table(), join)
    assert scores(club) == (2, {"alice": 0, "bob": 1})
