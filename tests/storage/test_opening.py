import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic import op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.storage import Database, DatabaseUnusable, migrations, schema
from bot.storage.database import link_to
from tests.support.postgres import PASSWORD


async def refusal(location):
    with pytest.raises(DatabaseUnusable) as raised:
        await Database.open(location)
    assert PASSWORD not in str(raised.value)
    return str(raised.value)


async def age(location):
    async with link_to(location) as link:
        return await link.examine()


async def test_the_migrations_build_the_schema(db):
    async with db.link.read() as sql:
        differences = await sql.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )
    assert differences == []


def test_every_migration_is_listed():
    scripts = ScriptDirectory(Path(migrations.__file__).parent).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


async def test_a_migration_that_fails_leaves_nothing(location, monkeypatch):
    monkeypatch.setattr(op, "create_index", lambda *_: op.execute("NO SUCH STATEMENT"))
    assert "Cannot use the database" in await refusal(location)
    assert await age(location) == "empty"


async def test_processes_that_start_together_migrate_once(postgres):
    url = postgres.new_database()
    start = (
        "import asyncio, sys; from bot.storage import Database; "
        "from bot.storage.migrations import upgrade; import alembic.command, asyncpg\n"
        "async def start(): await (await Database.open(sys.argv[1])).close()\n"
        "print(flush=True); input(); asyncio.run(start())"
    )
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    bots = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", start, url, **pipes)
        for _ in range(2)
    ]
    for bot in bots:
        await bot.stdout.readline()
    await asyncio.gather(*(bot.communicate(b"\n") for bot in bots))
    assert [bot.returncode for bot in bots] == [0, 0]
    assert await age(url) == "current"


async def test_a_database_from_a_newer_release_is_refused(db, location):
    async with db.link.write() as sql:
        await sql.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    await db.close()
    assert "from a newer release" in await refusal(location)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("CREATE TABLE recipes (name)", "another program's tables"),
        ("CREATE TABLE alembic_version AS SELECT 'ab12' AS version_num", "another program's"),
        (
            "CREATE TABLE alembic_version AS SELECT '9999' AS version_num;"
            "CREATE TABLE servers (a); CREATE TABLE results (a)",
            "newer release",
        ),
        (None, "not a SQLite database"),
    ],
)
async def test_a_refused_file_is_left_untouched(tmp_path, script, why):
    file = tmp_path / "other.db"
    if script:
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)
    else:
        file.write_text("A shopping list, not a database.\n" * 20)
    before = file.read_bytes()
    assert why in await refusal(file)
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]


async def test_a_place_that_cannot_be_written_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "it is a folder" in await refusal(tmp_path)
    assert "not a writable folder" in await refusal(tmp_path / "file" / "slapdeck.db")
    assert "too long" in await refusal(tmp_path / ("x" * 300))
    # Permissions do not bind root, so the answer is given for the system.
    monkeypatch.setattr(os, "access", lambda path, _: path == tmp_path)
    assert "it is not writable" in await refusal(tmp_path / "file")


async def test_a_new_file_is_private_and_may_have_any_name(tmp_path, opened):
    file = tmp_path / "new folder" / "50% é?#.db"
    assert await age(file) == "empty"
    assert not file.parent.exists()
    await opened(file)
    assert await age(file) == "current"
    assert os.name != "posix" or file.stat().st_mode & 0o077 == 0


async def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert "postgres extra" in await refusal(f"postgresql://me:{PASSWORD}@127.0.0.1/db")


async def test_other_kinds_of_url_are_refused():
    assert "not supported" in await refusal(f"mysql://me:{PASSWORD}@127.0.0.1/db")


async def test_postgres_refusals_say_why_without_the_password(postgres):
    url = postgres.new_database()
    assert "user name or password" in await refusal(url.replace(PASSWORD, PASSWORD + "x"))
    assert "no database of that name" in await refusal(url + "x")
    assert "malformed" in await refusal(url.replace(PASSWORD, f"a/{PASSWORD}"))
    assert "malformed" in await refusal(url.replace(str(postgres.port), "port"))
    assert "read-only" in await refusal(url + "?default_transaction_read_only=on")
    assert await age(url.replace("postgresql:", "postgres:") + "?sslmode=disable") == "empty"
    postgres.stop()
    try:
        assert "cannot be reached" in await refusal(f"{url}?password={PASSWORD}")
    finally:
        postgres.start()
