"""What each server has chosen: its settings, who wants pings, who is off its leaderboards."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter
from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.champions import crown_again
from bot.storage.link import Link, insert, upsert
from bot.storage.rows import unchecked, value_of
from bot.storage.schema import members, servers, subscriptions
from bot.wording import ENGLISH

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ServerSettings:
    """Stored as JSON by field name, so a new field needs a default and no migration."""

    # None is the host's default.
    turn_seconds: float | None = None
    # Default house rules by game, the slap mode included.
    rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    pings: bool = True
    threads: bool = False
    # Empty allows every channel.
    channels: tuple[int, ...] = ()
    blocked_games: tuple[str, ...] = ()
    # Where champions are announced.
    season_channel: int | None = None
    # Of public messages. None leaves it to Discord, or to whoever opens a table.
    language: str | None = None
    # That of whoever chose the season channel, for a server with no language of its own.
    season_language: str = ENGLISH


_SETTINGS = TypeAdapter(ServerSettings)


async def hold_server(sql: AsyncConnection, guild_id: int) -> None:
    """Note that this server has data, and keep other writers of it waiting until the commit."""
    row = {"guild_id": guild_id, "settings": {}}
    await sql.execute(upsert(sql.dialect.name, servers, "guild_id"), row)


async def read_settings(sql: AsyncConnection, guild_id: int) -> ServerSettings:
    query = select(*unchecked(sql, [servers.c.settings])).where(servers.c.guild_id == guild_id)
    stored = await sql.scalar(query)
    try:
        return _SETTINGS.validate_python(value_of(servers.c.settings, stored or "{}"))
    except ValueError:
        log.warning("The settings of server %d are damaged, so the defaults apply.", guild_id)
        return ServerSettings()


class Servers:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def settings(self, guild_id: int) -> ServerSettings:
        async with self._link.read() as sql:
            return await read_settings(sql, guild_id)

    async def change(
        self, guild_id: int, edit: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        """Edit the stored settings, so that two moderators do not undo each other."""
        async with self._link.write() as sql:
            await hold_server(sql, guild_id)
            settings = edit(await read_settings(sql, guild_id))
            stored = _SETTINGS.dump_python(settings, mode="json", exclude_defaults=True)
            await sql.execute(
                update(servers).where(servers.c.guild_id == guild_id).values(settings=stored)
            )
        return settings

    async def subscribers(self, guild_id: int) -> Sequence[int]:
        query = select(subscriptions.c.user_id).where(subscriptions.c.guild_id == guild_id)
        async with self._link.read() as sql:
            return (await sql.scalars(query.order_by(subscriptions.c.user_id))).all()

    async def subscribe(self, guild_id: int, user_id: int, on: bool) -> None:
        row = {"guild_id": guild_id, "user_id": user_id}
        async with self._link.write() as sql:
            if on:
                await hold_server(sql, guild_id)
                add = insert(sql.dialect.name, subscriptions).on_conflict_do_nothing()
                await sql.execute(add, row)
            else:
                await sql.execute(delete(subscriptions).filter_by(**row))

    async def off_board(self, guild_id: int) -> Mapping[int, str]:
        """The names, by user id, of those taken off this server's leaderboards."""
        query = select(members.c.user_id, members.c.name).filter_by(
            guild_id=guild_id, off_board=True
        )
        async with self._link.read() as sql:
            rows = await sql.execute(query)
        return dict(sorted(((id_, name) for id_, name in rows), key=lambda row: row[1].casefold()))

    async def on_board(self, guild_id: int, skip: int, most: int) -> Mapping[int, str]:
        """The others who have played here, in order of name, whether or not still members."""
        query = (
            select(members.c.user_id, members.c.name)
            .filter_by(guild_id=guild_id, off_board=False)
            .order_by(func.lower(members.c.name), members.c.user_id)
        )
        async with self._link.read() as sql:
            rows = await sql.execute(query.offset(skip).limit(most))
        return {row.user_id: row.name for row in rows}

    async def take_off_board(self, guild_id: int, user_id: int) -> bool:
        """False if they have no game here: nothing is kept about people who do not play."""
        return await self._set_off_board(guild_id, user_id, True)

    async def put_on_board(self, guild_id: int, user_id: int) -> None:
        await self._set_off_board(guild_id, user_id, False)

    async def _set_off_board(self, guild_id: int, user_id: int, off: bool) -> bool:
        member = update(members).filter_by(guild_id=guild_id, user_id=user_id)
        async with self._link.write() as sql:
            await hold_server(sql, guild_id)
            found = (await sql.execute(member.values(off_board=off))).rowcount == 1
            await crown_again(sql, guild_id, user_id)
            # The mark was all that was left of someone who deleted their data.
            gone = {"guild_id": guild_id, "user_id": user_id, "name": "", "off_board": False}
            await sql.execute(delete(members).filter_by(**gone))
        return found
