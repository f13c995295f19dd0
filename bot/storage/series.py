"""A series: results that each follow the one before."""

from sqlalchemy import Integer, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.evening import Played
from bot.storage.results import load
from bot.storage.schema import results, seats

_LONGEST_RUN = 100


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


async def so_far(sql: AsyncConnection, guild_id: int, table_id: str) -> list[Played]:
    """This game and those that led up to it by rematches, newest first."""
    games = select(results.c.table_id, results.c.follows, literal(1, Integer).label("back"))
    run = games.where(results.c.table_id == table_id).cte(recursive=True)
    earlier = select(results.c.table_id, results.c.follows, run.c.back + 1)
    run = run.union(earlier.where(results.c.table_id == run.c.follows, run.c.back < _LONGEST_RUN))
    ids = (await sql.scalars(select(run.c.table_id).order_by(run.c.back))).all()
    gain = seats.c.rating_after - seats.c.rating_before
    rated = select(seats.c.table_id, seats.c.player, gain).where(gain.is_not(None))
    gains: dict[str, dict[int, int]] = {each: {} for each in ids}
    for each, player, points in await sql.execute(rated.where(seats.c.table_id.in_(ids))):
        gains[each][player] = points
    return [Played(game, gains[game.table_id]) for game in await load(sql, guild_id, ids)]
