"""A series: results that each follow the one before."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import results, seats


async def latest(sql: AsyncConnection, table_id: str) -> str:
    """The id of the newest game to come from this one by rematches, or else its own."""
    games = select(results.c.table_id, results.c.finished_at, results.c.series_game)
    later = games.where(results.c.follows == table_id).cte(recursive=True)
    later = later.union(games.join(later, results.c.follows == later.c.table_id))
    newest = select(later.c.table_id).order_by(
        later.c.finished_at.desc(), later.c.series_game.desc()
    )
    return await sql.scalar(newest.limit(1)) or table_id


async def wins(sql: AsyncConnection, table_id: str, user_id: int) -> int:
    """A person's wins in the series up to this game, even if they sat some games out."""
    games = select(results.c.table_id, results.c.follows, results.c.series_game)
    so_far = games.where(results.c.table_id == table_id).cte(recursive=True)
    so_far = so_far.union(
        games.join(so_far, results.c.table_id == so_far.c.follows).where(so_far.c.series_game > 1)
    )
    best = select(func.max(seats.c.score)).where(
        seats.c.table_id.in_(select(so_far.c.table_id)), seats.c.user_id == user_id
    )
    return await sql.scalar(best) or 0
