"""Tournaments: one snapshot each, edited while its server's row is held.

Every change makes a tournament due, until its runner has caught up with that revision.
"""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.periods import ALL_TIME
from bot.club.ratings import FIRST_RATING
from bot.club.tournaments import entry, rounds
from bot.club.tournaments.standings import champion
from bot.club.tournaments.state import ID_LENGTH, TableKey, Tournament
from bot.storage.link import Link, upsert
from bot.storage.listings import in_shards
from bot.storage.rows import unchecked, value_of
from bot.storage.schema import endings, entrants, totals, tournaments
from bot.storage.servers import hold_server
from bot.storage.titles import Title, award
from bot.tables.records import GameResult
from bot.tables.shards import Shards
from bot.wording import Refusal

log = logging.getLogger(__name__)

Edit: TypeAlias = Callable[[Tournament], Tournament]

MOST_PER_SERVER = 10
# Next week's sign-up comes after this week's last post.
_NEXT_POST_SECONDS = 10


class Stored(NamedTuple):
    tournament: Tournament
    revision: int


def _named(tournament_id: str) -> ColumnElement[bool]:
    return tournaments.c.tournament_id == tournament_id


async def _load(sql: AsyncConnection, *where: ColumnElement[bool]) -> Stored | None:
    """The newest that matches. One that is damaged counts as none."""
    c = tournaments.c
    query = select(c.tournament_id, c.revision, *unchecked(sql, [c.snapshot])).where(*where)
    row = (await sql.execute(query.order_by(c.ended, c.created_at.desc()).limit(1))).first()
    if row is None:
        return None
    try:
        return Stored(Tournament.model_validate_json(value_of(c.snapshot, row[2])), row[1])
    except ValueError:
        log.error("Tournament %s is unreadable and was passed over", row[0])
        return None


def _people(t: Tournament) -> dict[int, dict[str, Any]]:
    entries = {e.user_id: e.model_dump(exclude={"user_id"}) for e in t.entrants}
    key = {"tournament_id": t.id, "guild_id": t.guild_id, "game": t.plan.game}
    return {
        user: key | {"user_id": user, "organiser": user == t.organiser, "entry": entries.get(user)}
        for user in (*entries, t.organiser)
        if user
    }


def _winners(t: Tournament) -> list[int]:
    best = champion(t)
    return [user] if best is not None and (user := t.entrants[best].user_id) else []


async def _add(sql: AsyncConnection, t: Tournament, now: float, due_at: float) -> None:
    row = {"tournament_id": t.id, "guild_id": t.guild_id, "channel_id": t.channel_id}
    row |= {"game": t.plan.game, "created_at": now, "ended": False, "revision": 0}
    await sql.execute(
        insert(tournaments), row | {"due_at": due_at, "snapshot": t.model_dump_json()}
    )
    if people := _people(t):
        await sql.execute(insert(entrants), [*people.values()])


async def _change(
    sql: AsyncConnection, tournament_id: str, edit: Edit, now: float
) -> Tournament | None:
    if not (
        guild_id := await sql.scalar(select(tournaments.c.guild_id).where(_named(tournament_id)))
    ):
        return None
    await hold_server(sql, guild_id)
    if not (stored := await _load(sql, _named(tournament_id))):
        return None
    before, t = stored.tournament, edit(stored.tournament)
    if t == before:
        return t
    if t.over and not before.over:
        t = t.but(ended_at=now)
    row = {"snapshot": t.model_dump_json(), "ended": t.over, "revision": stored.revision + 1}
    await sql.execute(update(tournaments).where(_named(t.id)).values(due_at=0, **row))
    if (t.entrants, t.organiser) != (before.entrants, before.organiser):
        old, new = _people(before), _people(t)
        gone = entrants.c.user_id.in_(old.keys() - new.keys())
        await sql.execute(delete(entrants).filter_by(tournament_id=t.id).where(gone))
        if changed := [person for user, person in new.items() if person != old.get(user)]:
            await sql.execute(upsert(sql.dialect.name, entrants), changed)
    if t.phase == "finished" and (t.phase, t.rounds) != (before.phase, before.rounds):
        title = Title("tournament", t.id, t.started_at or now)
        await award(sql, t.guild_id, t.plan.game, title, _winners(t))
    if not before.over and (following := rounds.next_week(t, now)):
        await _add(sql, following, now, now + _NEXT_POST_SECONDS)
    return t


