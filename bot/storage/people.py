"""What is kept about a person, across every server: shown, exported and deleted."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    Table,
    delete,
    false,
    func,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.periods import ALL_TIME
from bot.storage import schema, tournaments
from bot.storage.champions import leave_nameless
from bot.storage.link import Link, upsert
from bot.storage.schema import SNAPSHOT, live, members, people, seats, set_aside, totals

# Found, not listed, so that a table added later cannot be missed by an export or a deletion.
_PERSONAL = [table for table in schema.metadata.sorted_tables if "user_id" in table.c]
# On SQLite every table's next move waits for each transaction of a deletion.
_SEATS_AT_ONCE = 50
_REST_SECONDS = 0.02


class Holdings(NamedTuple):
    # A person's rows, by the name of their table.
    rows: Mapping[str, Sequence[Mapping[str, Any]]]
    # Unfinished tables that name them. Their contents are secret, and partly other people's.
    open_tables: int


class Summary(NamedTuple):
    """Holdings in figures. Only `all_rows` counts what belongs to a hidden game."""

    all_rows: int
    # By the name of their table.
    rows: Mapping[str, int]
    names: Sequence[str]
    ratings: int
    off_board: int
    open_tables: int


def _shown(table: Table, hidden: Collection[str]) -> ColumnElement[bool]:
    if "game" in table.c:
        return table.c.game.not_in(hidden)
    # Decks and the age check serve only the games that may be hidden.
    gated = (schema.decks, schema.drafts, schema.shown_decks, people)
    return false() if hidden and table in gated else true()


def tables_naming(user_id: int) -> Select[Any]:
    # Snapshots are searched as text, because one that was set aside cannot be parsed.
    whole_number = f"(^|[^0-9]){user_id}([^0-9]|$)"
    return select(live.c.table_id).where(
        live.c.number == SNAPSHOT,
        live.c.state.contains(str(user_id)),
        live.c.state.regexp_match(whole_number),
    )


async def _open_tables(sql: AsyncConnection, user_id: int) -> int:
    return len((await sql.execute(tables_naming(user_id))).all())


async def holdings(sql: AsyncConnection, user_id: int) -> Holdings:
    rows = {}
    for table in _PERSONAL:
        found = await sql.execute(select(table).filter_by(user_id=user_id))
        rows[table.name] = [dict(row) for row in found.mappings()]
    return Holdings(rows, await _open_tables(sql, user_id))


async def _erase(sql: AsyncConnection, user_id: int) -> None:
    """Leave nameless rows in past seasons and the log, and the id where a moderator barred it."""
    await leave_nameless(sql, user_id)
    logged = update(schema.moderation_log).filter_by(user_id=user_id)
    await sql.execute(logged.values(user_id=None, name=""))
    await sql.execute(update(members).filter_by(user_id=user_id).values(name=""))
    await sql.execute(delete(members).filter_by(user_id=user_id, off_board=False))
    for table in _PERSONAL:
        if table not in (members, schema.bans):
            await sql.execute(delete(table).filter_by(user_id=user_id))


class People:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def is_adult(self, user_id: int) -> bool:
        async with self._link.read() as sql:
            return bool(await sql.scalar(select(people.c.adult).filter_by(user_id=user_id)))

    async def confirm_adult(self, user_id: int) -> None:
        async with self._link.write() as sql:
            await sql.execute(upsert(sql.dialect.name, people), {"user_id": user_id, "adult": True})

    async def first_game_at(self, user_id: int) -> float | None:
        first = select(func.min(seats.c.finished_at)).where(seats.c.user_id == user_id)
        async with self._link.read() as sql:
            at: float | None = await sql.scalar(first)
        return at

    async def holdings(self, user_id: int) -> Holdings:
        async with self._link.read() as sql:
            return await holdings(sql, user_id)

    async def summary(self, user_id: int, hidden: Collection[str] = ()) -> Summary:
        all_rows, rows = 0, {}
        async with self._link.read() as sql:
            for table in _PERSONAL:
                counts = select(func.count(), func.count().filter(_shown(table, hidden)))
                found = await sql.execute(counts.where(table.c.user_id == user_id))
                every, rows[table.name] = found.one()
                all_rows += every
            rated = select(func.count()).where(
                totals.c.user_id == user_id,
                totals.c.period == ALL_TIME,
                totals.c.rated_games > 0,
                _shown(totals, hidden),
            )
            servers = (await sql.execute(select(members).filter_by(user_id=user_id))).all()
            return Summary(
                all_rows,
                rows,
                names=sorted({server.name for server in servers if server.name}),
                ratings=await sql.scalar(rated) or 0,
                off_board=sum(server.off_board for server in servers),
                open_tables=await _open_tables(sql, user_id),
            )

    async def delete(self, user_id: int, now: float = 0) -> int:
        """See `_erase` for what is left. Returns how many tables in play still name this person.

        Those are another process's: see `Tables.forget`. A long history takes several transactions.
        The name and totals go in the last, so a deletion that fails is still offered by /privacy.
        """
        key = (seats.c.table_id, seats.c.player)
        some = select(*key).filter_by(user_id=user_id).limit(_SEATS_AT_ONCE)
        nameless = dict.fromkeys(
            ("user_id", "deck", "rating_before", "rating_after", "mu_change", "sigma_change")
        )
        blank = update(seats).where(tuple_(*key).in_(some)).values(name="", slaps_ms=[], **nameless)
        unreadable = tables_naming(user_id).where(live.c.table_id.in_(select(set_aside.c.table_id)))
        while True:
            async with self._link.write() as sql:
                if (await sql.execute(blank)).rowcount < _SEATS_AT_ONCE:
                    await tournaments.forget(sql, user_id, now)
                    await _erase(sql, user_id)
                    theirs = (await sql.scalars(unreadable)).all()
                    for table in (live, set_aside, schema.open_tables, schema.open_seats):
                        await sql.execute(delete(table).where(table.c.table_id.in_(theirs)))
                    break
            await asyncio.sleep(_REST_SECONDS)
        await self._link.scrub()
        async with self._link.read() as sql:
            return await _open_tables(sql, user_id)
