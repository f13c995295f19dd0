"""A SQLite file in WAL mode: one writer at a time, and a reader beside it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from itertools import chain, repeat
from pathlib import Path

import aiosqlite
from sqlalchemy import bindparam
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import AsyncAdaptedQueuePool

from bot.storage import migrations, schema
from bot.storage.link import DatabaseUnusable, Link, LiveRow, upsert

# A move may wait out one such pause ahead of it and then its own, and must fail within two seconds.
BUSY_SECONDS = 0.9
FAULTS = (SQLAlchemyError, sqlite3.Error, OSError, UnicodeError)

# At DEBUG it would log each statement's values, and so every hand.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

_CAUSES = {
    "BUSY": "another program has it locked",
    "LOCKED": "another program has it locked",
    "FULL": "the disk is full",
    "IOERR": "the disk is full or failing",
    "READONLY": "it is not writable",
    "CANTOPEN": "it cannot be opened",
    "NOTADB": "it is not a SQLite database",
    "CORRUPT": "it is damaged",
}


def cause(error: BaseException) -> str:
    """Why SQLite failed, from the error's code alone: its text may quote stored data."""
    error = getattr(error, "orig", None) or error
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    code = getattr(error, "sqlite_errorname", type(error).__name__)
    return _CAUSES.get(code.removeprefix("SQLITE_").split("_")[0], f"it reported {code}")


@cache
def _put_live_sql(rows: int) -> str:
    values: list[dict[str, object]] = [
        {c.name: bindparam(f"{c.name}{n}") for c in schema.live.c} for n in range(rows)
    ]
    return str(upsert("sqlite", schema.live).values(values).compile(dialect=sqlite.dialect()))


class SqliteLink(Link):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self._files = (os.path.realpath(path), f"{os.path.realpath(path)}-wal")
        self._engine: AsyncEngine = create_async_engine(
            "sqlite+aiosqlite://",
            async_creator=self._connect,
            poolclass=AsyncAdaptedQueuePool,
            pool_reset_on_return=None,
            hide_parameters=True,
        )
        self._reading = asyncio.Lock()
        self._writing = asyncio.Lock()
        # For `put_live`. None while the file is gone, and once closed.
        self._direct: aiosqlite.Connection | None = None
        self._inodes: list[int] | None = None
        self._closed = False
        self._lockouts = 0

    async def open(self) -> None:
        try:
            age = await self.examine()
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # It will hold everyone's cards.
                self.path.touch(mode=0o600)
            if age != "current":
                async with self._transaction("BEGIN IMMEDIATE") as connection:
                    await connection.run_sync(migrations.upgrade)
            await self._attach()
        except FAULTS as error:
            raise self._unusable(cause(error)) from None

    async def examine(self) -> migrations.Age:
        try:
            if self.path.is_dir():
                raise self._unusable("it is a folder")
            nearest = next(folder for folder in self.path.parents if folder.exists())
            if not nearest.is_dir() or not os.access(nearest, os.W_OK):
                raise self._unusable(f"{nearest} is not a writable folder")
            if not self.path.exists():
                return "empty"
            if not os.access(self.path, os.W_OK):
                raise self._unusable(_CAUSES["READONLY"])
            return self._accept(await self._age())
        except FAULTS as error:
            raise self._unusable(cause(error)) from None

    @asynccontextmanager
    async def patiently(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._transaction("BEGIN") as connection:
                yield connection
        except FAULTS as error:
            raise self._unusable(cause(error)) from None

    def _unusable(self, why: str) -> DatabaseUnusable:
        return DatabaseUnusable(
            f"Cannot use the database {self.name} because {why}: mend that, or set "
            "SLAPDECK_DATABASE to another file."
        )

    async def close(self) -> None:
        async with self._writing:
            self._closed = True
            await self._detach()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        try:
            if not self._in_place():
                async with self._writing:
                    await self._recover()
            async with self._reading, self._transaction("BEGIN") as connection:
                yield connection
        except FAULTS as error:
            raise self._failure(cause(error)) from None

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        async with self._turn_to_write(), self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    async def put_live(self, rows: Sequence[LiveRow]) -> None:
        # SQLite keeps a statement for each size, with its last values, so repeat a row to have few.
        size = 1 << (len(rows) - 1).bit_length()
        values = [*chain(*rows, *repeat(rows[-1], size - len(rows)))]
        async with self._turn_to_write() as direct:
            await direct.execute_fetchall(_put_live_sql(size), values)

    async def scrub(self) -> None:
        async with self._turn_to_write() as direct:
            await direct.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[aiosqlite.Connection]:
        lockouts = self._lockouts
        async with self._writing:
            # Whoever queued behind a locked-out writer has waited long enough.
            if lockouts != self._lockouts:
                raise self._failure(_CAUSES["BUSY"])
            try:
                yield await self._recover()
                # SQLite would go on committing to a file that has been deleted.
                await self._recover()
            except FAULTS as error:
                self._lockouts += cause(error) == _CAUSES["BUSY"]
                raise self._failure(cause(error)) from None

    @asynccontextmanager
    async def _transaction(self, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self._engine.connect() as connection:
            try:
                await connection.exec_driver_sql(begin)
                yield connection
                await connection.commit()
            except FAULTS:
                # A failed COMMIT can leave the transaction open: never reuse its connection.
                await connection.invalidate()
                raise

    async def _connect(self) -> aiosqlite.Connection:
        # mode=rw never creates the file, so a deleted database cannot come back empty.
        connection = await aiosqlite.connect(
            f"{self.path.as_uri()}?mode=rw", uri=True, timeout=BUSY_SECONDS, isolation_level=None
        )
        try:
            # In WAL mode a commit then survives any crash of the bot, without waiting for the disk.
            await connection.execute_fetchall("PRAGMA synchronous = NORMAL")
            await connection.execute_fetchall("PRAGMA secure_delete = ON")
        except BaseException:
            await connection.close()
            raise
        return connection

    async def _age(self) -> migrations.Age:
        async with self._transaction("BEGIN") as connection:
            return await connection.run_sync(migrations.age)

    def _identify(self) -> list[int] | None:
        try:
            return [os.stat(file).st_ino for file in self._files]  # noqa: PTH116 (twice a move)
        except OSError:
            return None

    def _in_place(self) -> bool:
        return self._inodes is not None and self._inodes == self._identify()

    async def _attach(self) -> aiosqlite.Connection:
        self._direct = await self._connect()
        await self._direct.execute_fetchall("PRAGMA journal_mode = WAL")
        # The first read creates the log file.
        await self._direct.execute_fetchall("PRAGMA schema_version")
        self._inodes = self._identify()
        if self._inodes is None:
            raise OSError(0, "its disk does not support SQLite's write-ahead log")
        return self._direct

    async def _detach(self) -> None:
        async with self._reading:
            await self._engine.dispose()
            direct, self._direct, moved = self._direct, None, not self._in_place()
            self._inodes = None
            if direct:
                if moved:
                    # Empty the log into the old file, or it would corrupt one put in its place.
                    with suppress(sqlite3.Error):
                        await direct.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                await direct.close()

    async def _recover(self) -> aiosqlite.Connection:
        """Let go of a file that has gone, and take it up again when it is back."""
        if self._direct and self._in_place():
            return self._direct
        if self._closed:
            raise self._failure("it has been closed")
        was_attached = self._direct is not None
        await self._detach()
        if was_attached or not self.path.exists():
            raise self._failure("it was deleted, moved or replaced")
        if await self._age() != "current":
            raise self._failure("it was replaced by a file that this release did not write")
        return await self._attach()
