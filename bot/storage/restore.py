"""Puts a backup in a database's place, all or nothing. No bot may be running on it."""

import shutil
import sqlite3
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, MetaData

from bot.storage import migrations, schema, transfer, wiped
from bot.storage.backups import Backups
from bot.storage.database import link_to
from bot.storage.link import DatabaseUnusable, Link
from bot.storage.sqlite import SqliteLink, SqliteSource, cause


async def restore(file: Path, backups: Backups) -> Path | None:
    """Gives the backup of what was replaced, if anything was. Raises DatabaseUnusable.

    An older release's backup is not upgraded, so that release can run on it again.
    """
    async with link_to(backups.location) as target:
        try:
            if isinstance(target, SqliteLink):
                return await _replace_file(file, target.path.resolve(), backups)
            return await _replace_tables(file, target, backups)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseUnusable(
                f"Cannot restore the database {target.name} ({cause(error)}): mend that, and "
                "try again."
            ) from None


async def _replace_file(file: Path, database: Path, backups: Backups) -> Path | None:
    with tempfile.TemporaryDirectory(dir=database.parent, prefix=".restore-") as folder:
        draft = await _checked_copy(file, folder)
        if await _age(database) == "foreign":
            raise DatabaseUnusable(
                f"The database {database} holds another program's tables and was left untouched: "
                "check SLAPDECK_DATABASE."
            )
        return _put_in_place(draft, database, backups)


def _put_in_place(draft: Path, database: Path, backups: Backups) -> Path | None:
    replaced = None
    if database.exists():
        replaced = backups.keep_as_it_is("before-restore", time.time())
        shutil.copymode(database, draft)
    # SQLite would play the old file's log into the new one.
    for suffix in ("-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    draft.replace(database)
    return replaced


async def _age(file: Path) -> migrations.Age | None:
    """None for one that is gone, wiped or too damaged to tell."""
    with suppress(DatabaseUnusable, OSError):
        if not wiped.is_blank(file):
            async with SqliteSource(file) as link, link.patiently() as sql:
                return await sql.run_sync(migrations.age)
    return None


async def _checked_copy(file: Path, folder: str) -> Path:
    draft = Path(folder, "restored")
    if await _age(file) in ("older", "current", "newer"):
        with suppress(transfer.Unreadable):
            await transfer.backup(file, draft, checked=True)
            return draft
    raise DatabaseUnusable(
        f"{file} is damaged, cannot be read, or is not a Slapdeck backup, so nothing was changed: "
        "name another."
    )


async def _replace_tables(file: Path, target: Link, backups: Backups) -> Path | None:
    with tempfile.TemporaryDirectory(prefix="slapdeck-") as folder:
        draft = await _checked_copy(file, folder)
        empty = await target.examine() == "empty"
        replaced = None if empty else await backups.make("before-restore", time.time())
        async with SqliteSource(draft) as source, target.patiently() as sql:
            source.name = str(file)
            await sql.run_sync(_drop_tables)
            await transfer.clone(source, sql)
    return replaced


def _drop_tables(connection: Connection) -> None:
    ours, tables = {*schema.metadata.tables, "alembic_version"}, MetaData()
    tables.reflect(connection, only=lambda name, _: name in ours)
    tables.drop_all(connection)
