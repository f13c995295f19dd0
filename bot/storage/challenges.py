"""Challenges. Closed ones are kept for a day, to limit repeats."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, insert, select, update

from bot.club.challenges import Challenge, Side, State
from bot.storage.link import Link, storable
from bot.storage.schema import challenge_seats as seats
from bot.storage.schema import challenges
from bot.storage.servers import hold_server
from bot.tables.pace import DAY
from bot.tables.place import Place

_FACTS = ("game", "pace", "best_of", "made_at", "expires_at", "state", "message_id", "language")


class Challenges:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def add(self, challenge: Challenge) -> None:
        place, sides = challenge.place, (challenge.challenger, challenge.asked)
        both = {"challenge_id": challenge.id, "guild_id": place.guild_id, "game": challenge.game}
        row = both | {"channel_id": place.channel_id, "parent_id": place.parent_id}
        people = [
            both | {"user_id": side.user_id, "name": storable(side.name), "asked": bool(asked)}
            for asked, side in enumerate(sides)
            if side
        ]
        async with self._link.write() as sql:
            await hold_server(sql, place.guild_id)
            await sql.execute(insert(challenges), row | {f: getattr(challenge, f) for f in _FACTS})
            await sql.execute(insert(seats), people)

    async def get(self, challenge_id: str) -> Challenge | None:
        return next(iter(await self._find(challenges.c.challenge_id == challenge_id)), None)

    async def of(self, user_ids: Collection[int]) -> list[Challenge]:
        theirs = select(seats.c.challenge_id).where(seats.c.user_id.in_(user_ids)).correlate(None)
        return await self._find(challenges.c.challenge_id.in_(theirs))

    async def still_open(self) -> list[Challenge]:
        return await self._find(challenges.c.state == "open")

    async def turn(self, challenge_id: str, old: State, new: State) -> bool:
        """False if something else changed it first."""
        row = update(challenges).filter_by(challenge_id=challenge_id, state=old)
        async with self._link.write() as sql:
            return (await sql.execute(row.values(state=new))).rowcount == 1

    async def posted(self, challenge_id: str, message_id: int) -> None:
        row = update(challenges).filter_by(challenge_id=challenge_id)
        async with self._link.write() as sql:
            await sql.execute(row.values(message_id=message_id))

    async def choose_deck(self, challenge_id: str, user_id: int, deck: str) -> None:
        row = update(seats).filter_by(challenge_id=challenge_id, user_id=user_id)
        async with self._link.write() as sql:
            await sql.execute(row.values(deck=deck))

    async def sweep(self, now: float) -> None:
        old = select(challenges.c.challenge_id).where(challenges.c.expires_at < now - DAY)
        old = old.correlate(None)
        async with self._link.write() as sql:
            for table in (seats, challenges):
                await sql.execute(delete(table).where(table.c.challenge_id.in_(old)))

    async def _find(self, which: ColumnElement[bool]) -> list[Challenge]:
        joined = seats.join(challenges, seats.c.challenge_id == challenges.c.challenge_id)
        async with self._link.read() as sql:
            rows = (await sql.execute(select(challenges).where(which))).all()
            people = await sql.execute(select(seats).select_from(joined).where(which))
        sides = {(p.challenge_id, p.asked): Side(p.user_id, p.name, p.deck) for p in people}
        return [
            Challenge(
                id=row.challenge_id,
                place=Place(row.guild_id, row.channel_id, row.parent_id),
                challenger=sides.get((row.challenge_id, False)),
                asked=sides.get((row.challenge_id, True)),
                **{fact: row._mapping[fact] for fact in _FACTS},
            )
            for row in rows
        ]
