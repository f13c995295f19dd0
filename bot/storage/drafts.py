"""Decks that people are still building, and the copies of those that they have shown."""

import hashlib
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Text, cast, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.link import Link, storable, upsert
from bot.storage.schema import drafts, people, shown_decks
from bot.wording import Refusal

MOST_DRAFTS = 5
MOST_SHOWN = 10


class Draft(NamedTuple):
    draft_id: str
    name: str
    cards: Mapping[str, int]
    # The cards that it began with.
    original: Mapping[str, int]
    # The saved deck that it is a change to.
    replaces: str | None = None
    # Its cards before it was filled, until the next change.
    unfilled: Mapping[str, int] | None = None
    # Until then it holds no work, and makes way for another draft.
    changed: bool = False


_DRAFT = TypeAdapter(Draft)
_COPIES = ("cards", "original", "unfilled")


async def _hold(sql: AsyncConnection, user_id: int) -> None:
    """Holding the person's row makes their taps take turns."""
    person = {"user_id": user_id, "adult": False}
    await sql.execute(upsert(sql.dialect.name, people, "user_id"), person)


async def _all(sql: AsyncConnection, user_id: int) -> list[Draft]:
    """A damaged draft is left out, so that it cannot keep anyone from their decks."""
    columns = (cast(c, Text) if c.name in _COPIES else c for c in drafts.c if c.name != "user_id")
    query = select(*columns).where(drafts.c.user_id == user_id).order_by(drafts.c.name)
    found = []
    for row in await sql.execute(query):
        with suppress(TypeError, ValueError):
            fields = dict(zip(Draft._fields, row, strict=True))
            copies = {name: json.loads(fields[name]) for name in _COPIES}
            found.append(_DRAFT.validate_python(fields | copies))
    return found


async def _put(sql: AsyncConnection, user_id: int, draft: Draft) -> None:
    row = draft._asdict() | {"user_id": user_id, "name": storable(draft.name)}
    await sql.execute(upsert(sql.dialect.name, drafts), row)


class Drafts:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def of(self, user_id: int) -> Sequence[Draft]:
        async with self._link.read() as sql:
            return await _all(sql, user_id)

    async def begin(
        self, user_id: int, name: str, cards: Mapping[str, int], replaces: str | None = None
    ) -> Draft:
        """A new draft, or the one already begun from this saved deck. Refuses at the limit."""
        async with self._link.write() as sql:
            await _hold(sql, user_id)
            held = await _all(sql, user_id)
            for draft in held:
                same = (draft.replaces, draft.original) == (replaces, cards)
                if same and (replaces or (draft.name == name and not draft.changed)):
                    return draft
            if len(held) >= MOST_DRAFTS:
                spare = next((draft.draft_id for draft in held if not draft.changed), None)
                if spare is None:
                    raise Refusal("privacy.too_many_drafts", most=MOST_DRAFTS)
                await sql.execute(delete(drafts).filter_by(user_id=user_id, draft_id=spare))
            draft = Draft(secrets.token_hex(4), name, dict(cards), dict(cards), replaces)
            await _put(sql, user_id, draft)
        return draft

    async def change(
        self, user_id: int, draft_id: str, edit: Callable[[Draft], Draft]
    ) -> Draft | None:
        """None if the draft is gone."""
        async with self._link.write() as sql:
            await _hold(sql, user_id)
            for draft in await _all(sql, user_id):
                if draft.draft_id == draft_id:
                    edited = edit(draft)._replace(changed=True)
                    await _put(sql, user_id, edited)
                    return edited
        return None

    async def delete(self, user_id: int, draft_id: str) -> None:
        async with self._link.write() as sql:
            await sql.execute(
                delete(drafts).filter_by(user_id=user_id, draft_id=storable(draft_id))
            )


class ShownDecks:
    """Kept as shown, so that Copy gives what the message says whatever its owner does next."""

    def __init__(self, link: Link) -> None:
        self._link = link

    async def add(self, user_id: int, name: str, cards: Mapping[str, int], now: float) -> str:
        """Gives the id that finds it again. The person's oldest makes way."""
        shown_id = hashlib.sha256(ascii((user_id, name, cards)).encode()).hexdigest()[:20]
        row = {"shown_id": shown_id, "name": storable(name), "cards": dict(cards), "shown_at": now}
        theirs = select(shown_decks.c.shown_id).filter_by(user_id=user_id)
        old = theirs.order_by(shown_decks.c.shown_at.desc()).offset(MOST_SHOWN)
        async with self._link.write() as sql:
            await sql.execute(upsert(sql.dialect.name, shown_decks), row | {"user_id": user_id})
            await sql.execute(delete(shown_decks).where(shown_decks.c.shown_id.in_(old)))
        return shown_id

    async def get(self, shown_id: str) -> tuple[str, Mapping[str, int]] | None:
        """Its name and cards."""
        query = select(shown_decks).filter_by(shown_id=storable(shown_id))
        async with self._link.read() as sql:
            row = (await sql.execute(query)).first()
        return (row.name, row.cards) if row else None
