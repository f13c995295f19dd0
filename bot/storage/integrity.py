"""Looks through a whole database for damage. Its findings quote no card and no name."""

import logging
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Column, Table, exists, inspect, select
from sqlalchemy.exc import DatabaseError

from bot.club.recount import sound_totals
from bot.storage import results, schema
from bot.storage.link import DatabaseUnusable, Link
from bot.storage.listings import in_shards
from bot.storage.live import read_frame
from bot.storage.replays import unpack
from bot.storage.rows import checked, unchecked
from bot.storage.schema import SNAPSHOT, live, totals
from bot.storage.servers import ServerSettings, hold_server
from bot.tables.records import GameResult, SavedTable, SeatResult, StorageFailure
from bot.tables.shards import Shards
from bot.tables.snapshot import load_events

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 100
_RESULT = TypeAdapter(GameResult)
_SETTINGS = TypeAdapter(ServerSettings)
# What each row must pass, beyond having values of the right types. They raise ValueError.
_CHECKS: Mapping[str, Callable[[dict[str, Any]], object]] = {
    "totals": sound_totals,
    "seats": TypeAdapter(SeatResult).validate_python,
    "results": lambda row: _RESULT.validate_python(row | {"seats": ()}),
    "replays": lambda row: unpack(row["frames"]),
    "servers": lambda row: _SETTINGS.validate_python(row["settings"]),
}


async def damage(link: Link, check_table: Callable[[SavedTable], object]) -> AsyncIterator[str]:
    """Names each damaged thing. Changes nothing, and takes a database of any released age."""

    def check_live(row: dict[str, Any]) -> None:
        if row["number"] == SNAPSHOT:
            check_table(SavedTable(row["table_id"], row["guild_id"], row["state"]))
        else:
            load_events(read_frame(row).events)

    checks = {**_CHECKS, "live": check_live}
    found = False
    for table in schema.metadata.sorted_tables:
        try:
            if not await _pages_whole(link, table.name):
                found = True
                yield f"Pages of the table {table.name}, or of its indexes, are damaged"
                continue
            async for key in _bad_rows(link, table, checks.get(table.name)):
                yield f"{_name(table, key)} is damaged"
            if table is live:
                for table_id in await _without_snapshot(link):
                    yield f"The saved game {table_id} has frames but no snapshot"
        except DatabaseUnusable as error:
            found = True
            yield f"The table {table.name} cannot be read. {error}".rstrip(".")
    if not found and not await _pages_whole(link):
        yield "The file's list of pages is damaged"


async def mend_totals(link: Link, shards: Shards) -> None:
    """Count these servers' damaged totals again, so that their leaderboards can be read."""
    try:
        for key in [key async for key in _bad_rows(link, totals, sound_totals, shards)]:
            # A row whose key is damaged is nobody's.
            with suppress(ValueError):
                whose = checked(totals.primary_key, key)
                async with link.write() as sql:
                    await hold_server(sql, whose["guild_id"])
                    await results.recount_totals(sql, **whose)
    except (DatabaseUnusable, StorageFailure) as error:
        log.error("The totals could not be checked; run slapdeck doctor. %s", error)


async def _pages_whole(link: Link, table: str | None = None) -> bool:
    """PostgreSQL has no such check: it fails at a damaged page when the rows are read."""
    async with link.patiently() as sql:
        if sql.dialect.name != "sqlite":
            return True
        if table and not await sql.run_sync(lambda sync: inspect(sync).has_table(table)):
            return True
        try:
            report = await sql.exec_driver_sql(f"PRAGMA integrity_check({table or 1})")
            return report.scalars().all() == ["ok"]
        except DatabaseError:
            await sql.rollback()
            return False


async def _bad_rows(
    link: Link,
    table: Table,
    check: Callable[[dict[str, Any]], object] | None,
    shards: Shards | None = None,
) -> AsyncIterator[Sequence[Any]]:
    """The key, unchecked, of each."""
    async with link.patiently() as sql:
        # Until it is upgraded, an older database lacks the newer tables and columns.
        stored = await sql.run_sync(lambda sync: inspect(sync).get_multi_columns())
        names = {column["name"] for column in stored.get((None, table.name), ())}
        columns: list[Column[Any]] = [column for column in table.c if column.name in names]
        if not columns:
            return
        query = select(*unchecked(sql, columns))
        if shards:
            query = query.where(in_shards(table.c.guild_id, shards))
        async with sql.stream(query) as rows:
            async for batch in rows.partitions(_ROWS_AT_ONCE):
                for row in batch:
                    try:
                        values = checked(columns, row)
                        if check:
                            check(values)
                    except ValueError:
                        yield [v for c, v in zip(columns, row, strict=True) if c.primary_key]


async def _without_snapshot(link: Link) -> list[str]:
    other = live.alias()
    snapshot = exists().where(other.c.table_id == live.c.table_id, other.c.number == SNAPSHOT)
    async with link.patiently() as sql:
        query = select(*unchecked(sql, [live.c.table_id])).where(~snapshot).distinct()
        return [_shown(table_id) for table_id in await sql.scalars(query)]


def _name(table: Table, key: Sequence[Any]) -> str:
    if table is live:
        game = f"saved game {_shown(key[0])}"
        return f"The {game}" if key[1] == SNAPSHOT else f"Frame {_shown(key[1])} of the {game}"
    # A deck's name is its owner's own words.
    parts = zip(table.primary_key, key, strict=True)
    where = ", ".join(f"{c.name} {_shown(value)}" for c, value in parts if c.name != "name")
    return f"The row of {table.name} with {where}"


def _shown(value: object) -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return "".join(c if c.isascii() and c.isprintable() else "?" for c in text[:40])
