"""Finished games: written once, with all that they change."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from sqlalchemy import Row, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.stats.totals import Totals, count, periods_of
from bot.storage.link import storable, upsert
from bot.storage.schema import members, replays, results, seats, totals
from bot.storage.servers import hold_server
from bot.tables.records import GameResult, RatingChange, SeatResult

Record = TypeVar("Record", GameResult, SeatResult, Totals)

_CHANGE = ("rating_before", "rating_after", "provisional")


def from_row(kind: type[Record], row: Row[Any], **given: Any) -> Record:
    """Build a record from the columns named after its fields."""
    stored = {f.name: row._mapping[f.name] for f in fields(kind) if f.name not in given}
    return kind(**stored, **given)


async def record(
    sql: AsyncConnection, result: GameResult, replay: bytes | None
) -> Mapping[int, RatingChange]:
    await hold_server(sql, result.guild_id)
    changes = select(seats.c.player, *(seats.c[name] for name in _CHANGE))
    counted = (await sql.execute(changes.where(seats.c.table_id == result.table_id))).all()
    if counted:
        return {row.player: RatingChange(*row[1:]) for row in counted if row[1] is not None}

    rated = await _add_to_totals(sql, result)
    game = {name: getattr(result, name) for name in results.c.keys()}  # noqa: SIM118 (not a dict)
    await sql.execute(insert(results), game | {"rules": dict(result.rules)})
    key = {name: game[name] for name in ("table_id", "guild_id", "game", "finished_at")}
    seat_rows = [
        key
        | vars(seat)
        | {"player": player, "name": storable(seat.name), "deck": seat.deck and storable(seat.deck)}
        | dict(zip(_CHANGE, rated.get(player, (None, None, None)), strict=True))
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
    if names:
        await sql.execute(upsert(sql.dialect.name, members, "name").values(off_board=False), names)
    return rated


async def _add_to_totals(sql: AsyncConnection, result: GameResult) -> Mapping[int, RatingChange]:
    rows = await sql.execute(
        select(totals).where(
            totals.c.guild_id == result.guild_id,
            totals.c.game == result.game,
            totals.c.period.in_(periods_of(result)),
            totals.c.user_id.in_([seat.user_id for seat in result.seats if seat.user_id]),
        )
    )
    before = {(row.period, row.user_id): from_row(Totals, row) for row in rows}
    after, changes = count(result, before)
    if after:
        key = {"guild_id": result.guild_id, "game": result.game}
        values = [
            key | {"period": period, "user_id": user_id} | vars(figures)
            for (period, user_id), figures in after.items()
        ]
        await sql.execute(upsert(sql.dialect.name, totals), values)
    return changes


async def load(sql: AsyncConnection, guild_id: int, table_ids: Sequence[str]) -> list[GameResult]:
    """Those of these results that belong to this server, in the order asked for."""
    seated: dict[str, list[SeatResult]] = {}
    in_order = select(seats).where(seats.c.table_id.in_(table_ids)).order_by(seats.c.player)
    for row in await sql.execute(in_order):
        seat = from_row(SeatResult, row, slaps_ms=tuple(row.slaps_ms))
        seated.setdefault(row.table_id, []).append(seat)
    found = {
        row.table_id: from_row(GameResult, row, seats=tuple(seated[row.table_id]))
        for row in await sql.execute(select(results).where(results.c.table_id.in_(seated)))
        if row.guild_id == guild_id
    }
    return [found[table_id] for table_id in table_ids if table_id in found]
