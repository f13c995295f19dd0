"""A full, locked or missing database refuses, says nothing private, and recovers."""

import asyncio
import logging
import shutil
import sqlite3
import traceback
from contextlib import closing

import pytest
from sqlalchemy import text

from bot.storage import StorageFailure
from bot.storage.stats import Board
from bot.storage.transfer import backup
from bot.tables.records import SavedTable
from tests.support.postgres import PASSWORD
from tests.support.results import ANN, BEN, GUILD, finish, frames

HIDDEN = "hidden-cards"


def save(db, number, table_id="t"):
    return db.tables.save(SavedTable(table_id, GUILD, HIDDEN), frames(number, number, HIDDEN))


def writes(db):
    return [
        save(db, 1),
        save(db, 0, "new"),
        db.tables.save(SavedTable("lobby", GUILD, HIDDEN), []),
        finish(db, [ANN], [BEN], names={ANN: HIDDEN}),
        db.decks.save(ANN, HIDDEN, {HIDDEN: 1}),
        db.servers.subscribe(GUILD, ANN, True),
    ]


def reads(db):
    return [
        db.tables.live(),
        db.servers.settings(GUILD),
        db.stats.leaderboard(Board(GUILD, "swap"), 0, ANN),
    ]


async def all_refused(calls, why):
    for failure in await asyncio.gather(*calls, return_exceptions=True):
        assert isinstance(failure, StorageFailure)
        assert why in str(failure)
        logged = "".join(traceback.format_exception(failure))
        assert HIDDEN not in logged
        assert PASSWORD not in logged


async def plays_on(db):
    """Only the move from before the fault is there, and everything works."""
    assert [(each.table.id, len(each.events)) for each in await db.tables.live()] == [("t", 1)]
    await asyncio.gather(*writes(db), *reads(db))
    assert [len(each.events) for each in await db.tables.live()] == [0, 1, 2]
    assert (await db.stats.profile(GUILD, "swap", ANN, ANN)).standing.totals.games == 1


@pytest.fixture(autouse=True)
def nothing_private_is_logged(caplog):
    caplog.set_level(logging.DEBUG)
    yield
    logged = "".join(map(logging.Formatter().format, caplog.get_records("call")))
    assert HIDDEN not in logged
    assert PASSWORD not in logged


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "slapdeck.db"


@pytest.fixture
async def on_sqlite(file, opened):
    db = await opened(file)
    await save(db, 0)
    return db


@pytest.fixture
async def url(postgres):
    return postgres.new_schema()


@pytest.fixture
async def on_postgres(url, opened):
    db = await opened(url)
    await save(db, 0)
    return db


async def test_a_full_disk(on_sqlite, file):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    log = file.with_name(f"{file.name}-wal")
    resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size, limits[1]))
    try:
        await all_refused(writes(on_sqlite), "disk is full")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    await plays_on(on_sqlite)


async def test_a_locked_file_is_waited_for_once_however_many_are_queued(on_sqlite, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        queued = [call for _ in range(40) for call in writes(on_sqlite)]
        # If each waited in turn, this would take minutes.
        await asyncio.wait_for(all_refused(queued, "locked"), 30)
        await asyncio.gather(*reads(on_sqlite))
    await plays_on(on_sqlite)


@pytest.mark.parametrize("part", ["file", "folder"])
async def test_a_database_moved_away_and_back(on_sqlite, file, tmp_path, part):
    here = file if part == "file" else file.parent
    away = here.rename(tmp_path / "away")
    await all_refused(writes(on_sqlite) + reads(on_sqlite), "deleted, moved or replaced")
    assert not file.exists()
    away.rename(here)
    await plays_on(on_sqlite)


async def test_a_deleted_database_works_again_once_a_backup_is_put_back(on_sqlite, file, tmp_path):
    await backup(file, tmp_path / "backup.db")
    shutil.rmtree(file.parent)
    await all_refused(writes(on_sqlite) + reads(on_sqlite), "deleted")
    file.parent.mkdir()
    file.touch()
    await all_refused(writes(on_sqlite), "this release did not write")
    shutil.copy(tmp_path / "backup.db", file)
    await plays_on(on_sqlite)


async def test_a_replacement_is_not_corrupted_by_the_old_log(on_sqlite, file, tmp_path, opened):
    await backup(file, tmp_path / "backup.db")
    await save(on_sqlite, 0, "after the backup")
    (tmp_path / "backup.db").replace(file)
    await all_refused([save(on_sqlite, 1)], "replaced")
    await plays_on(on_sqlite)
    assert len(await (await opened(file)).tables.live()) == 3


async def test_a_deleted_log_loses_no_commit(on_sqlite, file, opened):
    file.with_name(f"{file.name}-wal").unlink()
    await all_refused([save(on_sqlite, 1)], "deleted")
    await plays_on(on_sqlite)
    assert len(await (await opened(file)).tables.live()) == 3


async def test_a_postgres_that_stops_and_starts(on_postgres, postgres):
    await asyncio.to_thread(postgres.stop)
    try:
        await all_refused(writes(on_postgres) + reads(on_postgres), "cannot be reached")
    finally:
        postgres.start()
    await plays_on(on_postgres)


async def test_a_postgres_restart_between_moves_goes_unnoticed(on_postgres, postgres):
    await asyncio.to_thread(lambda: (postgres.stop(), postgres.start()))
    await plays_on(on_postgres)


async def test_a_locked_postgres(on_postgres):
    async with on_postgres.link.patiently() as other_program:
        await other_program.execute(text("LOCK live, servers, people IN EXCLUSIVE MODE"))
        await all_refused(writes(on_postgres), "locked")
    await plays_on(on_postgres)


async def test_a_full_postgres(on_postgres, postgres, url):
    triggers = "".join(
        f"CREATE TRIGGER no_room BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION no_room();"
        for table in ("live", "seats", "decks", "subscriptions")
    )
    postgres.execute(
        url,
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE disk_full USING MESSAGE = NEW::text; END $$; {triggers}",
    )
    await all_refused(writes(on_postgres), "disk is full")
    postgres.execute(url, "DROP FUNCTION no_room CASCADE")
    await plays_on(on_postgres)


async def test_a_closed_database_stays_closed(db):
    await db.close()
    await all_refused(writes(db) + reads(db), "closed")
