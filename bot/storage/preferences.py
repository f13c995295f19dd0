"""People's preferences. Every tap needs them, so they are remembered for a little while."""

from collections.abc import Callable

from pydantic import TypeAdapter
from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.preferences import Preferences
from bot.storage.link import Link, upsert
from bot.storage.schema import preferences

# How long a change made through another process may go unnoticed.
FRESH_SECONDS = 120

_PREFERENCES = TypeAdapter(Preferences)
_HAS_CHOSEN = select(preferences.c.user_id).where(preferences.c.user_id == bindparam("user_id"))


async def _stored(sql: AsyncConnection, user_id: int) -> Preferences:
    try:
        chosen = await sql.scalar(select(preferences.c.chosen).filter_by(user_id=user_id))
        return _PREFERENCES.validate_python(chosen or {})
    except ValueError:
        # Damage must not stop them playing, and their next choice mends it.
        return Preferences()


class PreferenceStore:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._known: dict[int, Preferences] = {}
        self._earlier: dict[int, Preferences] = {}
        self._known_since = 0.0

    async def of(self, user_id: int, now: float) -> Preferences:
        if now > self._known_since + FRESH_SECONDS:
            # With no other process, those who are still playing need not be read again.
            self._earlier = {} if self._link.shared else self._known
            self._known, self._known_since = {}, now
        if known := self._known.get(user_id) or self._earlier.pop(user_id, None):
            return self._known.setdefault(user_id, known)
        stored = Preferences()
        if await self._link.glance(_HAS_CHOSEN, user_id=user_id):
            async with self._link.read() as sql:
                stored = await _stored(sql, user_id)
        # A change may have been made meanwhile.
        return self._known.setdefault(user_id, stored)

    async def change(self, user_id: int, edit: Callable[[Preferences], Preferences]) -> Preferences:
        """Nothing is kept about someone who has the defaults."""
        async with self._link.write() as sql:
            new = edit(await _stored(sql, user_id))
            if chosen := _PREFERENCES.dump_python(new, mode="json", exclude_defaults=True):
                row = {"user_id": user_id, "chosen": chosen}
                await sql.execute(upsert(sql.dialect.name, preferences), row)
            else:
                await sql.execute(delete(preferences).filter_by(user_id=user_id))
        self._known[user_id] = new
        return new

    def forget(self, user_id: int) -> None:
        self._known.pop(user_id, None)
        self._earlier.pop(user_id, None)
