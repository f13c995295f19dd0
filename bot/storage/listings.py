"""The index of open tables: where each is, who sits there, when it is due, and who holds it."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from sqlalchemy import (
    Column,
    ColumnElement,
    Integer,
    Select,
    bindparam,
    case,
    delete,
    false,
    insert,
    literal,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.link import Link, upsert
from bot.storage.schema import open_seats, open_tables, set_aside
from bot.tables.records import Listing, SavedTable, Search, Superseded
from bot.tables.shards import TIMESTAMP_SHIFT, Shards

_c = open_tables.c
_READABLE = _c.table_id.not_in(select(set_aside.c.table_id))
ON_DEMAND = select(_c.table_id).where(_c.wake_at.is_not(None))


def in_shards(scope: Column[int], shards: Shards) -> ColumnElement[bool]:
    """As `Shards.own`."""
    shard = scope.bitwise_rshift(literal(TIMESTAMP_SHIFT, Integer)) % shards.count
    return case((scope < 0, 0), else_=shard).in_(shards.ids)


async def put(sql: AsyncConnection, table: SavedTable, listing: Listing) -> None:
    key = {"table_id": table.id, "guild_id": table.guild_id}
    row = {name: value for name, value in listing._asdict().items() if name in _c}
    await sql.execute(upsert(sql.dialect.name, open_tables, *row), key | row)
    await sql.execute(delete(open_seats).filter_by(table_id=table.id))
    if seats := [
        key | {"game": listing.game, "user_id": user, "hosts_lobby": user == listing.lobby_host}
        for user in listing.players
    ]:
        await sql.execute(insert(open_seats), seats)


async def drop(sql: AsyncConnection, table_id: str) -> None:
    for table in (open_tables, open_seats):
        await sql.execute(delete(table).filter_by(table_id=table_id))


async def take(sql: AsyncConnection, table_id: str, holder: str, shards: Shards) -> bool:
    """Any process may hear a private place's tap, but only one hears a server's."""
    ours = (_c.guild_id < 0) | in_shards(_c.guild_id, shards)
    table = update(open_tables).where(
        _c.table_id == table_id, _c.wake_at.is_not(None), ours, _READABLE
    )
    return (await sql.execute(table.values(holder=holder))).rowcount == 1


def held_by(table_id: str, holder: str) -> ColumnElement[bool]:
    # Until somebody takes a new table, the only copy is that of the process that opened it.
    return (_c.table_id == table_id) & ((_c.holder == holder) | _c.holder.is_(None))


async def check_holder(sql: AsyncConnection, table_id: str, holder: str | None) -> None:
    """It is a write, so that nobody can take the table until this transaction ends."""
    if holder:
        table = update(open_tables).where(held_by(table_id, holder))
        if not (await sql.execute(table.values(holder=holder))).rowcount:
            raise Superseded


async def matching(link: Link, search: Search, games: Collection[str]) -> Sequence[str]:
    """Newest first."""
    given = {name: value for name, value in vars(search).items() if value is not None}
    return await link.glance(_matching(frozenset(given), tuple(games)), **given)


@lru_cache(128)
def _matching(given: frozenset[str], games: tuple[str, ...]) -> Select[str]:
    query = select(_c.table_id).where(_READABLE, or_(false(), *(_c.game == key for key in games)))
    columns = {"scope": _c.guild_id, "key": _c.place_key, "follows": _c.follows, "slow": _c.slow}
    for name in sorted(given & columns.keys()):
        query = query.where(columns[name] == bindparam(name))
    if "channel" in given:
        channel = bindparam("channel", type_=_c.channel_id.type)
        query = query.where((_c.channel_id == channel) | (_c.parent_id == channel))
    for name in sorted(given & {"player", "lobby_host"}):
        theirs = select(open_seats.c.table_id).where(open_seats.c.user_id == bindparam(name))
        theirs = theirs.filter_by(hosts_lobby=True) if name == "lobby_host" else theirs
        query = query.where(_c.table_id.in_(theirs))
    query = query.order_by(_c.opened_at.desc(), _c.table_id)
    return query.limit(bindparam("most", type_=Integer)) if "most" in given else query


async def soonest(
    sql: AsyncConnection, shards: Shards, games: Collection[str], most: int
) -> Sequence[tuple[str, float]]:
    query = select(_c.table_id, _c.wake_at).where(
        _c.wake_at.is_not(None), in_shards(_c.guild_id, shards), _c.game.in_(list(games)), _READABLE
    )
    return [(key, at) for key, at in await sql.execute(query.order_by(_c.wake_at).limit(most))]
