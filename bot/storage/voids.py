"""Voiding a game. The slow part is worked out first, so that the write itself is short."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.periods import ALL_TIME, bounds
from bot.club.totals import Ledger, Totals, against_computers, periods_of
from bot.club.voiding import Played, Rated, settled, without
from bot.storage import results, schema, tournaments
from bot.storage.champions import Season, champions, crown, is_finished
from bot.storage.link import Link
from bot.storage.moderation import Act, write_log
from bot.storage.schema import seats, totals
from bot.storage.servers import hold_server
from bot.storage.stats import names
from bot.tables.records import GameResult

_ROWS_AT_ONCE = 200


async def _crown_again(sql: AsyncConnection, result: GameResult) -> None:
    await crown(sql, Season.of(result))


# Whatever else rests on a result hears of its void here: once, in the void's own transaction.
AFTER_VOID: Sequence[Callable[[AsyncConnection, GameResult], Awaitable[None]]] = (
    _crown_again,
    tournaments.void,
)


class Reversal(NamedTuple):
    before: Ledger
    after: Ledger
    # The names of a finished season's champions, before and after, if they would change.
    title: tuple[Sequence[str], Sequence[str]] | None


class Voids:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def recent(
        self, guild_id: int, games: Sequence[str], user_id: int | None, skip: int, most: int
    ) -> Sequence[GameResult]:
        """Games between people that still stand, newest first: everyone's, or this person's."""
        stored, found = schema.results, list[tuple[float, str]]()
        same = seats.c.table_id == stored.c.table_id
        if user_id:
            source = seats
            query = select(seats.c.finished_at, seats.c.table_id).filter_by(user_id=user_id)
            query = query.where(results.STANDS, exists().where(same, ~stored.c.solo))
        else:
            source = stored
            query = select(stored.c.finished_at, stored.c.table_id)
            query = query.where(~stored.c.solo, exists().where(same, results.STANDS))
        query = query.order_by(source.c.finished_at.desc()).limit(skip + most)
        async with self._link.read() as sql:
            # A game at a time, so that each is one short run of the index.
            for game in games:
                newest = query.where(source.c.guild_id == guild_id, source.c.game == game)
                found += [(-finished_at, key) for finished_at, key in await sql.execute(newest)]
            page = sorted(found)[skip : skip + most]
            return await results.load(sql, guild_id, [table_id for _, table_id in page])

    async def preview(self, result: GameResult) -> Reversal | None:
        """What a void would change. None if the game is void already."""
        async with self._link.write() as sql:
            await hold_server(sql, result.guild_id)
            standing = select(seats).filter_by(table_id=result.table_id).where(results.STANDS)
            rows = (await sql.execute(standing)).all()
            before = await results.stored_totals(sql, result)
        if not rows:
            return None
        after: dict[tuple[str, int], Totals] = {}
        for row in rows:
            if row.user_id is None or row.finish == "void":
                continue
            seat, rated = result.seats[row.player], None
            if row.rating_after is not None:
                rated = Rated(row.rating_after - row.rating_before, row.mu_change, row.sigma_change)
            played = await self._other_games(result, row.user_id)
            # A past week's totals are gone.
            for name in (name for name in periods_of(result) if (name, row.user_id) in before):
                start, end = bounds(name)
                others = [game for game in played if start <= game.finished_at < end]
                figures = without(before[name, row.user_id], seat, rated, others)
                after[name, row.user_id] = settled(figures) if name == ALL_TIME else figures
        return Reversal(before, after, await self._title(Season.of(result), after))

    async def void(self, result: GameResult, act: Act) -> Reversal | None:
        """None if the game is void already."""
        mark = update(seats).filter_by(table_id=result.table_id).where(results.STANDS)
        while reversal := await self.preview(result):
            async with self._link.write() as sql:
                await hold_server(sql, result.guild_id)
                if await results.stored_totals(sql, result) != reversal.before:
                    # One of its players has finished another game meanwhile.
                    continue
                if not (await sql.execute(mark.values(voided=True))).rowcount:
                    return None
                await results.store_totals(sql, result, reversal.after)
                await sql.execute(
                    delete(totals)
                    .filter_by(guild_id=result.guild_id, game=result.game, games=0)
                    .where(totals.c.period.in_(periods_of(result)))
                    .where(totals.c.user_id.in_([user for _, user in reversal.after]))
                )
                await write_log(sql, act)
                for hear in AFTER_VOID:
                    await hear(sql, result)
            return reversal
        return None

    async def _other_games(self, result: GameResult, user_id: int) -> list[Played]:
        """Those that count in the same totals: against people, or else against computers."""
        other, stored = seats.alias(), schema.results
        against_people = exists().where(
            stored.c.table_id == seats.c.table_id,
            ~stored.c.solo,
            other.c.table_id == stored.c.table_id,
            other.c.level.is_(None),
            other.c.team != seats.c.team,
        )
        query = (
            select(seats.c.finished_at, seats.c.finish, seats.c.slaps_ms)
            .filter_by(user_id=user_id, guild_id=result.guild_id, game=result.game)
            .where(seats.c.table_id != result.table_id, seats.c.finish != "void", results.STANDS)
            .where(~against_people if against_computers(result) else against_people)
            .order_by(seats.c.finished_at)
        )
        async with self._link.read() as sql, sql.stream(query) as rows:
            return [
                Played(finished_at, finish == "won", min(slaps_ms, default=None))
                async for batch in rows.partitions(_ROWS_AT_ONCE)
                for finished_at, finish, slaps_ms in batch
            ]

    async def _title(self, season: Season, after: Ledger) -> tuple[list[str], list[str]] | None:
        changed = {user: each for (name, user), each in after.items() if name == season.period}
        async with self._link.read() as sql:
            if not await is_finished(sql, season):
                return None
            old, new = await champions(sql, season), await champions(sql, season, changed)
            if old == new:
                return None
            return await names(sql, season.guild_id, old), await names(sql, season.guild_id, new)
