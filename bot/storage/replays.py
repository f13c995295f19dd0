"""Finished games' frames, each game packed into one blob."""

import asyncio
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.storage import results
from bot.storage.link import Link
from bot.storage.schema import replays
from bot.tables.records import Frame, GameResult

# The first byte of a blob. Format 1 is a JSON list of frames, each a list, under zlib.
_FORMAT = b"\x01"
_FRAMES = TypeAdapter(list[Frame])


def pack(frames: list[Frame]) -> bytes:
    return _FORMAT + zlib.compress(_FRAMES.dump_json(frames))


def unpack(blob: bytes) -> list[Frame]:
    """Raises ValueError."""
    if not blob.startswith(_FORMAT):
        raise ValueError("the replay is in an unknown format")
    try:
        return _FRAMES.validate_json(zlib.decompress(blob[1:]))
    except (zlib.error, ValueError):
        raise ValueError("the replay is damaged") from None


class Replay(NamedTuple):
    result: GameResult
    frames: Sequence[Frame]


class Replays:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def recent(
        self, guild_id: int, games: Sequence[str], limit: int, skip: int = 0
    ) -> Sequence[GameResult]:
        """The results that have a replay, newest first."""
        found: list[tuple[float, str]] = []
        async with self._link.read() as sql:
            # A game at a time, so that each is one short run of the index.
            for game in games:
                newest = (
                    select(replays.c.finished_at, replays.c.table_id)
                    .filter_by(guild_id=guild_id, game=game)
                    .order_by(replays.c.finished_at.desc(), replays.c.table_id)
                    .limit(skip + limit)
                )
                found += [(-finished_at, key) for finished_at, key in await sql.execute(newest)]
            page = sorted(found)[skip : skip + limit]
            return await results.load(sql, guild_id, [table_id for _, table_id in page])

    async def result(self, guild_id: int, table_id: str) -> GameResult | None:
        """A game's result, while its replay is kept."""
        async with self._link.read() as sql:
            kept = await sql.scalars(select(replays.c.table_id).filter_by(table_id=table_id))
            return next(iter(await results.load(sql, guild_id, kept.all())), None)

    async def get(self, guild_id: int, table_id: str) -> Replay | None:
        """Raises ValueError if the replay is there but unreadable."""
        async with self._link.read() as sql:
            found = await results.load(sql, guild_id, [table_id])
            blob = await sql.scalar(select(replays.c.frames).where(replays.c.table_id == table_id))
        return Replay(found[0], await asyncio.to_thread(unpack, blob)) if found and blob else None
