"""What is kept about a person, across every server: shown, exported and deleted."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, select, update

from bot.storage import schema
from bot.storage.link import Link, upsert
from bot.storage.schema import SNAPSHOT, live, people, seats, set_aside

# Found, not listed, so that a table added later cannot be missed by an export or a deletion.
_PERSONAL = [table for table in schema.metadata.sorted_tables if "user_id" in table.c]


class Holdings(NamedTuple):
    # A person's rows, by the name of their table.
    rows: Mapping[str, Sequence[Mapping[str, Any]]]
    # Unfinished tables that name them. Their contents are secret, and partly other people's.
    open_tables: int


def _tables_naming(user_id: int) -> Select[Any]:
    # Snapshots are searched as text, because one that was set aside cannot be parsed.
    whole_number = f"(^|[^0-9]){user_id}([^0-9]|$)"
    return select(live.c.table_id).where(
        live.c.number == SNAPSHOT,
        live.c.state.contains(str(user_id)),
        live.c.state.regexp_match(whole_number),
    )


class People:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def is_adult(self, user_id: int) -> bool:
        async with self._link.read() as sql:
            return bool(await sql.scalar(select(people.c.adult).filter_by(user_id=user_id)))

    async def confirm_adult(self, user_id: int) -> None:
        async with self._link.write() as sql:
            await sql.execute(upsert(sql.dialect.name, people), {"user_id": user_id, "adult": True})

    async def holdings(self, user_id: int) -> Holdings:
        rows = {}
        async with self._link.read() as sql:
            for table in _PERSONAL:
                found = await sql.execute(select(table).filter_by(user_id=user_id))
                rows[table.name] = [dict(row) for row in found.mappings()]
            return Holdings(rows, len((await sql.execute(_tables_naming(user_id))).all()))

    async def delete(self, user_id: int) -> int:
        """Leave only nameless seats. Returns how many tables still in play name this person.

        Those are another process's: see `Tables.forget`.
        """
        async with self._link.write() as sql:
            nameless = dict.fromkeys(("user_id", "deck", "rating_before", "rating_after"))
            theirs = update(seats).filter_by(user_id=user_id)
            await sql.execute(theirs.values(name="", slaps_ms=[], **nameless))
            for table in _PERSONAL:
                await sql.execute(delete(table).filter_by(user_id=user_id))
            naming = set(await sql.scalars(_tables_naming(user_id)))
            unreadable = naming.intersection(await sql.scalars(select(set_aside.c.table_id)))
            for table in (live, set_aside):
                await sql.execute(delete(table).where(table.c.table_id.in_(unreadable)))
        await self._link.scrub()
        return len(naming - unreadable)
