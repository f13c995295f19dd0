"""What the queries need of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache
from typing import Any

from sqlalchemy import Select, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.migrations import Age
from bot.tables.records import StorageFailure

Transaction = AbstractAsyncContextManager[AsyncConnection]
Step = Callable[[], Awaitable[None]]
Insert = sqlite.Insert | postgresql.Insert
# The values of one row of `schema.live`, in column order.
LiveRow = tuple[str, int, int, int | None, str, str, str]
# The cause that each kind of database gives for a damaged page.
DAMAGED = "it is damaged"


class DatabaseUnusable(Exception):
    """One sentence for the host: what is wrong with the database, and what to do."""


class Damaged(StorageFailure):
    """The database met a damaged page. Trying again cannot help, but its other pages may serve."""


class Link(ABC):
    """Once open, every fault of the database is raised as StorageFailure."""

    # Says which database this is, without any password.
    name: str
    # Whether other bots may be using it at the same time.
    shared = True

    async def __aenter__(self) -> "Link":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @abstractmethod
    async def open(self, before_upgrade: Step | None = None) -> None:
        """Create or migrate the tables. Raises DatabaseUnusable."""

    @abstractmethod
    async def examine(self) -> Age:
        """Check that `open` would work, changing nothing. Raises DatabaseUnusable."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def read(self) -> Transaction: ...

    @abstractmethod
    def write(self) -> Transaction: ...

    async def glance(self, query: Select[Any], **values: object) -> Sequence[Any]:
        """One column of text or numbers, at the least cost: a lobby needs several for each tap.

        Build the query once, with a `bindparam` for each value.
        """
        async with self.read() as sql:
            return (await sql.scalars(query, values)).all()

    @abstractmethod
    def patiently(self) -> Transaction:
        """A transaction of any length, with no need to `open`. Raises DatabaseUnusable."""

    @abstractmethod
    async def put_live(self, rows: Sequence[LiveRow]) -> None:
        """Commit these rows as one, in a single call to the driver: every move comes this way."""

    @abstractmethod
    async def scrub(self) -> None:
        """Clear what was just deleted out of the database's own log, where that can be done."""

    @abstractmethod
    async def shrink(self) -> None:
        """Give the room of deleted rows back to the disk, by the end of the next `scrub`."""

    def _failure(self, why: str) -> StorageFailure:
        kind = Damaged if why == DAMAGED else StorageFailure
        return kind(f"The database {self.name} failed because {why}.")

    def _accept(self, age: Age) -> Age:
        if age == "newer":
            raise DatabaseUnusable(
                f"The database {self.name} is from a newer release of Slapdeck and was left "
                "untouched: upgrade Slapdeck, or restore a backup made by this release."
            )
        if age == "foreign":
            raise DatabaseUnusable(
                f"The database {self.name} holds another program's tables and was left "
                "untouched: set SLAPDECK_DATABASE to a database of Slapdeck's own."
            )
        return age


def insert(dialect: str, table: Table) -> Insert:
    """An INSERT that can take ON CONFLICT, which the two databases spell alike."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def upsert(dialect: str, table: Table, *columns: str) -> Insert:
    """Insert, or else overwrite these columns: by default, all but the key."""
    statement = insert(dialect, table)
    names = columns or [column.name for column in table.c if not column.primary_key]
    changes: dict[str, Any] = {name: statement.excluded[name] for name in names}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


def storable(words: str) -> str:
    """Users' words without what a database would refuse: NUL, and halves of surrogate pairs."""
    return words.replace("\0", "").encode(errors="replace").decode()
