"""Tables in play: a snapshot and a row for each frame, until the game ends."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Integer, case, delete, literal, select

from bot.shards import EVERY_SERVER, TIMESTAMP_SHIFT, Shards
from bot.storage import results, series
from bot.storage.link import Link, LiveRow, upsert
from bot.storage.replays import pack
from bot.storage.schema import SNAPSHOT, live, set_aside
from bot.storage.servers import hold_server
from bot.tables.records import (
    Frame,
    GameResult,
    RatingChange,
    Resumable,
    SavedTable,
    StorageFailure,
)

# Bounds the size of a statement.
BATCH_ROWS = 100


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

    async def save(self, table: SavedTable, frames: Sequence[Frame]) -> None:
        rows: list[LiveRow] = [(table.id, SNAPSHOT, table.guild_id, None, "", "", table.snapshot)]
        rows += [(table.id, frame.number, table.guild_id, *frame[1:]) for frame in frames]
        # Unknown until this save is seen to succeed: a failed commit may yet have landed.
        length, self._lengths[table.id] = self._lengths.get(table.id, 0), None
        if not frames or (frames[0].number == length and len(rows) <= BATCH_ROWS):
            await self._append(rows)
        else:
            await self._rewrite(table.id, frames[0].number, rows)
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

    async def _rewrite(self, table_id: str, first: int, rows: Sequence[LiveRow]) -> None:
        async with self._link.write() as sql:
            await sql.execute(
                delete(live).where(live.c.table_id == table_id, live.c.number >= first)
            )
            values = [dict(zip(live.c.keys(), row, strict=True)) for row in rows]
            await sql.execute(upsert(sql.dialect.name, live), values)

    async def close(
        self, table_id: str, result: GameResult | None, frames: Sequence[Frame]
    ) -> Mapping[int, RatingChange]:
        self._lengths.pop(table_id, None)
        replay = await self._roll_up(table_id, frames) if result and result.played_out else None
        async with self._link.write() as sql:
            await sql.execute(delete(live).where(live.c.table_id == table_id))
            return await results.record(sql, result, replay) if result else {}

    async def _roll_up(self, table_id: str, last: Sequence[Frame]) -> bytes | None:
        """The replay, packed before the write begins so that no other table waits for it."""
        stored = (
            select(*(live.c[name] for name in Frame._fields))
            .where(live.c.table_id == table_id, live.c.number > SNAPSHOT)
            .order_by(live.c.number)
        )
        if last:
            stored = stored.where(live.c.number < last[0].number)
        async with self._link.read() as sql:
            frames = [*map(Frame._make, await sql.execute(stored)), *last]
        # Frames are missing if an older copy of the database was put back in mid-game.
        whole = frames and frames[-1].number == len(frames) - 1
        return await asyncio.to_thread(pack, frames) if whole else None

    async def live(self, shards: Shards = EVERY_SERVER) -> Sequence[Resumable]:
        text = case((live.c.number == SNAPSHOT, live.c.state), else_=live.c.events)
        shift = literal(TIMESTAMP_SHIFT, Integer)
        query = (
            select(live.c.table_id, live.c.number, live.c.guild_id, text)
            .where((live.c.guild_id.bitwise_rshift(shift) % shards.count).in_(shards.ids))
            .where(live.c.table_id.not_in(select(set_aside.c.table_id)))
            .order_by(live.c.table_id, live.c.number)
        )
        async with self._link.read() as sql:
            rows = await sql.execute(query)
        tables: list[SavedTable] = []
        events: dict[str, list[str]] = {}
        for table_id, number, guild_id, words in rows:
            if number == SNAPSHOT:
                tables.append(SavedTable(table_id, guild_id, words))
            else:
                events.setdefault(table_id, []).append(words)
        self._lengths = {table_id: len(told) for table_id, told in events.items()} | self._lengths
        return [Resumable(table, events.get(table.id, [])) for table in tables]

    async def set_aside(self, table_id: str) -> None:
        self._lengths.pop(table_id, None)
        async with self._link.write() as sql:
            guild_id = await sql.scalar(select(live.c.guild_id).where(live.c.table_id == table_id))
            if guild_id is not None:
                await hold_server(sql, guild_id)
                row = {"table_id": table_id, "guild_id": guild_id}
                await sql.execute(upsert(sql.dialect.name, set_aside), row)

    async def result(self, guild_id: int, table_id: str) -> GameResult | None:
        async with self._link.read() as sql:
            found = await results.load(sql, guild_id, [table_id])
        return found[0] if found else None

    async def latest_of_series(self, guild_id: int, table_id: str) -> GameResult | None:
        """The newest game to come from this one by rematches, or else this one."""
        async with self._link.read() as sql:
            found = await results.load(sql, guild_id, [await series.latest(sql, table_id)])
        return found[0] if found else None

    async def series_wins(self, table_id: str, user_id: int) -> int:
        async with self._link.read() as sql:
            return await series.wins(sql, table_id, user_id)
