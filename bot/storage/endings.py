"""The rows of the outbox in `bot.tables.endings`."""

import logging

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.link import Link, upsert
from bot.storage.listings import in_shards
from bot.storage.rows import checked, unchecked
from bot.storage.schema import endings
from bot.tables.records import Ended
from bot.tables.shards import Shards

log = logging.getLogger(__name__)

_ENDED = TypeAdapter(Ended)
_AT_ONCE = 50


async def put(sql: AsyncConnection, ended: Ended) -> None:
    row = {"table_id": ended.table_id, "guild_id": ended.place.guild_id, "due_at": ended.at}
    facts = _ENDED.dump_python(ended, mode="json")
    await sql.execute(upsert(sql.dialect.name, endings), row | {"facts": facts})


async def due(link: Link, shards: Shards, now: float) -> tuple[list[Ended], float | None]:
    ours = in_shards(endings.c.guild_id, shards)
    async with link.read() as sql:
        query = select(endings.c.table_id, *unchecked(sql, [endings.c.facts]))
        query = query.where(ours, endings.c.due_at <= now).order_by(endings.c.due_at)
        rows = (await sql.execute(query.limit(_AT_ONCE))).all()
        soonest = await sql.scalar(select(func.min(endings.c.due_at)).where(ours))
    found = []
    for table_id, *facts in rows:
        try:
            found.append(_ENDED.validate_python(checked([endings.c.facts], facts)["facts"]))
        except ValueError:
            log.warning("The ending of table %s is damaged, and is passed over", table_id)
            await heard(link, table_id, None)
    return found, soonest


async def heard(link: Link, table_id: str, again_at: float | None) -> None:
    change = delete(endings) if again_at is None else update(endings).values(due_at=again_at)
    async with link.write() as sql:
        await sql.execute(change.where(endings.c.table_id == table_id))
