"""Writes the sample of the newest schema, unless it has one."""

import asyncio
import lzma
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from bot.games.swing.rules import starters
from bot.storage import Database
from bot.storage.migrations import REVISIONS
from bot.tables import lobby
from bot.tables.table import Deck
from tests.tables.room import PEOPLE, Room, play_on

A, B, C = PEOPLE[:3]


async def fill(db):
    room = Room(store=db.tables)
    cards = next(iter(starters().values())).cards
    await db.people.confirm_adult(A.id)
    await db.decks.save(A.id, "Mine", cards)
    await db.servers.change(1, lambda settings: replace(settings, turn_seconds=30, threads=True))
    for channel, (game, people) in enumerate(
        (("swap", [A, B, C]), ("switchedup", [A, B]), ("swing", [A, B]))
    ):
        await play_on(room, await room.start(people, game, channel=channel))
        live = await room.open(people, game, channel=channel)
        if game == "swing":
            await live.do(lobby.choose_deck, A, Deck("Mine", cards))
        await live.do(lobby.start, A, room.random)
        await play_on(room, live, until=lambda live=live: live.table.frames > 20)
    racing = await room.start([A, B], computers=2, channel=3, false_slap="pot", swap_seats="true")
    await play_on(room, racing, until=lambda: racing.race)
    await room.open([A, B], computers=1, channel=4)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sample.db"
        db = await Database.open(path)
        await fill(db)
        await db.close()
        sample = Path(__file__).with_name(f"{REVISIONS[-1]}.sql.xz")
        with (
            closing(sqlite3.connect(path)) as filled,
            lzma.open(sample, "xt", encoding="utf-8") as out,
        ):
            out.write("\n".join(filled.iterdump()))


asyncio.run(main())
