"""People's saved decks, which follow them from server to server."""

from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select, update

from bot.storage.link import Link, storable, upsert
from bot.storage.schema import decks, people, seats
from bot.wording import Refusal

# Leaves room for the starter decks in one menu of 25.
MOST_DECKS = 15


class Decks:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def names(self, user_id: int) -> Sequence[str]:
        async with self._link.read() as sql:
            names = await sql.scalars(select(decks.c.name).filter_by(user_id=user_id))
        return sorted(names, key=lambda name: (name.casefold(), name))

    async def get(self, user_id: int, name: str) -> Mapping[str, int] | None:
        query = select(decks.c.cards).filter_by(user_id=user_id, name=storable(name))
        async with self._link.read() as sql:
            cards: Mapping[str, int] | None = await sql.scalar(query)
        return cards

    async def save(
        self, user_id: int, name: str, cards: Mapping[str, int], replacing: str | None = None
    ) -> None:
        """Add a deck in place of any of that name, and of `replacing`. Refuses at the limit."""
        name = storable(name)
        async with self._link.write() as sql:
            # Holding the person's row keeps two saves at once from both passing the limit.
            person = {"user_id": user_id, "adult": False}
            await sql.execute(upsert(sql.dialect.name, people, "user_id"), person)
            if replacing is not None and (old := storable(replacing)) != name:
                await sql.execute(delete(decks).filter_by(user_id=user_id, name=old))
                # A rematch finds a deck by the name in the last result.
                played = update(seats).filter_by(user_id=user_id, deck=old)
                await sql.execute(played.values(deck=name))
            names = set(await sql.scalars(select(decks.c.name).filter_by(user_id=user_id)))
            if name not in names and len(names) >= MOST_DECKS:
                raise Refusal("privacy.too_many_decks", most=MOST_DECKS)
            deck = {"user_id": user_id, "name": name, "cards": dict(cards)}
            await sql.execute(upsert(sql.dialect.name, decks), deck)

    async def delete(self, user_id: int, name: str) -> None:
        async with self._link.write() as sql:
            await sql.execute(delete(decks).filter_by(user_id=user_id, name=storable(name)))
