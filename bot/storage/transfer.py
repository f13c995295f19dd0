"""Whole databases: a backup while the bot runs, and the move to PostgreSQL."""

import asyncio
import os
import sqlite3
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path
from typing import Any

from sqlalchemy import MetaData, Table, delete, insert, literal, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import migrations, schema
from bot.storage.database import link_to
from bot.storage.link import DAMAGED, DatabaseUnusable, Link
from bot.storage.sqlite import SqliteLink, SqliteSource, cause
from bot.tables.shards import EVERY_SERVER

DRAFT_PREFIX = ".slapdeck-"
_ROWS_AT_ONCE = 500
# A bot that has started once, and seen no games, has written to these alone.
_NOTES = (schema.meta, schema.leases)
# Of the faults of a copy from one SQLite file to a new one, these can only be the source's.
_SOURCE_FAULTS = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_BUSY", "SQLITE_IOERR_READ")


class Unreadable(DatabaseUnusable):
    """The fault is in the database that was to be copied."""


class _Draft(SqliteLink):
    """A backup under way, whose faults are told under the name that the host gave."""

    def _unusable(self, why: str) -> DatabaseUnusable:
        return _unwritable(self.name, why)


async def backup(location: str | Path, file: Path, checked: bool = False) -> None:
    """Write the database, as of one moment, to a new SQLite file. Raises DatabaseUnusable.

    A `checked` one is opened and read through first, and is not kept unless it is whole.
    """
    async with _source(location) as source:
        try:
            file = _new_file(file)
            # Finished under another name, so that an interrupted backup is not taken for a whole.
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=DRAFT_PREFIX) as folder:
                draft = Path(folder, "backup")
                await asyncio.to_thread(draft.touch, mode=0o600)
                if isinstance(source, SqliteLink):
                    await asyncio.to_thread(_vacuum, source, draft)
                else:
                    async with _Draft(draft) as target:
                        target.name = str(file)
                        async with target.patiently() as sql:
                            await clone(source, sql)
                if checked and not await asyncio.to_thread(_is_whole, draft):
                    raise _unreadable(source, DAMAGED)
                await asyncio.to_thread(_publish, draft, file)
        except (OSError, sqlite3.Error) as error:
            raise _unwritable(file, cause(error)) from None


async def clone(source: Link, target: AsyncConnection) -> None:
    """Give an empty database the source's tables and rows, whichever release they are from."""
    async with source.patiently() as sql:
        revision = await sql.run_sync(migrations.revision_of)
    await target.run_sync(migrations.upgrade, revision)
    tables = MetaData()
    await target.run_sync(tables.reflect, only=lambda name, _: name != "alembic_version")
    async with aclosing(_rows(source, tables)) as batches:
        async for table, rows in batches:
            await target.execute(insert(table), rows)


async def copy(location: str | Path, url: str) -> int:
    """Copy all rows or none into an empty PostgreSQL, and count them. Raises DatabaseUnusable."""
    target = link_to(url)
    if isinstance(target, SqliteLink):
        raise DatabaseUnusable("The database to copy into must be a postgresql:// URL.")
    if str(location) == url:
        raise DatabaseUnusable(
            "SLAPDECK_DATABASE is already that URL: set it to the database to copy from."
        )
    # Its driver is optional.
    from bot.storage.claim import Taken, claim

    async with _source(location) as found, _upgraded(found) as source:
        await target.examine()
        try:
            async with claim(url, EVERY_SERVER):
                return await _copy(source, target)
        except Taken:
            raise DatabaseUnusable(
                f"Slapdeck is already running on the database {target.name}, and would not see "
                "the copied games: stop it first."
            ) from None


async def check_source(location: str | Path) -> None:
    """Raises DatabaseUnusable unless there is a database to read there."""
    async with _source(location):
        pass


