"""Tournaments in a database that several processes share."""

import asyncio
from functools import partial

import pytest

from bot.club.tournaments import entry, rounds
from bot.club.tournaments.state import Entrant, Plan, Tournament
from bot.storage.retention import DAY
from bot.storage.tournaments import MOST_PER_SERVER
from bot.tables.shards import EVERY_SERVER, Shards
from bot.wording import Refusal
from tests.storage.conftest import everything
from tests.support.results import ANN, BEN, GUILD, NOW

CUP = Tournament(id="a" * 11, guild_id=GUILD, plan=Plan(game="swap"), organiser=ANN)


def join(db, user_id):
    entrant = Entrant(user_id=user_id, name=f"Player {user_id}")
    return db.tournaments.change(CUP.id, partial(entry.join, entrant=entrant), NOW)


def due(db, shards=EVERY_SERVER):
    return db.tournaments.soonest(shards, ["swap"], 5)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """One connection waits out all of the other's writes, which a busy machine makes slow."""
    monkeypatch.setattr("bot.storage.sqlite.BUSY_SECONDS", 20)


@pytest.fixture
async def other(db, location, opened):
    await db.tournaments.create(CUP, NOW)
    return await opened(location)


async def test_two_processes_lose_no_change_and_add_one_repeat(db, other):
    await asyncio.gather(*(join(db if n % 2 else other, n) for n in range(1, 13)))
    assert len((await db.tournaments.get(CUP.id)).tournament.entrants) == 12

    def miss(t):
        return rounds.cancel(t.but(plan=t.plan.but(starts_at=NOW, weekly=True)), "too_few")

    await asyncio.gather(*(each.tournaments.change(CUP.id, miss, NOW) for each in (db, other)))
    assert len((await everything(db))["tournaments"]) == 2
    assert (await db.tournaments.latest(GUILD, 0)).plan.starts_at == NOW + rounds.WEEK


async def test_a_change_made_during_a_pass_keeps_it_due_for_its_own_process_only(db, other):
    seen = await db.tournaments.get(CUP.id)
    await join(other, BEN)
    await db.tournaments.rest(CUP.id, seen.revision, None)
    assert sorted([len(await due(db, Shards((shard,), 2))) for shard in (0, 1)]) == [0, 1]
    await db.tournaments.rest(CUP.id, seen.revision + 1, None)
    assert not await due(db)


async def test_a_server_has_a_limit(db):
    for n in range(MOST_PER_SERVER):
        await db.tournaments.create(CUP.but(id=str(n), channel_id=n), NOW)
    with pytest.raises(Refusal, match="already has 10"):
        await db.tournaments.create(CUP.but(channel_id=99), NOW)


async def test_a_deleted_person_and_a_removed_server_leave_nothing(db, other):
    await join(db, ANN)
    await join(db, BEN)
    await other.people.delete(ANN, NOW)
    left = str(await everything(db))
    assert (str(ANN) in left, str(BEN) in left) == (False, True)
    for days in (0, 31):
        await db.retention.sweep(NOW + days * DAY, lambda _: False)
    assert not any((await everything(db)).values())
