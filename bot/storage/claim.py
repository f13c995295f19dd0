"""One process to a shard on a shared PostgreSQL: two would play the same saved games."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.storage.link import DatabaseUnusable
from bot.storage.postgres import FAULTS, PostgresLink, cause
from bot.tables.shards import Shards

log = logging.getLogger(__name__)

# Shorter than a start, so that after a restart of the server a running process gets in first.
CHECK_SECONDS = 1.0
# Longer than the server takes to drop a silent connection, so as not to meet our own old locks.
SILENCE_SECONDS = 60
_SETTINGS = {
    # Free the shards of a machine that has vanished after about 30 s, not two hours.
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "30000",
    # Time to notice a process that was killed a moment ago.
    "lock_timeout": "2s",
}
_LOCK_TIMED_OUT = "55P03"
# Advisory locks last as long as their connection. Each is keyed by the schema, then by a shard,
# or by minus the shard count.
_SCHEMA = "(SELECT oid::int FROM pg_namespace WHERE nspname = current_schema())"
_TAKE_SHARD = f"SELECT pg_advisory_lock({_SCHEMA}, $1)"
_DECLARE_COUNT = f"SELECT pg_advisory_lock_shared({_SCHEMA}, -$1::int)"
_OTHERS = f"""
    SELECT DISTINCT objid::int FROM pg_locks JOIN pg_database d ON d.oid = database
    WHERE locktype = 'advisory' AND objsubid = 2 AND datname = current_database()
        AND classid::int = {_SCHEMA} AND pid != pg_backend_pid()
"""


class Taken(DatabaseUnusable):
    """Another process hosts some of these servers."""


async def hosted(url: str) -> Shards | None:
    """The shards of all the running processes. Raises DatabaseUnusable."""
    async with _connected(PostgresLink(url)) as connection:
        keys = sorted(key for (key,) in await connection.fetch(_OTHERS))
        await connection.close()
    return Shards(tuple(key for key in keys if key >= 0), -keys[0]) if keys else None


@asynccontextmanager
async def claim(url: str, shards: Shards) -> AsyncIterator[None]:
    """Raises Taken at the start, or out of the block if the shards are lost to another process."""
    link, holder = PostgresLink(url), asyncio.current_task()
    assert holder
    connection = await _take(link, shards)

    async def keep() -> None:
        """A restart of the server drops every lock. Ends only if somebody else then has them."""
        nonlocal connection
        with suppress(Taken):
            while True:
                await _until_broken(connection)
                log.warning("Lost the database %s; moves are refused until it is back", link.name)
                connection = await _take_when_back(link, shards)
                log.info("The database %s is back", link.name)
        holder.cancel()

    keeping = asyncio.create_task(keep())
    try:
        yield
    except asyncio.CancelledError:
        if not keeping.done():
            raise
        holder.uncancel()
        raise Taken(
            f"Another process took over these servers while the database {link.name} was away, so "
            "this one has stopped: give each process its own SLAPDECK_SHARD_IDS."
        ) from None
    finally:
        keeping.cancel()
        connection.terminate()


async def _until_broken(connection: Any) -> None:
    with suppress(*FAULTS):
        while await connection.fetchval("SELECT true", timeout=SILENCE_SECONDS):  # noqa: ASYNC110
            await asyncio.sleep(CHECK_SECONDS)
    connection.terminate()


async def _take_when_back(link: PostgresLink, shards: Shards) -> Any:
    while True:
        try:
            return await _take(link, shards)
        except Taken:
            raise
        except DatabaseUnusable:
            await asyncio.sleep(CHECK_SECONDS)


async def _take(link: PostgresLink, shards: Shards) -> Any:
    running = f"Slapdeck is already running on the database {link.name}"
    async with _connected(link) as connection:
        await connection.execute(_DECLARE_COUNT, shards.count)
        counts = {-key for (key,) in await connection.fetch(_OTHERS) if key < 0} - {shards.count}
        if counts:
            raise Taken(
                f"{running} {_split(max(counts))}, but this process is set to run "
                f"{_split(shards.count)}: give every process the same SLAPDECK_SHARD_COUNT and its "
                "own SLAPDECK_SHARD_IDS, stopping them all to change the count."
            )
        for shard in sorted(shards.ids):
            try:
                await connection.execute(_TAKE_SHARD, shard)
            except FAULTS as error:
                if getattr(error, "sqlstate", None) != _LOCK_TIMED_OUT:
                    raise
                raise Taken(
                    f"{running} for {Shards((shard,), shards.count)}: stop that process, or give "
                    "each its own SLAPDECK_SHARD_IDS."
                ) from None
        return connection


def _split(count: int) -> str:
    return "for every server" if count == 1 else f"as part of {count} shards"


@asynccontextmanager
async def _connected(link: PostgresLink) -> AsyncIterator[Any]:
    """A connection that stays open unless the block fails."""
    try:
        connection = await link.connect(timeout=10, command_timeout=10, server_settings=_SETTINGS)
        try:
            yield connection
        except BaseException:
            connection.terminate()
            raise
    except FAULTS as error:
        raise link.unusable(cause(error)) from None
