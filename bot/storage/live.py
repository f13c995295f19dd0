"""Tables in play: a snapshot and a row for each frame, until the game ends."""

import asyncio
import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Column, ColumnElement, case, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.evening import Played
from bot.storage import endings, listings, results, series
from bot.storage.link import Damaged, Link, LiveRow, upsert
from bot.storage.people import tables_naming
from bot.storage.replays import pack
from bot.storage.rows import checked, unchecked, value_of
from bot.storage.schema import SNAPSHOT, live, open_tables, set_aside
from bot.storage.servers import hold_server
from bot.tables.records import (
    Ended,
    Frame,
    GameResult,
    Listing,
    RatingChange,
    Resumable,
    SavedTable,
    Search,
    StorageFailure,
)
from bot.tables.shards import EVERY_SERVER, Shards

log = logging.getLogger(__name__)

# Bounds the size of a statement.
BATCH_ROWS = 100
_FRAME = [live.c[name] for name in Frame._fields]
# What a result can do without when their pages are damaged, the fewest first.
_SPARED = [c for n in range(3) for c in combinations(("replays", "live", "totals"), n + 1)]


def read_frame(row: Mapping[str, Any]) -> Frame:
    """Raises ValueError."""
    frame = Frame._make(row[name] for name in Frame._fields)
    from_json(frame.events)
    from_json(frame.state)
    return frame


@dataclass
class _Batch:
    """The rows of the moves that arrived while an earlier commit was under way."""

    rows: dict[tuple[str, int], LiveRow] = field(default_factory=dict)
    committed: bool = False
    failure: str | None = None


