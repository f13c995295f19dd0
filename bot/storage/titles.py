"""Titles that show in /stats. A new kind needs only `award` and a phrase, `stats.title.KIND`."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import titles


class Title(NamedTuple):
    kind: str
    # Which one of its kind, such as a season's period.
    event: str
    won_at: float


async def award(
    sql: AsyncConnection, guild_id: int, game: str, title: Title, user_ids: Collection[int]
) -> None:
    """Give a title to these people, and take it from whoever else held it."""
    key = {"guild_id": guild_id, "game": game, "kind": title.kind, "event": title.event}
    await sql.execute(delete(titles).filter_by(**key))
    if rows := [key | {"user_id": user_id, "won_at": title.won_at} for user_id in user_ids]:
        await sql.execute(insert(titles), rows)


async def held(sql: AsyncConnection, guild_id: int, game: str, user_id: int) -> list[Title]:
    """Newest first."""
    query = select(*(titles.c[name] for name in Title._fields)).order_by(titles.c.won_at.desc())
    rows = await sql.execute(query.filter_by(guild_id=guild_id, game=game, user_id=user_id))
    return [Title(*row) for row in rows]
