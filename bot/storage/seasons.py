"""Closing each month's season, and seeing that it is announced once."""

from collections.abc import Sequence
from itertools import islice

from sqlalchemy import select, update

from bot.club.periods import bounds, period
from bot.club.recount import add_game
from bot.club.totals import Totals
from bot.storage import results
from bot.storage.champions import DONE, DUE, FINISHED, OPEN, UNCOUNTED, Season, champions, crown
from bot.storage.link import Link, insert
from bot.storage.listings import in_shards
from bot.storage.schema import members, seasons, seats, totals
from bot.storage.schema import results as results_table
from bot.storage.servers import hold_server, read_settings
from bot.storage.stats import names
from bot.tables.records import RatingChange
from bot.tables.shards import Shards

# Tables wait for each write on SQLite, and for each batch that is added up.
_AT_ONCE = 50
_KEY = [seasons.c[name] for name in Season._fields]


class Seasons:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def finished(self, guild_id: int, game: str) -> Sequence[str]:
        """Their periods, newest first."""
        query = select(seasons.c.period).filter_by(guild_id=guild_id, game=game).where(FINISHED)
        async with self._link.read() as sql:
            return (await sql.scalars(query.order_by(seasons.c.period.desc()))).all()

    async def champions(self, season: Season) -> Sequence[str]:
        """Their names. That of someone who deleted their data is empty."""
        async with self._link.read() as sql:
            return await names(sql, season.guild_id, await champions(sql, season))

    async def ended(self, now: float, shards: Shards) -> Sequence[Season]:
        """Those that are over but not yet closed, or not yet announced. Oldest first."""
        query = select(*_KEY).where(
            seasons.c.stage.in_((UNCOUNTED, OPEN, DUE)),
            seasons.c.period < period("month", now),
            in_shards(seasons.c.guild_id, shards),
        )
        async with self._link.read() as sql:
            return [Season(*row) for row in await sql.execute(query.order_by(seasons.c.period))]

    async def close(self, season: Season) -> None:
        """Award the title. Safe to repeat, and for two processes to do at once."""
        async with self._link.read() as sql:
            stage = await sql.scalar(select(seasons.c.stage).filter_by(**season._asdict()))
        if stage not in (UNCOUNTED, OPEN):
            return
        if stage == UNCOUNTED:
            await self._fill(season, await self._count(season))
        async with self._link.write() as sql:
            await hold_server(sql, season.guild_id)
            wanted = stage == OPEN and (await read_settings(sql, season.guild_id)).season_channel
            row = update(seasons).filter_by(stage=stage, **season._asdict())
            await sql.execute(row.values(stage=DUE if wanted else DONE))
            await crown(sql, season)

    async def claim(self, season: Season, now: float, seconds: float) -> float | None:
        """Take the right to announce for this long. Gives the time of any earlier try, else 0.

        None if it is announced, or another process is at it.
        """
        due = {"stage": DUE, **season._asdict()}
        async with self._link.write() as sql:
            await hold_server(sql, season.guild_id)
            row = (await sql.execute(select(seasons.c.tried_at).filter_by(**due))).first()
            if row is None or (row.tried_at or 0) > now - seconds:
                return None
            await sql.execute(update(seasons).filter_by(**due).values(tried_at=now))
        return float(row.tried_at or 0)

    async def announced(self, season: Season) -> None:
        async with self._link.write() as sql:
            await sql.execute(update(seasons).filter_by(**season._asdict()).values(stage=DONE))

    async def _count(self, season: Season) -> dict[int, Totals]:
        start, end = bounds(season.period)
        games = (
            select(results_table.c.table_id)
            .filter_by(guild_id=season.guild_id, game=season.game)
            .where(results_table.c.finished_at >= start, results_table.c.finished_at < end)
            .order_by(results_table.c.finished_at)
        )
        async with self._link.read() as sql:
            table_ids = iter((await sql.scalars(games)).all())
        counted: dict[int, Totals] = {}
        while some := list(islice(table_ids, _AT_ONCE)):
            async with self._link.read() as sql:
                found = await results.load(sql, season.guild_id, some)
                whole = seats.c.table_id.in_([result.table_id for result in found])
                rows = await sql.execute(select(seats).where(whole, results.STANDS))
            stored = {(row.table_id, row.user_id): row for row in rows if row.user_id}
            for result in found:
                for seat in result.seats:
                    if row := stored.get((result.table_id, seat.user_id)):
                        change = (row.rating_before, row.rating_after, row.provisional)
                        counted[row.user_id] = add_game(
                            counted.get(row.user_id, Totals()),
                            season.period,
                            result,
                            seat,
                            None if None in change else RatingChange(*change),
                        )
        return counted

    async def _fill(self, season: Season, counted: dict[int, Totals]) -> None:
        people = (user for user, figures in counted.items() if figures.games)
        while some := list(islice(people, _AT_ONCE)):
            # Someone may have deleted their data since it was read.
            known = select(members.c.user_id).filter_by(guild_id=season.guild_id)
            known = known.where(members.c.user_id.in_(some), members.c.name != "")
            async with self._link.write() as sql:
                rows = [
                    season._asdict() | {"user_id": user} | vars(counted[user])
                    for user in await sql.scalars(known)
                ]
                if rows:
                    add = insert(sql.dialect.name, totals).on_conflict_do_nothing()
                    await sql.execute(add, rows)
