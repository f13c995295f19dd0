"""Finished games: written once, with all that they change."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.periods import ALL_TIME
from bot.club.recount import recount, sound_totals
from bot.club.totals import Ledger, Totals, count, periods_of
from bot.storage.champions import open_season
from bot.storage.link import storable, upsert
from bot.storage.meetings import history_of
from bot.storage.rows import checked, unchecked
from bot.storage.schema import members, replays, results, seats, totals
from bot.storage.servers import hold_server
from bot.tables.records import GameResult, RatingChange

log = logging.getLogger(__name__)

_CHANGE = ("rating_before", "rating_after", "provisional")
_RESULT = TypeAdapter(GameResult)
# Bounds the size of a statement.
_GAMES_AT_ONCE = 500
# The seats of games that no moderator has voided.
STANDS = seats.c.voided.is_(None)


def from_row(kind: type[Totals], row: Row[Any]) -> Totals:
    """Build a record from the columns named after its fields."""
    return kind(**{f.name: row._mapping[f.name] for f in fields(kind)})


async def record(
    sql: AsyncConnection, result: GameResult, replay: bytes | None, with_totals: bool = True
) -> Mapping[int, RatingChange]:
    await hold_server(sql, result.guild_id)
    changes = select(seats.c.player, *(seats.c[name] for name in _CHANGE))
    counted = (await sql.execute(changes.where(seats.c.table_id == result.table_id))).all()
    if counted:
        return {row.player: RatingChange(*row[1:]) for row in counted if row[1] is not None}

    before = await stored_totals(sql, result) if with_totals else {}
    after, rated = count(result, before, await history_of(sql, result)) if with_totals else ({}, {})
    await store_totals(sql, result, after)
    await open_season(sql, result)
    game = {name: getattr(result, name) for name in results.c.keys()}  # noqa: SIM118 (not a dict)
    await sql.execute(insert(results), game | {"rules": dict(result.rules)})
    key = {name: game[name] for name in ("table_id", "guild_id", "game", "finished_at")}
    seat_rows = [
        key
        | vars(seat)
        | {"player": player, "name": storable(seat.name), "deck": seat.deck and storable(seat.deck)}
        | dict(zip(_CHANGE, rated.get(player, (None, None, None))[:3], strict=True))
        | _skill_change(before, after, seat.user_id)
        for player, seat in enumerate(result.seats)
    ]
    await sql.execute(insert(seats), seat_rows)
    if replay:
        await sql.execute(insert(replays), key | {"frames": replay})
    names = [
        {"guild_id": result.guild_id, "user_id": row["user_id"], "name": row["name"]}
        for row in seat_rows
        if row["user_id"] is not None
    ]
    if names and with_totals:
        await sql.execute(upsert(sql.dialect.name, members, "name").values(off_board=False), names)
    return rated


def _skill_change(before: Ledger, after: Ledger, user_id: int | None) -> dict[str, float]:
    old = before.get((ALL_TIME, user_id or 0), Totals())
    new = after.get((ALL_TIME, user_id or 0), old)
    return {"mu_change": new.mu - old.mu, "sigma_change": new.sigma - old.sigma}


async def stored_totals(sql: AsyncConnection, result: GameResult) -> Ledger:
    """Those that this result bears on. It writes, to mend any that are damaged."""
    rows = await sql.execute(
        select(totals.c.period, totals.c.user_id, *unchecked(sql, totals.c)).where(
            totals.c.guild_id == result.guild_id,
            totals.c.game == result.game,
            totals.c.period.in_(periods_of(result)),
            totals.c.user_id.in_([seat.user_id for seat in result.seats if seat.user_id]),
        )
    )
    before = {}
    for period, user_id, *row in rows:
        try:
            figures = sound_totals(checked(totals.c, row))
        except ValueError:
            figures = await recount_totals(sql, result.guild_id, result.game, period, user_id)
        before[period, user_id] = figures
    return before


async def store_totals(sql: AsyncConnection, result: GameResult, after: Ledger) -> None:
    if after:
        key = {"guild_id": result.guild_id, "game": result.game}
        values = [
            key | {"period": period, "user_id": user_id} | vars(figures)
            for (period, user_id), figures in after.items()
        ]
        await sql.execute(upsert(sql.dialect.name, totals), values)


async def recount_totals(
    sql: AsyncConnection, guild_id: int, game: str, period: str, user_id: int
) -> Totals:
    """Replace a damaged row by what this person's results add up to."""
    whose = {"guild_id": guild_id, "game": game, "user_id": user_id}
    columns = [seats.c[name] for name in ("table_id", *_CHANGE)]
    theirs = select(*unchecked(sql, columns)).select_from(seats).filter_by(**whose).where(STANDS)
    changes: dict[str, RatingChange | None] = {}
    for row in await sql.execute(theirs.order_by(seats.c.finished_at)):
        with suppress(ValueError):
            table_id, *change = checked(columns, row).values()
            changes[table_id] = None if None in change else RatingChange(*change)
    ids, games = list(changes), []
    for at in range(0, len(ids), _GAMES_AT_ONCE):
        games += await load(sql, guild_id, ids[at : at + _GAMES_AT_ONCE])
    figures = recount(user_id, period, ((each, changes[each.table_id]) for each in games))
    await sql.execute(upsert(sql.dialect.name, totals), whose | {"period": period} | vars(figures))
    log.warning("Damaged totals (%s, %s) in server %d were counted again", game, period, guild_id)
    return figures


async def load(sql: AsyncConnection, guild_id: int, table_ids: Sequence[str]) -> list[GameResult]:
    """Those of these results that are whole and belong to this server, in the order asked for."""
    seated: dict[str, list[Sequence[Any]]] = {}
    query = select(seats.c.table_id, *unchecked(sql, seats.c)).order_by(seats.c.player)
    for table_id, *row in await sql.execute(query.where(seats.c.table_id.in_(table_ids))):
        seated.setdefault(table_id, []).append(row)
    found = {}
    query = select(results.c.table_id, *unchecked(sql, results.c))
    for table_id, *row in await sql.execute(query.where(results.c.table_id.in_(seated))):
        try:
            players = [checked(seats.c, seat) for seat in seated[table_id]]
            result = _RESULT.validate_python(checked(results.c, row) | {"seats": players})
        except ValueError:
            log.warning("The result of table %s is damaged, and is passed over", table_id)
            continue
        if result.guild_id == guild_id:
            found[table_id] = result
    return [found[table_id] for table_id in table_ids if table_id in found]
