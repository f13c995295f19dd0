"""Who has asked for a seat in a table's next game."""

from sqlalchemy import delete, select

from bot.storage.link import Link, storable, upsert
from bot.storage.schema import live, next_game, results
from bot.storage.servers import hold_server
from bot.tables.table import Person

# How long after a game its rematch still has their seat.
KEPT_SECONDS = 24 * 60 * 60


class NextGame:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def waiting(self, table_id: str) -> list[Person]:
        """In the order in which they asked."""
        query = select(next_game.c.user_id, next_game.c.name).filter_by(table_id=table_id)
        async with self._link.read() as sql:
            return [Person(*row) for row in await sql.execute(query.order_by(next_game.c.asked_at))]

    async def add(self, guild_id: int, table_id: str, person: Person, now: float) -> None:
        row = {"table_id": table_id, "user_id": person.id, "guild_id": guild_id, "asked_at": now}
        async with self._link.write() as sql:
            await hold_server(sql, guild_id)
            named = row | {"name": storable(person.name)}
            await sql.execute(upsert(sql.dialect.name, next_game), named)

    async def remove(self, table_id: str, user_id: int | None = None) -> None:
        """One person, or else everyone."""
        rows = delete(next_game).filter_by(table_id=table_id)
        async with self._link.write() as sql:
            await sql.execute(rows.filter_by(user_id=user_id) if user_id else rows)

    async def sweep(self, now: float) -> None:
        playing = select(live.c.table_id).where(live.c.table_id == next_game.c.table_id)
        recent = select(results.c.table_id).where(
            results.c.table_id == next_game.c.table_id, results.c.finished_at > now - KEPT_SECONDS
        )
        async with self._link.write() as sql:
            await sql.execute(delete(next_game).where(~playing.exists(), ~recent.exists()))
