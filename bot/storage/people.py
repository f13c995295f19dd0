"""What is kept about a person, across every server."""

from sqlalchemy import select

from bot.storage.link import Link, upsert
from bot.storage.schema import people


class People:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def is_adult(self, user_id: int) -> bool:
        async with self._link.read() as sql:
            return bool(await sql.scalar(select(people.c.adult).filter_by(user_id=user_id)))

    async def confirm_adult(self, user_id: int) -> None:
        async with self._link.write() as sql:
            await sql.execute(upsert(sql.dialect.name, people), {"user_id": user_id, "adult": True})
