"""A PostgreSQL server, which several processes may share. Needs the `postgres` extra."""

import socket
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import asyncpg  # type: ignore[import-untyped,unused-ignore]
from sqlalchemy import event, func, select
from sqlalchemy.exc import DisconnectionError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import migrations, postgres_url, schema
from bot.storage.link import DAMAGED, DatabaseUnusable, Link, LiveRow, Step, Transaction, upsert

MIGRATION_LOCK = int.from_bytes(b"slapdeck")
FAULTS = (
    SQLAlchemyError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
    UnicodeError,
)

# By SQLSTATE, or its first two characters.
_CAUSES = {
    "08": "the server cannot be reached",
    "25006": "it is read-only",
    "28": "the server refused the user name or password",
    "3D": "the server has no database of that name",
    "3F": "this user may not create tables in it",
    "42501": "this user lacks permission to write to it",
    "53100": "the disk is full",
    "53300": "the server has too many connections",
    "55P03": "another program has it locked",
    "57": "the server is stopping or starting",
    "XX001": DAMAGED,
    "XX002": DAMAGED,
}
_NO_TLS = "the server does not offer TLS"


def cause(error: BaseException) -> str:
    """Why PostgreSQL failed, from the error's code alone: its text may quote stored data."""
    error = getattr(error, "orig", None) or error
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    if isinstance(error, ssl.SSLError):
        return "TLS could not be set up"
    if isinstance(error, ConnectionError) and "rejected SSL" in str(error):
        return _NO_TLS
    if isinstance(error, socket.gaierror):
        return "its host's name cannot be found"
    if isinstance(error, OSError):
        return _CAUSES["08"]
    code = getattr(error, "sqlstate", None) or type(error).__name__
    return _CAUSES.get(code) or _CAUSES.get(code[:2], f"it reported {code}")


def _drop_if_closed(connection: Any, *_: object) -> None:
    # The driver has already noticed a restarted server, so this costs no round trip.
    if connection.driver_connection.is_closed():
        raise DisconnectionError


class PostgresLink(Link):
    def __init__(self, url: str) -> None:
        self._url = postgres_url.parse(url)
        self.name = self._url.name
        self._engine = self._make_engine(
            hurried=True, timeout=2, command_timeout=5, server_settings={"lock_timeout": "900ms"}
        )
        self._put_live_sql = str(upsert("postgresql", schema.live).compile(self._engine))
        self._closed = False

    async def open(self, before_upgrade: Step | None = None) -> None:
        async with self.patiently() as connection:
            # Processes that start together take turns, and the later ones find nothing to do.
            await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            age = await self._check(connection)
            if age == "older" and before_upgrade:
                await before_upgrade()
            if age != "current":
                await connection.run_sync(migrations.upgrade)

    async def examine(self) -> migrations.Age:
        async with self.patiently() as connection:
            return await self._check(connection)

    @asynccontextmanager
    async def patiently(self) -> AsyncIterator[AsyncConnection]:
        engine = self._make_engine(timeout=10)
        try:
            async with engine.begin() as connection:
                yield connection
        except ssl.SSLError as error:  # A refused certificate is a ValueError too.
            raise self._refusal(error) from None
        except (ValueError, OverflowError):
            raise DatabaseUnusable(postgres_url.MALFORMED) from None
        except FAULTS as error:
            raise self._refusal(error) from None
        finally:
            await engine.dispose()

    async def close(self) -> None:
        self._closed = True
        await self._engine.dispose()

    def read(self) -> Transaction:
        return self.write()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        if self._closed:
            raise self._failure("it has been closed")
        try:
            async with self._engine.begin() as connection:
                yield connection
        except FAULTS as error:
            raise self._failure(cause(error)) from None

    async def scrub(self) -> None:
        """The server vacuums and recycles its log by itself."""

    async def shrink(self) -> None:
        """The server's own vacuuming puts the room to use again."""

    async def put_live(self, rows: Sequence[LiveRow]) -> None:
        async with self.write() as connection:
            driver: Any = (await connection.get_raw_connection()).driver_connection
            # Atomic by itself, and one round trip: SQLAlchemy sends BEGIN only for its own queries.
            await driver.executemany(self._put_live_sql, rows)

    async def connect(self, hurried: bool = False, **options: Any) -> Any:
        """A `hurried` connection is for a move, which cannot wait for the URL's connect_timeout."""
        if self._url.timeout and not hurried:
            options["timeout"] = self._url.timeout
        return await asyncpg.connect(self._url.dsn, ssl=self._url.roots, **options)

    def _make_engine(self, **options: Any) -> AsyncEngine:
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: self.connect(**options),
            pool_timeout=2,
            hide_parameters=True,
        )
        event.listen(engine.sync_engine, "checkout", _drop_if_closed)
        return engine

    async def _check(self, connection: AsyncConnection) -> migrations.Age:
        age = self._accept(await connection.run_sync(migrations.age))
        if await connection.scalar(select(func.current_setting("transaction_read_only"))) == "on":
            raise self.unusable(_CAUSES["25006"])
        may_create = select(func.has_schema_privilege(func.current_schema(), "CREATE"))
        if age != "current" and not await connection.scalar(may_create):
            raise self.unusable(_CAUSES["3F"])
        return age

    def unusable(self, why: str, mend: str = "check the server and its URL") -> DatabaseUnusable:
        return DatabaseUnusable(f"Cannot use the database {self.name} because {why}: {mend}.")

    def _refusal(self, error: BaseException) -> DatabaseUnusable:
        why = cause(error)
        for option in self._url.options:
            if f'parameter "{option}"' in str(error):
                why = f"the server does not accept the URL's option {option}"
                return self.unusable(why, "correct it, or take it out")
        if isinstance(error, ssl.SSLCertVerificationError):
            mend = "use the host name that it was made for, and add sslrootcert=FILE if it has a "
            mend += "root of its own"
        elif why == _NO_TLS:
            mend = "turn TLS on there, or take sslmode out of the URL"
        else:
            return self.unusable(why)
        if self._url.binds_channel:
            mend += " (channel_binding=require counts as sslmode=verify-full)"
        return self.unusable(why, mend)
