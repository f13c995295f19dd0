"""Whole databases: a backup while the bot runs, and the move to PostgreSQL."""

import asyncio
import os
import sqlite3
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path
from typing import Any

from sqlalchemy import Table, delete, insert, literal, select, text

from bot.shards import EVERY_SERVER
from bot.storage import schema
from bot.storage.database import link_to
from bot.storage.link import DatabaseUnusable, Link
from bot.storage.sqlite import SqliteLink, cause

_ROWS_AT_ONCE = 500
# A bot that has started once, and seen no games, has written to these alone.
_NOTES = (schema.meta, schema.leases)


async def backup(location: str | Path, file: Path) -> None:
    """Write the database, as of one moment, to a new SQLite file. Raises DatabaseUnusable."""
    async with _source(location) as source:
        try:
            file = _new_file(file)
            # Finished under another name, so that an interrupted backup is not taken for a whole.
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=".slapdeck-") as folder:
                draft = Path(folder, "backup")
                await asyncio.to_thread(draft.touch, mode=0o600)
                if isinstance(source, SqliteLink):
                    await asyncio.to_thread(_vacuum, source.path, draft)
                else:
                    await _copy(source, SqliteLink(draft))
                _publish(draft, file)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseUnusable(
                f"Cannot write the backup {file} ({cause(error)}): mend that, or name another file."
            ) from None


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

    async with _source(location) as source:
        await target.examine()
        try:
            async with claim(url, EVERY_SERVER):
                return await _copy(source, target)
        except Taken:
            raise DatabaseUnusable(
                f"Slapdeck is already running on the database {target.name}, and would not see "
                "the copied games: stop it first."
            ) from None


@asynccontextmanager
async def _source(location: str | Path) -> AsyncIterator[Link]:
    async with link_to(location) as source:
        if await source.examine() == "empty":
            raise DatabaseUnusable(
                f"There is no Slapdeck database at {source.name} to copy: check SLAPDECK_DATABASE."
            )
        yield source


def _new_file(file: Path) -> Path:
    file = file.expanduser().absolute()
    if os.path.lexists(file):
        raise DatabaseUnusable(f"{file} already exists and was left untouched: name a new file.")
    return file


def _vacuum(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as connection:
        connection.execute("VACUUM INTO ?", [str(draft)])


def _publish(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.rename(_new_file(file))


async def _copy(source: Link, target: Link) -> int:
    if await source.examine() != "current":
        raise DatabaseUnusable(
            f"The database {source.name} is from an older release: start the bot on it once to "
            "upgrade it, then try again."
        )
    copied = 0
    async with target:
        await target.open()
        async with target.patiently() as sql, aclosing(_rows(source)) as batches:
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


async def _rows(source: Link) -> AsyncGenerator[tuple[Table, list[dict[str, Any]]]]:
    async with source.patiently() as sql:
        if sql.dialect.name == "postgresql":
            await sql.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        for table in schema.metadata.sorted_tables:
            async with sql.stream(select(table)) as rows:
                async for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
                    yield table, [dict(row) for row in batch]
