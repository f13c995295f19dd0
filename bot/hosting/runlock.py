"""One bot to a SQLite file: a second would play the same saved games."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.hosting import HostError


@contextmanager
def run_lock(location: str) -> Iterator[None]:
    """PostgreSQL is meant to be shared, and is not locked."""
    if "://" in location:
        yield
        return
    database = Path(location).resolve()
    with ExitStack() as held:
        try:
            database.parent.mkdir(parents=True, exist_ok=True)
            # SQLite's own lock on an empty file works on every system, and dies with the process.
            lock = held.enter_context(closing(sqlite3.connect(f"{database}-lock", timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", None) == "SQLITE_BUSY":
                raise HostError(
                    f"Slapdeck is already running on the database {database}: stop it "
                    "first, or set SLAPDECK_DATABASE to another file."
                ) from None
            raise HostError(
                f"Cannot write the lock file {database}-lock: delete it if it exists, and make "
                "its folder writable by this user."
            ) from None
        yield