@asynccontextmanager
async def _source(location: str | Path) -> AsyncIterator[Link]:
    link = link_to(location)
    async with SqliteSource(link.path) if isinstance(link, SqliteLink) else link as source:
        if await _age(source) == "empty":
            raise DatabaseUnusable(
                f"There is no Slapdeck database at {source.name} to copy: check SLAPDECK_DATABASE."
            )
        yield source


async def _age(source: Link) -> migrations.Age:
    if not isinstance(source, SqliteLink):
        # `examine` would refuse a server that is read-only, such as a replica.
        async with source.patiently() as sql:
            if (age := await sql.run_sync(migrations.age)) not in ("newer", "foreign"):
                return age
    return await source.examine()


@asynccontextmanager
async def _upgraded(source: Link) -> AsyncIterator[Link]:
    """An older release's file, such as a backup, is left as it is: a copy of it is upgraded."""
    if not isinstance(source, SqliteLink) or await _age(source) == "current":
        yield source
        return
    with tempfile.TemporaryDirectory(prefix="slapdeck-") as folder:
        await backup(source.path, Path(folder, "upgraded"))
        async with SqliteLink(Path(folder, "upgraded")) as upgraded:
            upgraded.name = source.name
            await upgraded.open()
            yield upgraded


def _unwritable(file: str | Path, why: str) -> DatabaseUnusable:
    return DatabaseUnusable(
        f"Cannot write the backup {file} ({why}): mend that, or name another file."
    )


def _unreadable(source: Link, why: str) -> Unreadable:
    return Unreadable(
        f"Cannot read the database {source.name} because {why}, so nothing was copied: keep your "
        "earlier backups, and run slapdeck doctor."
    )


def _new_file(file: Path) -> Path:
    file = file.expanduser().absolute()
    if os.path.lexists(file):
        raise DatabaseUnusable(f"{file} already exists and was left untouched: name a new file.")
    return file


def _vacuum(source: SqliteLink, draft: Path) -> None:
    uri, changed_at = source.uri, source.path.stat().st_mtime_ns
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            connection.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(_SOURCE_FAULTS):
            raise _unreadable(source, cause(error)) from None
        raise
    # A read-only file is read without locks, which a bot that starts meanwhile cannot know.
    if uri.endswith("immutable=1") and source.path.stat().st_mtime_ns != changed_at:
        raise DatabaseUnusable(f"The database {source.name} changed during the backup: try again.")


def _is_whole(draft: Path) -> bool:
    with closing(sqlite3.connect(f"{draft.as_uri()}?mode=ro", uri=True)) as connection:
        try:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError:
            return False


def _publish(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.rename(_new_file(file))


async def _copy(source: Link, target: Link) -> int:
    if await _age(source) != "current":
        raise DatabaseUnusable(
            f"The database {source.name} is from an older release: start the bot on it once to "
            "upgrade it, then try again."
        )
    copied = 0
    async with target:
        await target.open()
        async with target.patiently() as sql, aclosing(_rows(source, schema.metadata)) as batches:
            for table in schema.metadata.sorted_tables:
                if table in _NOTES:
                    await sql.execute(delete(table))
                elif await sql.scalar(select(literal(1)).select_from(table).limit(1)):
                    raise DatabaseUnusable(
                        f"The database {target.name} already holds data and was left untouched: "
                        "copy into an empty one."
                    )
            async for table, rows in batches:
                await sql.execute(insert(table), rows)
                copied += len(rows)
    return copied


async def _rows(
    source: Link, tables: MetaData
) -> AsyncGenerator[tuple[Table, list[dict[str, Any]]]]:
    async with source.patiently() as sql:
        if sql.dialect.name == "postgresql":
            await sql.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        for table in tables.sorted_tables:
            try:
                async with sql.stream(select(table)) as rows:
                    async for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
                        yield table, [dict(row) for row in batch]
            except ValueError:
                raise _unreadable(source, f"a row of its {table.name} table is damaged") from None
