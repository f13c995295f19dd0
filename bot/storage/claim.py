"""One process to a shard on a shared PostgreSQL: two would play the same saved games."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.shards import Shards
from bot.storage.link import DatabaseUnusable
from bot.storage.postgres import FAULTS, PostgresLink, cause

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
# The server frees the shards of a machine that has vanished after about 30 s, not two hours.
_SETTINGS = {
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    # Time for it to notice a process that was killed a moment ago.
    "lock_timeout": "2s",
}
_LOCK_TIMED_OUT = "55P03"
# Advisory locks last as long as their connection. Each is keyed by the schema, then by a shard,
# or by minus the shard count.
_SCHEMA = "(SELECT oid::int FROM pg_namespace WHERE nspname = current_schema())"
_TAKE_SHARD = f"SELECT pg_advisory_lock({_SCHEMA}, $1)"
_DECLARE_COUNT = f"SELECT pg_advisory_lock_shared({_SCHEMA}, -$1::int)"
_COUNTS = f"""
    SELECT DISTINCT -objid::int FROM pg_locks JOIN pg_database d ON d.oid = database
    WHERE locktype = 'advisory' AND objsubid = 2 AND datname = current_database()
        AND classid::int = {_SCHEMA} AND objid::int < 0
"""


@asynccontextmanager
async def claim(url: str, shards: Shards) -> AsyncIterator[None]:
    """Raises DatabaseUnusable if another process hosts any of these servers."""
    link = PostgresLink(url)
    connection = await _take(link, shards)

    async def keep() -> None:
        """A restart of the server drops every lock."""
        nonlocal connection
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            if connection.is_closed():
                try:
                    connection = await _take(link, shards)
                except DatabaseUnusable as error:
                    log.warning("%s", error)

    keeping = asyncio.create_task(keep())
    try:
        yield
    finally:
        keeping.cancel()
        with suppress(*FAULTS):
            await connection.close(timeout=2)


async def _take(link: PostgresLink, shards: Shards) -> Any:
    connection = None
    try:
        try:
            connection = await link.connect(timeout=10, server_settings=_SETTINGS)
            await connection.execute(_DECLARE_COUNT, shards.count)
            for shard in sorted(shards.ids):
                await connection.execute(_TAKE_SHARD, shard)
            overlaps = len(await connection.fetch(_COUNTS)) > 1
        except FAULTS as error:
            if getattr(error, "sqlstate", None) != _LOCK_TIMED_OUT:
                raise link.unusable(cause(error)) from None
            overlaps = True
        if overlaps:
            raise DatabaseUnusable(
                f"Slapdeck is already running on the database {link.name} for some of these "
                "servers: stop it first, or give every process the same SLAPDECK_SHARD_COUNT and "
                "its own SLAPDECK_SHARD_IDS."
            )
    except BaseException:
        if connection:
            connection.terminate()
        raise
    return connection
