"""How often a game's winners have met its other players."""

from operator import add

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.repeats import REPEAT_DAYS, History, Meetings
from bot.storage.schema import seats
from bot.tables.records import GameResult

# How many of a winner's latest games are looked at, which bounds the cost of ending a game.
LOOK_BACK = 300


async def history_of(sql: AsyncConnection, result: GameResult) -> History:
    people = [seat.user_id for seat in result.seats if seat.user_id]
    since, history = result.finished_at - REPEAT_DAYS * 24 * 60 * 60, {}
    for seat, finish in zip(result.seats, result.as_played, strict=False):
        if finish != "won" or not seat.user_id or result.unrated:
            continue
        own = (
            select(seats.c.table_id, seats.c.finish, seats.c.rating_after)
            .filter_by(user_id=seat.user_id, guild_id=result.guild_id, game=result.game)
            .order_by(seats.c.finished_at.desc())
            .limit(LOOK_BACK)
            .subquery()
        )
        forfeited = (own.c.finish == "won") & (seats.c.finish == "left")
        met = (
            select(
                seats.c.user_id,
                func.count().filter(seats.c.finished_at > since),
                func.count().filter(forfeited),
            )
            .select_from(own.join(seats, seats.c.table_id == own.c.table_id))
            .where(own.c.rating_after.is_not(None), seats.c.level.is_(None))
            .where(seats.c.voided.is_(None))
            .group_by(seats.c.user_id)
        )
        counts = {other: Meetings(*each) for other, *each in await sql.execute(met)}
        # Anyone may be one of those who deleted their data, which must not wipe the slate.
        nameless = counts.get(None, Meetings())
        for other in people:
            known = counts.get(other, Meetings())
            history[seat.user_id, other] = Meetings(*map(add, known, nameless))
    return history
