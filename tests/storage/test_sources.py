"""A damaged, read-only or wiped database is called what it is."""

import asyncio
import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from bot.host import logs
from bot.host.commands import hosting
from bot.storage import DatabaseUnusable, StorageFailure, migrations
from bot.storage.transfer import backup, copy
from tests.storage.conftest import everything, fill
from tests.support.results import ANN


@pytest.fixture
async def file(tmp_path, opened):
    file = tmp_path / "data" / "slapdeck.db"
    db = await opened(file)
    await fill(db)
    await db.close()
    return file


async def test_a_damaged_source_is_blamed_and_not_the_backup(file, tmp_path):
    with closing(sqlite3.connect(file)) as sql:
        (page,) = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = 'seats'").fetchone()
    with file.open("rb+") as raw:
        raw.seek((page - 1) * 4096)
        raw.write(b"\xff" * 4096)
    with pytest.raises(DatabaseUnusable, match=r"slapdeck\.db because it is damaged"):
        await backup(file, tmp_path / "backup.db")
    assert not (tmp_path / "backup.db").exists()


async def test_a_damaged_row_is_not_blamed_on_the_url(file, postgres):
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute("UPDATE decks SET cards = '{'")
    with pytest.raises(DatabaseUnusable, match="its decks table is damaged"):
        await copy(file, postgres.new_schema())


async def test_a_read_only_file_is_backed_up(file, tmp_path, opened, monkeypatch):
    with monkeypatch.context() as patch:
        # Permissions do not bind root, so the answer is given for the system.
        patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
        await backup(file, tmp_path / "backup.db")
    assert list(file.parent.iterdir()) == [file]
    rows = await everything(await opened(file))
    assert await everything(await opened(tmp_path / "backup.db")) == rows


async def test_a_read_only_server_is_backed_up(postgres, tmp_path, opened):
    url = postgres.new_database()
    await fill(await opened(url))
    await backup(f"{url}?default_transaction_read_only=on", tmp_path / "backup.db")
    assert await (await opened(tmp_path / "backup.db")).people.is_adult(ANN)


async def test_an_older_backup_is_copied_and_left_as_it_was(postgres, tmp_path, opened):
    old, url = tmp_path / "old.db", postgres.new_schema()
    engine = create_engine(f"sqlite:///{old}")
    with engine.begin() as sql:
        migrations.upgrade(sql, "0001")
        sql.exec_driver_sql(f"INSERT INTO people VALUES ({ANN}, 1)")
    engine.dispose()
    before = old.read_bytes()
    await copy(old, url)
    assert await (await opened(url)).people.is_adult(ANN)
    assert old.read_bytes() == before


async def test_a_wiped_file_is_refused_but_a_new_empty_one_starts(file, opened, caplog):
    try:
        os.setxattr(file.parent, "user.probe", b"")
    except (AttributeError, OSError):
        pytest.skip("this disk has no extended attributes")
    file.write_bytes(b"")
    with pytest.raises(DatabaseUnusable, match="has been wiped"):
        await opened(file)
    file.unlink()
    file.touch()
    await fill(await opened(file))
    assert "is an empty file, so it starts as new" in caplog.text


async def test_the_log_beside_a_wiped_file_is_spared(tmp_path, opened):
    (tmp_path / "a.db").touch()
    (tmp_path / "a.db-wal").write_text("the last moves")
    with pytest.raises(DatabaseUnusable, match="has been wiped"):
        await opened(tmp_path / "a.db")
    assert (tmp_path / "a.db-wal").read_text() == "the last moves"


async def test_a_file_wiped_under_a_running_bot_takes_no_more_writes(file, opened):
    db = await opened(file)
    file.write_bytes(b"")
    with pytest.raises(StorageFailure, match="emptied"):
        await db.people.confirm_adult(ANN)


async def test_the_copy_command_takes_a_read_only_file(file, postgres, opened, monkeypatch):
    url = postgres.new_database()
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
        patch.setattr(logs, "start", lambda _: None)
        patch.chdir(file.parent)
        patch.setenv("SLAPDECK_DATABASE", str(file))
        await asyncio.to_thread(hosting.copy, url)
    assert list(file.parent.iterdir()) == [file]
    assert await (await opened(url)).people.is_adult(ANN)
