"""Automatic backups, restoring, and a file that shrinks."""

import lzma
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import insert

from bot.host import HostError
from bot.host.backups import backups_of, catch_up, restore
from bot.host.settings import Settings
from bot.storage import Database, DatabaseUnusable, migrations, schema, transfer
from bot.storage.database import link_to
from bot.storage.retention import BACKUP_DAYS, DAY, REPLAY_DAYS
from tests.storage.conftest import everything, fill
from tests.support.results import ANN, BEN, GUILD, NOW
from tests.support.template import ready_made

pytestmark = pytest.mark.slow


@pytest.fixture
def settings(location, tmp_path):
    return Settings(database=location, backup_dir=str(tmp_path / "backups"), backups=3)


@pytest.fixture
def file(tmp_path):
    return Path(ready_made(tmp_path / "slapdeck.db"))


def rows(file, query):
    with closing(sqlite3.connect(file)) as sql:
        return sql.execute(query).fetchall()


def ages(settings, now):
    return [(now - each.made_at) / DAY for each in backups_of(settings).newest_first(now=now)]


async def test_one_a_day_is_kept_for_a_few_days_and_a_deleted_person_leaves_them(file, opened):
    settings, db = Settings(database=str(file), backups=3), await opened(file)
    await fill(db)
    backups = backups_of(settings)
    await backups.make("before-upgrade", NOW - DAY)
    (backups.folder / "mine.db").write_text("The host's own")
    draft = backups.folder / f"{transfer.DRAFT_PREFIX}killed"
    draft.mkdir()
    os.utime(draft, (NOW, NOW))
    await db.people.delete(ANN)
    for half_days in range(9):
        await catch_up(settings, NOW + half_days * DAY / 2)
    assert ages(settings, NOW + 4 * DAY) == [0, 1, 2, 5]
    assert b"Annika" in backups.newest_first()[-1].file.read_bytes()
    await catch_up(settings, NOW + (BACKUP_DAYS - 1) * DAY)
    left = list(backups.folder.iterdir())
    assert len(left) == 4
    assert backups.folder / "mine.db" in left
    assert not any(b"Annika" in each.read_bytes() for each in left)


async def test_a_backup_from_a_wrong_clock_pushes_out_no_real_one(file):
    settings = Settings(database=str(file), backups=2)
    for day in (1000, 1001, 0, 1):
        await catch_up(settings, NOW + day * DAY)
    assert ages(settings, NOW + DAY) == [0, 1]


async def test_a_damaged_database_pushes_out_no_good_backup(file, caplog):
    settings = Settings(database=str(file), backups=1)
    await catch_up(settings, NOW)
    # A fault that copying does not notice, and only reading the copy does.
    with closing(sqlite3.connect(file)) as sql:
        sql.executescript(
            "CREATE TABLE odd (a); INSERT INTO odd VALUES (NULL); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = 'CREATE TABLE odd (a NOT NULL)' WHERE name = 'odd'"
        )
    await catch_up(settings, NOW + 2 * DAY)
    assert ages(settings, NOW + 2 * DAY) == [2]
    assert "it is damaged" in caplog.text


async def test_an_upgrade_is_backed_up_first_and_can_be_undone(settings, location, tmp_path):
    if location.endswith(".db"):
        Path(location).touch()  # noqa: ASYNC240
    async with link_to(location) as link, link.patiently() as sql:
        await sql.run_sync(migrations.upgrade, "0001")
        await sql.execute(insert(schema.servers), {"guild_id": GUILD, "settings": {"pings": False}})

    async def revision():
        async with link_to(location) as link, link.patiently() as sql:
            return await sql.run_sync(migrations.revision_of)

    backups = backups_of(settings)
    backups.folder.touch()
    with pytest.raises(DatabaseUnusable, match="SLAPDECK_BACKUP_DIR"):
        await Database.open(location, backups.before_upgrade)
    assert await revision() == "0001"
    backups.folder.unlink()
    for _ in range(2):
        await (await Database.open(location, backups.before_upgrade)).close()
    (backup,) = backups.newest_first()
    assert rows(backup.file, "SELECT settings FROM servers") == [('{"pings": false}',)]
    assert await revision() == migrations.REVISIONS[-1]
    await restore(settings, None)
    assert await revision() == "0001"


async def test_a_restore_brings_back_every_row_and_keeps_what_it_replaced(db, settings, opened):
    await fill(db)
    before, backups = await everything(db), backups_of(settings)
    daily = await backups.make("daily", NOW)
    await db.people.confirm_adult(BEN)
    await db.close()
    assert str(daily) in await restore(settings, Path(daily.name))
    assert await everything(await opened(settings.database)) == before
    (replaced,) = backups.newest_first("before-restore")
    assert (BEN,) in rows(replaced.file, "SELECT user_id FROM people")


async def test_a_bad_backup_or_anothers_database_changes_nothing(file, tmp_path):
    settings, whole, bad = Settings(database=str(file)), file.read_bytes(), tmp_path / "bad.db"
    for named, why in ((None, "no automatic backup"), (bad, "no file")):
        with pytest.raises(HostError, match=why):
            await restore(settings, named)
    for content in (b"", b"A shopping list. " * 99, whole[: len(whole) // 2]):
        bad.write_bytes(content)
        with pytest.raises(DatabaseUnusable, match="not a Slapdeck backup"):
            await restore(settings, bad)
    assert file.read_bytes() == whole
    rows(tmp_path / "other.db", "CREATE TABLE recipes (a)")
    with pytest.raises(DatabaseUnusable, match="another program's"):
        await restore(Settings(database=str(tmp_path / "other.db")), file)


@pytest.mark.parametrize("left", [None, b"", b"Noise. " * 999], ids=["gone", "wiped", "ruined"])
async def test_a_lost_file_is_restored(file, left):
    settings = Settings(database=str(file))
    await catch_up(settings, NOW)
    file.unlink() if left is None else file.write_bytes(left)
    Path(f"{file}-wal").write_bytes(b"The old file's log")  # noqa: ASYNC240
    await restore(settings, None)
    assert not list(file.parent.glob("*-wal"))
    async with link_to(file) as link:
        assert await link.examine() == "current"


@pytest.mark.parametrize("released", [False, True])
async def test_the_file_shrinks_when_old_replays_are_swept(tmp_path, opened, released):
    file = tmp_path / "slapdeck.db"
    if released:
        sample = (Path(__file__).parent / "released/0001.sql.xz").read_bytes()
        with closing(sqlite3.connect(file)) as old:
            old.executescript(f"PRAGMA journal_mode = WAL; {lzma.decompress(sample).decode()}")
    db = await opened(file)
    await fill(db)
    async with db.link.write() as sql:
        frames = Random(1).randbytes(3_000_000)
        await sql.execute(schema.replays.update().values(frames=frames, finished_at=NOW))
    await db.link.scrub()
    assert file.stat().st_size > 3_000_000
    await db.retention.sweep(NOW + (REPLAY_DAYS + 1) * DAY, lambda _: True)
    assert sum(each.stat().st_size for each in file.parent.iterdir()) < 1_000_000
    assert await db.people.is_adult(ANN)
