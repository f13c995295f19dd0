"""Deletes what has been kept for as long as the privacy policy says."""

from collections.abc import Callable, Collection

from sqlalchemy import delete, select, update

from bot.club.periods import period
from bot.storage import schema
from bot.storage.link import Link
from bot.storage.schema import lesson_offers, live, replays, results, seats, servers, totals
from bot.storage.servers import hold_server
from bot.tables.place import is_private

REPLAY_DAYS = 90
REMOVED_DAYS = 30
# After the last game in a private place, from which the app is never told that it was removed.
PRIVATE_DAYS = 90
# The longest that an automatic backup is kept, and so anything deleted since it was made.
BACKUP_DAYS = 30
DAY = 24 * 60 * 60
# Each transaction is kept short, because on SQLite every table's next move waits for it.
_AT_ONCE = 100


class Retention:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def removed(self, guild_id: int, now: float) -> None:
        """Start a server's 30 days, unless they have begun."""
        server = update(servers).filter_by(guild_id=guild_id, removed_at=None)
        async with self._link.write() as sql:
            await sql.execute(server.values(removed_at=now))

    async def rejoined(self, guild_id: int) -> None:
        async with self._link.write() as sql:
            await sql.execute(update(servers).filter_by(guild_id=guild_id).values(removed_at=None))

    async def sweep(self, now: float, present: Callable[[int], bool | None]) -> None:
        """`present` says if the bot is in a server now: None where this process cannot tell."""
        # Saving a table writes nothing else, so its server may have no row yet.
        unlisted = select(live.c.guild_id).where(live.c.guild_id.not_in(select(servers.c.guild_id)))
        async with self._link.read() as sql:
            new = (await sql.scalars(unlisted.distinct())).all()
        # A finished game says as much, and is deleted with its server.
        played = select(seats.c.user_id).where(seats.c.user_id == lesson_offers.c.user_id)
        async with self._link.write() as sql:
            await sql.execute(delete(lesson_offers).where(played.exists()))
        for guild_id in new:
            async with self._link.write() as sql:
                await hold_server(sql, guild_id)
        async with self._link.read() as sql:
            known = (await sql.execute(select(servers.c.guild_id, servers.c.removed_at))).all()
        for guild_id, removed_at in known:
            if is_private(guild_id):
                if not await self._in_use(guild_id, now - PRIVATE_DAYS * DAY):
                    await self._delete_server(guild_id)
                continue
            here = present(guild_id)
            if here and removed_at is not None:
                await self.rejoined(guild_id)
            elif here is False and removed_at is None:
                await self.removed(guild_id, now)
            elif here is False and removed_at <= now - REMOVED_DAYS * DAY:
                await self._delete_server(guild_id)
        await self._delete_old_replays(now)
        await self._delete_old_periods(now)
        async with self._link.write() as sql:
            await sql.execute(delete(schema.bans).where(schema.bans.c.until <= now))
        try:
            await self._link.shrink()
        finally:
            await self._link.scrub()

    async def _in_use(self, scope: int, since: float) -> bool:
        played = select(results.c.table_id).filter_by(guild_id=scope)
        played = played.where(results.c.finished_at > since)
        playing = select(live.c.table_id).filter_by(guild_id=scope)
        playing = playing.where(live.c.table_id.not_in(select(schema.set_aside.c.table_id)))
        async with self._link.read() as sql:
            return bool(await sql.scalar(played.limit(1)) or await sql.scalar(playing.limit(1)))

    async def _delete_server(self, guild_id: int) -> None:
        some = select(results.c.table_id).filter_by(guild_id=guild_id).limit(_AT_ONCE)
        games: Collection[str] | None = None
        while games is None or games:
            async with self._link.write() as sql:
                games = (await sql.scalars(some)).all()
                for table in (seats, replays, results):
                    await sql.execute(delete(table).where(table.c.table_id.in_(games)))
        # Its row in `servers` goes last, so an interrupted deletion is taken up again.
        async with self._link.write() as sql:
            for table in schema.metadata.sorted_tables:
                if "guild_id" in table.c and table is not seats:
                    await sql.execute(delete(table).filter_by(guild_id=guild_id))

    async def _delete_old_replays(self, now: float) -> None:
        old = select(replays.c.table_id).where(replays.c.finished_at < now - REPLAY_DAYS * DAY)
        some = delete(replays).where(replays.c.table_id.in_(old.limit(_AT_ONCE)))
        deleted = _AT_ONCE
        while deleted == _AT_ONCE:
            async with self._link.write() as sql:
                deleted = (await sql.execute(some)).rowcount

    async def _delete_old_periods(self, now: float) -> None:
        # Their names sort by date. A server's months are its seasons, and are kept.
        past = (totals.c.period.startswith("week") & (totals.c.period < period("week", now))) | (
            totals.c.period.startswith("month")
            & (totals.c.period < period("month", now))
            & (totals.c.guild_id < 0)
        )
        async with self._link.read() as sql:
            boards = await sql.execute(
                select(totals.c.guild_id, totals.c.game, totals.c.period).where(past).distinct()
            )
        for board in boards.mappings():
            async with self._link.write() as sql:
                await sql.execute(delete(totals).filter_by(**board))
