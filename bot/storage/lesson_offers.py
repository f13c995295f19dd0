"""Who has been offered a lesson, so that nobody is offered one twice."""

from sqlalchemy import exists, or_, select

from bot.storage.link import Link, insert
from bot.storage.schema import lesson_offers, seats


class LessonOffers:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def claim(self, user_id: int) -> bool:
        """True just once, and never for someone who has finished a game."""
        known = (exists().where(table.c.user_id == user_id) for table in (lesson_offers, seats))
        async with self._link.read() as sql:
            if await sql.scalar(select(or_(*known))):
                return False
        async with self._link.write() as sql:
            add = insert(sql.dialect.name, lesson_offers).values(user_id=user_id)
            return (await sql.execute(add.on_conflict_do_nothing())).rowcount == 1
