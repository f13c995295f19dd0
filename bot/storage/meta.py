"""The bot's own notes, shared by all of its processes."""

from sqlalchemy import select, update

from bot.storage.link import Link, insert, upsert
from bot.storage.schema import leases, meta


class Meta:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def get(self, key: str) -> str | None:
        async with self._link.read() as sql:
            value: str | None = await sql.scalar(select(meta.c.value).filter_by(key=key))
        return value

    async def set(self, key: str, value: str) -> None:
        async with self._link.write() as sql:
            await sql.execute(upsert(sql.dialect.name, meta), {"key": key, "value": value})

    async def claim(self, key: str, now: float, seconds: float) -> bool:
        """Take a lease, unless some process holds one that has not run out by `now`."""
        lease = {"expires_at": now + seconds}
        async with self._link.write() as sql:
            take = (
                insert(sql.dialect.name, leases)
                .values(key=key, **lease)
                .on_conflict_do_update(
                    index_elements=["key"], set_=lease, where=leases.c.expires_at <= now
                )
            )
            return (await sql.execute(take)).rowcount == 1

    async def hold_until(self, key: str, expires_at: float) -> None:
        """Move the end of a lease that this process has claimed."""
        async with self._link.write() as sql:
            await sql.execute(update(leases).filter_by(key=key).values(expires_at=expires_at))
