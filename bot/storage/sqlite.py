"""A SQLite file in WAL mode: one writer at a time, and a few readers beside it."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache, lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import Select, bindparam
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import AsyncAdaptedQueuePool

from bot.storage import migrations, schema, wiped
from bot.storage.link import DatabaseUnusable, Link, LiveRow, Step, upsert
from bot.tables.records import StorageFailure

log = logging.getLogger(__name__)

# A move may wait out one such pause ahead of it and then its own, and must fail within two seconds.
BUSY_SECONDS = 0.9
# With the writer, they fill the engine's pool of five.
READERS = 4
SCRUB_RETRY_SECONDS = 0.5
# A megabyte, which is all that a move has to wait for.
SHRINK_PAGES = 256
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


async def _pragma(connection: aiosqlite.Connection, name: str) -> Any:
    return next(iter(await connection.execute_fetchall(f"PRAGMA {name}")))[0]


@lru_cache(256)
def _compiled(query: Select[Any]) -> tuple[str, list[tuple[str, object]]]:
    """Its SQL, and the name and built-in value of each parameter in turn."""
    compiled = query.compile(dialect=sqlite.dialect())
    return str(compiled), [
        (name, compiled.binds[name].value) for name in compiled.positiontup or ()
    ]


class SqliteLink(Link):
    shared = False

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
        self._reading = asyncio.Semaphore(READERS)
        self._writing = asyncio.Lock()
        # For `put_live`. None while the file is gone, and once closed.
        self._direct: aiosqlite.Connection | None = None
        self._inodes: list[int] | None = None
        self._closed = False
        self._lockouts = 0
        self._scrubbing: asyncio.Task[None] | None = None

    @property
    def uri(self) -> str:
        # mode=rw never creates the file, so a deleted database cannot come back empty.
        return f"{self.path.as_uri()}?mode=rw"

    async def open(self, before_upgrade: Step | None = None) -> None:
        try:
            age = await self.examine()
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # It will hold everyone's cards.
                self.path.touch(mode=0o600)
                log.info("There was no database at %s, so a new one starts.", self.name)
            elif age == "empty":
                log.warning(
                    "The database %s is an empty file, so it starts as new. If it should hold "
                    "games, stop the bot and restore a backup.",
                    self.name,
                )
            if age == "older" and before_upgrade:
                await before_upgrade()
            await self._make_shrinkable()
            if age != "current":
                async with self._transaction("BEGIN IMMEDIATE") as connection:
                    await connection.run_sync(migrations.upgrade)
            await self._attach()
        except FAULTS as error:
            raise self._unusable(cause(error)) from None
        # The last run may have ended before it could.
        await self.scrub()

    async def _make_shrinkable(self) -> None:
        """Once in a file's life. One that has tables must be rewritten whole for it."""
        connection = await self._connect()
        try:
            if await _pragma(connection, "auto_vacuum"):
                return
            # Rewriting a damaged file could lose rows that can still be saved.
            if await _pragma(connection, "integrity_check(1)") != "ok":
                raise OSError(0, _CAUSES["CORRUPT"])
            await connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
        except FAULTS as error:
            log.warning("The database %s cannot shrink for now: %s.", self.name, cause(error))
        finally:
            await connection.close()

    async def examine(self) -> migrations.Age:
        try:
            if self.path.is_dir():
                raise self._unusable("it is a folder")
            self._check_access()
            if not self.path.exists():
                return "empty"
            if wiped.is_blank(self.path) and wiped.was_used(self.path):
                raise DatabaseUnusable(
                    f"The database {self.name} has been wiped: it was in use, and is now an empty "
                    "file. Restore a backup or, to start afresh, delete the file and any -wal file "
                    "beside it."
                )
            return self._accept(await self._age())
        except FAULTS as error:
            raise self._unusable(cause(error)) from None

    def _check_access(self) -> None:
        nearest = next(folder for folder in self.path.parents if folder.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise self._unusable(f"{nearest} is not a writable folder")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise self._unusable(_CAUSES["READONLY"])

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
            if self._scrubbing:
                self._scrubbing.cancel()
                await asyncio.wait([self._scrubbing])
            await self._detach()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with self._reader(), self._transaction("BEGIN") as connection:
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        async with self._turn_to_write(), self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    async def glance(self, query: Select[Any], **values: object) -> Sequence[Any]:
        # Straight to the driver, it takes one trip to its thread rather than eight.
        text, parameters = _compiled(query)
        async with self._reader(), self._engine.connect() as connection:
            driver: Any = (await connection.get_raw_connection()).driver_connection
            rows = await driver.execute_fetchall(text, [values.get(*each) for each in parameters])
        return [row[0] for row in rows]

    async def put_live(self, rows: Sequence[LiveRow]) -> None:
        # SQLite keeps a statement for each size, with its last values, so repeat a row to have few.
        size = 1 << (len(rows) - 1).bit_length()
        values = [*chain(*rows, *repeat(rows[-1], size - len(rows)))]
        async with self._turn_to_write() as direct:
            await direct.execute_fetchall(_put_live_sql(size), values)

    async def scrub(self) -> None:
        """A reader, such as a backup, pins the log. Moves go on, and it is emptied afterwards."""
        if await self._empty_log() or self._closed:
            return
        if self._scrubbing is None or self._scrubbing.done():
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def shrink(self) -> None:
        freed = SHRINK_PAGES
        while freed >= SHRINK_PAGES:
            async with self._turn_to_write() as direct:
                before = await _pragma(direct, "freelist_count")
                await direct.executescript(f"PRAGMA incremental_vacuum({SHRINK_PAGES})")
                freed = before - await _pragma(direct, "freelist_count")

    async def _keep_scrubbing(self) -> None:
        while True:
            await asyncio.sleep(SCRUB_RETRY_SECONDS)
            if await self._empty_log():
                return

    async def _empty_log(self) -> bool:
        try:
            # Most of the copying, and of the wait for the disk, needs no turn to write.
            async with self._reader(), self._engine.connect() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
            async with self._turn_to_write() as direct:
                try:
                    await direct.execute_fetchall("PRAGMA busy_timeout = 0")
                    (report,) = await direct.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await direct.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:g}")
        except StorageFailure:
            return False
        blocked = report[0]
        return not blocked

    @asynccontextmanager
    async def _reader(self) -> AsyncIterator[None]:
        try:
            if not self._in_place():
                async with self._writing:
                    await self._recover()
            async with self._reading:
                yield
        except FAULTS as error:
            raise self._failure(cause(error)) from None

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
        connection = await aiosqlite.connect(
            self.uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None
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
            main, wal = map(os.stat, self._files)
        except OSError:
            return None
        return [main.st_ino, wal.st_ino] if main.st_size else None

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
        wiped.mark_used(self.path)
        return self._direct

    async def _detach(self) -> None:
        async with AsyncExitStack() as no_readers:
            for _ in range(READERS):
                await no_readers.enter_async_context(self._reading)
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
            raise self._failure("it was emptied, deleted, moved or replaced")
        if await self._age() != "current":
            raise self._failure("it was replaced by a file that this release did not write")
        return await self._attach()


class SqliteSource(SqliteLink):
    """A file to copy from, which need not be writable."""

    @property
    def uri(self) -> str:
        file, wal = map(Path, self._files)
        writable = os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)
        # SQLite would need to make a log to read it. With none there, no bot has it open.
        return super().uri if writable or wal.exists() else f"{file.as_uri()}?immutable=1"

    def _check_access(self) -> None:
        if self.path.exists() and not os.access(self.path, os.R_OK):
            raise self._unusable("this user may not read it")