class LiveTables:
    """The `TableStore` of bot.tables.records."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._batch = _Batch()
        self._committing = asyncio.Lock()
        self._failed: _Batch | None = None
        # How many frames each table has stored, or None if in doubt. Adding deletes nothing.
        self._lengths: dict[str, int | None] = {}

    async def save(
        self,
        table: SavedTable,
        frames: Sequence[Frame],
        listing: Listing | None = None,
        holder: str | None = None,
    ) -> None:
        rows: list[LiveRow] = [(table.id, SNAPSHOT, table.guild_id, None, "", "", table.snapshot)]
        rows += [(table.id, frame.number, table.guild_id, *frame[1:]) for frame in frames]
        if holder or (listing and listing.wake_at is not None):
            await self._rewrite(table, frames, rows, listing, holder)
            return
        # Unknown until this save is seen to succeed: a failed commit may yet have landed.
        length, self._lengths[table.id] = self._lengths.get(table.id, 0), None
        follows_on = not frames or (frames[0].number == length and len(rows) <= BATCH_ROWS)
        if follows_on and not listing:
            await self._append(rows)
        else:
            await self._rewrite(table, frames, rows, listing, None)
        self._lengths[table.id] = frames[-1].number + 1 if frames else length

    async def _append(self, rows: Sequence[LiveRow]) -> None:
        """Group commit with no worker: the first of a batch to get the lock commits for all."""
        if len(self._batch.rows) + len(rows) > BATCH_ROWS:
            self._batch = _Batch()
        batch, failed = self._batch, self._failed
        batch.rows.update((row[:2], row) for row in rows)
        async with self._committing:
            if batch is self._batch:
                self._batch = _Batch()
            if not batch.committed and not batch.failure:
                if self._failed and self._failed is not failed:
                    # The batch ahead has just failed. Trying each in turn would miss deadlines.
                    batch.failure = self._failed.failure
                else:
                    await self._commit(batch)
        if batch.failure:
            raise StorageFailure(batch.failure)

    async def _commit(self, batch: _Batch) -> None:
        try:
            await self._link.put_live([*batch.rows.values()])
            batch.committed = True
        except StorageFailure as failure:
            batch.failure = str(failure)
            self._failed = _Batch(failure=batch.failure)

    async def _rewrite(
        self,
        table: SavedTable,
        frames: Sequence[Frame],
        rows: Sequence[LiveRow],
        listing: Listing | None,
        holder: str | None,
    ) -> None:
        async with self._link.write() as sql:
            await listings.check_holder(sql, table.id, holder)
            if listing:
                await listings.put(sql, table, listing)
            if frames:
                later = live.c.number >= frames[0].number
                await sql.execute(delete(live).where(live.c.table_id == table.id, later))
            values = [dict(zip(live.c.keys(), row, strict=True)) for row in rows]
            await sql.execute(upsert(sql.dialect.name, live), values)

    async def close(
        self,
        table_id: str,
        result: GameResult | None,
        frames: Sequence[Frame],
        holder: str | None = None,
        ended: Ended | None = None,
    ) -> Mapping[int, RatingChange]:
        self._lengths.pop(table_id, None)
        replay = await self._roll_up(table_id, frames) if result and result.played_out else None
        try:
            return await self._close(table_id, result, replay, (), holder, ended)
        except Damaged:
            for spared in _SPARED:
                with suppress(Damaged):
                    changes = await self._close(table_id, result, replay, spared, holder, ended)
                    where = ", ".join(spared)
                    log.error("Table %s closed around damage in %s: run doctor", table_id, where)
                    return changes
            raise

    async def _close(
        self,
        table_id: str,
        result: GameResult | None,
        replay: bytes | None,
        spared: Sequence[str],
        holder: str | None,
        ended: Ended | None,
    ) -> Mapping[int, RatingChange]:
        async with self._link.write() as sql:
            await listings.check_holder(sql, table_id, holder)
            if "live" in spared:
                await _set_aside(sql, table_id)
            else:
                await sql.execute(delete(live).where(live.c.table_id == table_id))
                await listings.drop(sql, table_id)
            if ended:
                await endings.put(sql, ended)
            if not result:
                return {}
            replay = None if "replays" in spared else replay
            return await results.record(sql, result, replay, with_totals="totals" not in spared)

    async def _roll_up(self, table_id: str, last: Sequence[Frame]) -> bytes | None:
        """The replay, packed before the write begins so that no other table waits for it."""
        stored = (live.c.table_id == table_id) & (live.c.number > SNAPSHOT)
        if last:
            stored &= live.c.number < last[0].number
        try:
            async with self._link.read() as sql:
                query = select(*unchecked(sql, _FRAME)).where(stored).order_by(live.c.number)
                rows = (await sql.execute(query)).all()
            return await asyncio.to_thread(_packed, rows, last)
        except (Damaged, ValueError):
            log.warning("Table %s has a damaged frame, so it counts without a replay", table_id)
            return None

    async def live(self, shards: Shards = EVERY_SERVER) -> Sequence[Resumable]:
        ours = listings.in_shards(live.c.guild_id, shards)
        ours &= live.c.table_id.not_in(select(set_aside.c.table_id))
        # Found from the indexes alone, so that tables loaded on demand are never read.
        wanted = select(live.c.table_id).distinct().except_(listings.ON_DEMAND)
        try:
            rows = await self._saved(ours, live.c.table_id.in_(wanted))
        except Damaged as error:
            log.error("%s Resuming the tables that can be read; run slapdeck doctor.", error)
            rows = await self._salvage(ours)
        tables = _resumable(rows)
        self._lengths = {each.table.id: len(each.events) for each in tables} | self._lengths
        return tables

    async def take(self, table_id: str, holder: str, shards: Shards) -> Resumable | None:
        async with self._link.write() as sql:
            if not await listings.take(sql, table_id, holder, shards):
                return None
        theirs = live.c.table_id == table_id
        try:
            found = _resumable(await self._saved(theirs))
        except Damaged:
            log.error("Table %s is on a damaged page; run slapdeck doctor.", table_id)
            found = _resumable(await self._salvage(theirs, [table_id]))
        if not found:
            # It has no snapshot, and must not keep its place or stay due.
            async with self._link.write() as sql:
                await listings.drop(sql, table_id)
        return found[0] if found else None

    async def holds(self, table_id: str, holder: str) -> bool:
        held = select(open_tables.c.table_id).where(listings.held_by(table_id, holder))
        async with self._link.read() as sql:
            return await sql.scalar(held) is not None

    async def search(self, search: Search, games: Collection[str]) -> Sequence[str]:
        return await listings.matching(self._link, search, games)

    async def snapshots(self, search: Search, games: Collection[str]) -> Sequence[SavedTable]:
        if not (table_ids := await self.search(search, games)):
            return []
        rows = await self._saved(live.c.table_id.in_(table_ids), live.c.number == SNAPSHOT)
        found = {each.table.id: each.table for each in _resumable(rows)}
        return [found[table_id] for table_id in table_ids if table_id in found]

    async def naming(self, user_id: int) -> Sequence[str]:
        async with self._link.read() as sql:
            return (await sql.scalars(tables_naming(user_id))).all()

    async def soonest(
        self, shards: Shards, games: Collection[str], most: int
    ) -> Sequence[tuple[str, float]]:
        async with self._link.read() as sql:
            return await listings.soonest(sql, shards, games, most)

    async def _saved(self, *where: ColumnElement[bool]) -> list[Sequence[Any]]:
        """Each row's key and server, with its snapshot or else its events. All are unchecked."""
        async with self._link.read() as sql:
            *key, state, events = unchecked(
                sql, [live.c.table_id, live.c.number, live.c.guild_id, live.c.state, live.c.events]
            )
            query = select(*key, case((live.c.number == SNAPSHOT, state), else_=events))
            query = query.where(*where).order_by(live.c.table_id, live.c.number)
            return list(await sql.execute(query))

    async def _salvage(
        self, ours: ColumnElement[bool], table_ids: Sequence[Any] = ()
    ) -> list[Sequence[Any]]:
        """Read each snapshot, and each table's frames, alone. The index tells which there are."""
        with suppress(Damaged):
            async with self._link.read() as sql:
                query = select(*unchecked(sql, [live.c.table_id])).group_by(live.c.table_id)
                table_ids = table_ids or (await sql.scalars(query)).all()
        rows = []
        for key in table_ids:
            theirs = live.c.table_id == _or(live.c.table_id, key, "")
            with suppress(Damaged):
                for part in (live.c.number == SNAPSHOT, live.c.number > SNAPSHOT):
                    rows += await self._saved(ours, theirs, part)
        return rows

    async def endings(self, shards: Shards, now: float) -> tuple[Sequence[Ended], float | None]:
        return await endings.due(self._link, shards, now)

    async def heard(self, table_id: str, again_at: float | None) -> None:
        await endings.heard(self._link, table_id, again_at)

    async def set_aside(self, table_id: str) -> None:
        self._lengths.pop(table_id, None)
        async with self._link.write() as sql:
            await _set_aside(sql, table_id)

    async def result(self, guild_id: int, table_id: str) -> GameResult | None:
        async with self._link.read() as sql:
            found = await results.load(sql, guild_id, [table_id])
        return found[0] if found else None

    async def latest_of_series(self, guild_id: int, table_id: str) -> GameResult | None:
        """The newest game to come from this one by rematches, or else this one."""
        async with self._link.read() as sql:
            found = await results.load(sql, guild_id, [await series.latest(sql, table_id)])
        return found[0] if found else None

    async def series_so_far(self, guild_id: int, table_id: str) -> list[Played]:
        async with self._link.read() as sql:
            return await series.so_far(sql, guild_id, table_id)

    async def series_wins(self, table_id: str, user_id: int) -> int:
        async with self._link.read() as sql:
            return await series.wins(sql, table_id, user_id)


