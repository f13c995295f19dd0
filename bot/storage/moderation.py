"""Bans, and the log of what moderators did."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import results
from bot.storage.link import Link, storable, upsert
from bot.storage.schema import bans, moderation_log
from bot.storage.servers import hold_server
from bot.tables.records import GameResult
from bot.tables.table import Person

Action = Literal["remove", "end", "ban", "unban", "void", "off_board", "on_board"]


class Act(NamedTuple):
    """Something that a moderator does."""

    guild_id: int
    at: float
    action: Action
    moderator: Person
    player: Person | None = None
    # Empty when it concerns no one game.
    game: str = ""
    table_id: str | None = None
    # When a ban ends. None is never.
    until: float | None = None
    # The moderator had a seat in that game.
    playing: bool = False


class Entry(NamedTuple):
    act: Act
    # The game that was voided.
    result: GameResult | None


_FACTS = [name for name in Act._fields if name in moderation_log.c]


async def write_log(sql: AsyncConnection, act: Act) -> None:
    await hold_server(sql, act.guild_id)
    last = select(func.max(moderation_log.c.entry)).filter_by(guild_id=act.guild_id)
    entry = {name: getattr(act, name) for name in _FACTS}
    entry["entry"] = (await sql.scalar(last) or 0) + 1
    rows = [
        entry | {"role": role, "user_id": person.id, "name": storable(person.name)}
        for role, person in (("moderator", act.moderator), ("player", act.player))
        if person
    ]
    await sql.execute(insert(moderation_log), rows)


_ANY_BAN = select(bans.c.user_id).where(bans.c.guild_id == bindparam("guild_id")).limit(1)


def _in_force(now: float) -> ColumnElement[bool]:
    return bans.c.until.is_(None) | (bans.c.until > now)


class Moderation:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def banned(
        self, guild_id: int, user_ids: Collection[int], now: float
    ) -> Mapping[int, float | None]:
        """Those of these people who are banned, each with when that ends."""
        if not await self._link.glance(_ANY_BAN, guild_id=guild_id):
            return {}
        query = select(bans.c.user_id, bans.c.until).filter_by(guild_id=guild_id)
        async with self._link.read() as sql:
            rows = await sql.execute(query.where(bans.c.user_id.in_(user_ids), _in_force(now)))
        return {row.user_id: row.until for row in rows}

    async def ban(self, act: Act) -> None:
        """It replaces any earlier ban."""
        assert act.player
        row = {"guild_id": act.guild_id, "user_id": act.player.id, "until": act.until}
        async with self._link.write() as sql:
            await write_log(sql, act)
            await sql.execute(upsert(sql.dialect.name, bans), row)

    async def unban(self, act: Act) -> bool:
        """False if they were not banned."""
        assert act.player
        theirs = delete(bans).filter_by(guild_id=act.guild_id, user_id=act.player.id)
        async with self._link.write() as sql:
            if lifted := (await sql.execute(theirs.where(_in_force(act.at)))).rowcount == 1:
                await write_log(sql, act)
        return lifted

    async def note(self, act: Act) -> None:
        async with self._link.write() as sql:
            await write_log(sql, act)

    async def log(
        self, guild_id: int, hidden: Collection[str], skip: int, most: int
    ) -> Sequence[Entry]:
        """Newest first, without what concerns a hidden game."""
        log = moderation_log.c
        rows = select(moderation_log).filter_by(guild_id=guild_id)
        page = rows.filter_by(role="moderator").where(log.game.not_in(hidden))
        page = page.order_by(log.entry.desc()).offset(skip).limit(most)
        async with self._link.read() as sql:
            acts = (await sql.execute(page)).all()
            about = rows.filter_by(role="player").where(log.entry.in_([row.entry for row in acts]))
            players = {r.entry: Person(r.user_id or 0, r.name) for r in await sql.execute(about)}
            voided = [row.table_id for row in acts if row.action == "void"]
            games = {each.table_id: each for each in await results.load(sql, guild_id, voided)}
        return [
            Entry(
                Act(
                    moderator=Person(row.user_id or 0, row.name),
                    player=players.get(row.entry),
                    **{name: row._mapping[name] for name in _FACTS},
                ),
                games.get(row.table_id),
            )
            for row in acts
        ]
