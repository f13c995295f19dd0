"""One bot to a SQLite file, or to a shard: a second would play the same saved games."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

from bot.host import HostError
from bot.host.settings import Settings
from bot.storage.database import link_to
from bot.storage.location import is_url
from bot.tables.shards import EVERY_SERVER

# Long enough for `is_held`, in another process, to look and let go.
WAIT = 0.25


@asynccontextmanager
async def sole_host(settings: Settings) -> AsyncIterator[None]:
    if not is_url(settings.database):
        with run_lock(settings.database, ", or set SLAPDECK_DATABASE to another file"):
            yield
        return
    # Its driver is optional.
    from bot.storage.claim import claim

    async with claim(settings.database, settings.shards):
        yield


@asynccontextmanager
async def nobody_hosting(location: str) -> AsyncIterator[None]:
    """Keeps every process off the database, whichever its shards."""
    async with AsyncExitStack() as held:
        held.enter_context(run_lock(location))
        if is_url(location):
            name = link_to(location).name
            from bot.storage.claim import Taken, claim

            try:
                await held.enter_async_context(claim(location, EVERY_SERVER))
            except Taken:
                raise HostError(
                    f"Slapdeck is already running on the database {name}: stop it first."
                ) from None
        yield


@contextmanager
def run_lock(location: str, or_else: str = "") -> Iterator[None]:
    """Holds a SQLite file. PostgreSQL is meant to be shared, and is left alone."""
    if is_url(location):
        yield
        return
    database = Path(location).resolve()
    with ExitStack() as held:
        try:
            database.parent.mkdir(parents=True, exist_ok=True)
            # SQLite's own lock on an empty file works on every system, and dies with the process.
            lock = held.enter_context(closing(sqlite3.connect(f"{database}-lock", timeout=WAIT)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", None) == "SQLITE_BUSY":
                raise HostError(
                    f"Slapdeck is already running on the database {database}: stop it "
                    f"first{or_else}."
                ) from None
            raise HostError(
                f"Cannot write the lock file {database}-lock: delete it if it exists, and make "
                "its folder writable by this user."
            ) from None
        yield


def is_held(location: str) -> bool:
    """Whether another process has the `run_lock` of a SQLite file."""
    lock = Path(f"{Path(location).resolve()}-lock")
    try:
        with closing(sqlite3.connect(f"{lock.as_uri()}?mode=ro", uri=True, timeout=0)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            return True
        try:
            lock.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError:
            pass
        raise HostError(f"Cannot read {lock}: run this as the bot's own user.") from None
    return False