async def forget(sql: AsyncConnection, user_id: int, now: float) -> None:
    """Take a person out of every snapshot. An unreadable one that names them goes whole."""
    theirs = select(entrants.c.tournament_id).filter_by(user_id=user_id)
    for key in (await sql.scalars(theirs.order_by(entrants.c.guild_id))).all():
        if not await _change(sql, key, lambda t: entry.forget(t, user_id, now), now):
            for table in (tournaments, entrants):
                await sql.execute(delete(table).filter_by(tournament_id=key))


async def void(sql: AsyncConnection, result: GameResult) -> None:
    table_id, at = result.table_id, result.finished_at
    await _change(
        sql, table_id[:ID_LENGTH], lambda t: rounds.void(t, TableKey.of(table_id), at), at
    )


class Tournaments:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def create(self, t: Tournament, now: float) -> None:
        """Refuses a second in one channel, and too many in one server."""
        running = select(tournaments.c.channel_id).filter_by(guild_id=t.guild_id, ended=False)
        async with self._link.write() as sql:
            await hold_server(sql, t.guild_id)
            channels = (await sql.scalars(running)).all()
            if t.channel_id in channels:
                raise Refusal("tournament.busy")
            if len(channels) >= MOST_PER_SERVER:
                raise Refusal("tournament.too_many", count=MOST_PER_SERVER)
            await _add(sql, t, now, 0)

    async def get(self, tournament_id: str) -> Stored | None:
        async with self._link.read() as sql:
            return await _load(sql, _named(tournament_id))

    async def latest(self, guild_id: int, channel_id: int) -> Tournament | None:
        """The one that is on in this channel, or else the last."""
        c = tournaments.c
        async with self._link.read() as sql:
            stored = await _load(sql, c.guild_id == guild_id, c.channel_id == channel_id)
        return stored.tournament if stored else None

    async def change(self, tournament_id: str, edit: Edit, now: float) -> Tournament | None:
        """None if it is gone. Its title, and next week's sign-up, are written with its ending."""
        async with self._link.write() as sql:
            return await _change(sql, tournament_id, edit, now)

    async def soonest(
        self, shards: Shards, games: Collection[str], most: int
    ) -> Sequence[tuple[str, float]]:
        c = tournaments.c
        query = select(c.tournament_id, c.due_at).where(
            c.due_at.is_not(None), c.game.in_(games), in_shards(c.guild_id, shards)
        )
        async with self._link.read() as sql:
            return (await sql.execute(query.order_by(c.due_at).limit(most))).all()

    async def rest(self, tournament_id: str, revision: int, until: float | None) -> None:
        """Its runner has caught up with this revision. A later one leaves it due."""
        row = update(tournaments).where(_named(tournament_id)).filter_by(revision=revision)
        async with self._link.write() as sql:
            await sql.execute(row.values(due_at=until))

    async def give_up(self, tournament_id: str) -> None:
        """It cannot be read, and must neither stay due nor keep its channel."""
        row = update(tournaments).where(_named(tournament_id))
        async with self._link.write() as sql:
            await sql.execute(row.values(due_at=None, ended=True))

    async def wake(self, shards: Shards, **columns: int) -> bool:
        """Make due those that are on, in a `guild_id` or `channel_id`. False if there are none."""
        c = tournaments.c
        rows = update(tournaments).filter_by(ended=False, **columns)
        rows = rows.where(in_shards(c.guild_id, shards)).values(due_at=0, revision=c.revision + 1)
        async with self._link.write() as sql:
            return bool((await sql.execute(rows)).rowcount)

    async def ending_waits(self, table_id: str) -> bool:
        async with self._link.read() as sql:
            return bool(await sql.scalar(select(endings.c.table_id).filter_by(table_id=table_id)))

    async def ratings(self, t: Tournament) -> Mapping[int, float]:
        """Each entrant's, or a newcomer's."""
        users = [e.user_id for e in t.entrants if e.user_id]
        query = select(totals.c.user_id, totals.c.rating).where(totals.c.user_id.in_(users))
        query = query.filter_by(guild_id=t.guild_id, game=t.plan.game, period=ALL_TIME)
        async with self._link.read() as sql:
            known = dict((await sql.execute(query)).all())
        return {user: float(known.get(user, FIRST_RATING)) for user in users}