def _resumable(rows: Sequence[Sequence[Any]]) -> list[Resumable]:
    tables: list[SavedTable] = []
    events: dict[str, list[str]] = {}
    for key, number, guild_id, words in rows:
        # What cannot be read is handed on as nothing, which no table or frame is.
        table_id, text = _or(live.c.table_id, key, ""), _or(live.c.state, words, "")
        if number == SNAPSHOT:
            tables.append(SavedTable(table_id, _or(live.c.guild_id, guild_id, 0), text))
        else:
            events.setdefault(table_id, []).append(text)
    return [Resumable(table, events.get(table.id, [])) for table in tables]


def _or(column: Column[Any], stored: Any, otherwise: Any) -> Any:
    try:
        return value_of(column, stored)
    except ValueError:
        return otherwise


def _packed(rows: Sequence[Sequence[Any]], last: Sequence[Frame]) -> bytes | None:
    frames = [*(read_frame(checked(_FRAME, row)) for row in rows), *last]
    # Frames are missing if an older copy of the database was put back in mid-game.
    whole = frames and [frame.number for frame in frames] == list(range(len(frames)))
    return pack(frames) if whole else None


async def _set_aside(sql: AsyncConnection, table_id: str) -> None:
    server = select(*unchecked(sql, [live.c.guild_id])).where(live.c.table_id == table_id)
    stored = await sql.scalar(server.order_by(live.c.number).limit(1))
    if stored is None:
        return
    if not (guild_id := _or(live.c.guild_id, stored, 0)):
        # Every search for a server's data would trip over it.
        await sql.execute(update(live).filter_by(table_id=table_id).values(guild_id=0))
    snapshot = (live.c.table_id == table_id) & (live.c.number == SNAPSHOT)
    text = await sql.scalar(select(*unchecked(sql, [live.c.state])).where(snapshot))
    if isinstance(text, bytes) and not _or(live.c.state, text, ""):
        # Deleting a person's data searches it, and SQLite cannot search invalid UTF-8.
        escaped = text.decode(errors="backslashreplace")
        await sql.execute(update(live).where(snapshot).values(state=escaped))
    await hold_server(sql, guild_id)
    row = {"table_id": table_id, "guild_id": guild_id}
    await sql.execute(upsert(sql.dialect.name, set_aside), row)
