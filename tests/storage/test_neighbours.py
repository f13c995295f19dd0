"""One person's slow work holds up nobody else."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.storage import people
from tests.storage.conftest import everything, fill
from tests.support.results import ANN, BEN, GUILD, finish


@pytest.fixture
def file(tmp_path):
    return tmp_path / "slapdeck.db"


async def test_a_long_read_holds_up_no_other(db):
    async with db.link.read():
        assert await asyncio.wait_for(db.people.is_adult(ANN), 5) is False


@pytest.mark.parametrize("restart", [False, True])
async def test_a_deletion_waits_for_no_backup_and_leaves_no_trace(
    file, opened, monkeypatch, restart
):
    monkeypatch.setattr("bot.storage.sqlite.BUSY_SECONDS", 20)
    db = await opened(file)
    await fill(db)
    with closing(sqlite3.connect(file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM seats").fetchall()
        await asyncio.wait_for(db.people.delete(ANN), 10)
        if restart:
            await db.close()
            await opened(file)
    async with asyncio.timeout(10):
        while file.with_name("slapdeck.db-wal").stat().st_size:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert b"Annika" not in file.read_bytes()


async def test_a_history_of_several_batches_is_deleted_whole(db, monkeypatch):
    monkeypatch.setattr(people, "_SEATS_AT_ONCE", 2)
    for _ in range(5):
        await finish(db, [ANN], [BEN])
    await db.people.delete(ANN)
    assert "Annika" not in str(await everything(db))
    assert (await db.people.summary(BEN)).rows["seats"] == 5


async def test_a_summary_agrees_with_the_export_and_hides_a_game(db):
    await fill(db)
    rows = {name: len(found) for name, found in (await db.people.holdings(ANN)).rows.items()}
    whole, gated = await db.people.summary(ANN), await db.people.summary(ANN, ["swap"])
    assert (whole.rows, whole.ratings, whole.off_board) == (rows, 1, 1)
    assert (gated.rows["seats"], gated.rows["decks"], gated.ratings) == (0, 0, 0)
    assert gated.all_rows == sum(rows.values())


async def test_listing_replays_reads_only_those_games(file, opened):
    db, asked = await opened(file), []
    games = [
        await finish(db, [ANN], [BEN], game=key) for key in ("swap", "switchedup", "swing") * 2
    ]
    engine = db.link._engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    assert await db.replays.recent(GUILD, ["swap", "switchedup"], 2, 1) == [games[3], games[1]]
    with closing(sqlite3.connect(file)) as sql:
        plans = [
            str(sql.execute(f"EXPLAIN QUERY PLAN {query}", values).fetchall())
            for query, values in asked
            if "FROM replays" in query
        ]
    assert plans
    assert all("replays_by_game (guild_id=? AND game=?)" in plan for plan in plans)
