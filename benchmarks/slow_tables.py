"""What idle slow tables cost a running bot, and how fast it serves a burst of deadlines."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import typer
from sqlalchemy import insert

from benchmarks.rig import judge, on_one_core, resident_kb, run
from bot.games.registry import GAMES
from bot.storage import Database, schema
from bot.tables import lobby
from bot.tables.edit import TableEdit
from bot.tables.listing import listing_of
from bot.tables.pace import DAY, HOUR
from bot.tables.place import Place
from bot.tables.snapshot import dump_table
from bot.tables.table import Options, Person, Seat, Table
from bot.tables.turn_clock import TurnClock
from bot.tables.view import TableView
from tests.wire.fake import FakeDiscord
from tests.wire.party import Party
from tests.wire.process import BotProcess

GAME = GAMES["swap"].game
MOVES = 10
TABLES_PER_SERVER = 50
# For the bot to start before the first deadline.
LEAD_SECONDS = 20
DISCORD_EPOCH = 1_420_070_400


def under_way() -> TableEdit:
    seats = tuple(Seat(name, number) for number, name in enumerate(("Ann", "Ben"), 1))
    options = Options(DAY, {}, pace="day")
    edit = TableEdit(Table("", Place(1, 1), GAME.key, options, GAME.full_rules({}), 1, seats), GAME)
    lobby.start(edit, Person(1, "Ann"), Random(1))
    while edit.table.frames < MOVES:
        player = GAME.waiting_on(edit.table.state)[0]
        edit.move(player, GAME.default_move(edit.table.state, player))
        edit.settle()
    return edit


async def store(home: Path, tables: Iterable[tuple[Place, float]]) -> None:
    await asyncio.to_thread(home.mkdir)
    db = await Database.open(home / "slapdeck.db")
    await add_tables(db, tables)
    await db.close()


async def add_tables(db: Database, tables: Iterable[tuple[Place, float]]) -> None:
    """Games with these deadlines, whose players were told and reminded hours ago."""
    edit, now = under_way(), time.time()
    old = int((now - 4 * HOUR - DISCORD_EPOCH) * 1000) << 22
    rows: dict[str, list[dict[str, object]]] = {"live": [], "open_tables": [], "open_seats": []}
    for number, (place, deadline) in enumerate(tables):
        table = replace(
            edit.table, id=f"{number:016x}", place=place, message_id=old, call_id=old + 1
        )
        clock = TurnClock.start(table, GAME, deadline - DAY)
        clock = replace(clock, warned=True, told=True, reminded=True)
        key = {"table_id": table.id, "guild_id": place.guild_id}
        snapshot = dump_table(table, edit.frames[-1].state, clock).snapshot
        first = edit.frames[0]._replace(number=schema.SNAPSHOT, move="", events="", state=snapshot)
        rows["live"] += [key | frame._asdict() for frame in (first, *edit.frames)]
        listing = listing_of(TableView(table, GAME, (), clock), now)
        rows["open_tables"].append(key | listing._asdict())
        seat = key | {"game": GAME.key, "hosts_lobby": False}
        rows["open_seats"] += [seat | {"user_id": user} for user in listing.players]
    async with db.link.patiently() as sql:
        for name in filter(rows.get, rows):
            await sql.execute(insert(schema.metadata.tables[name]), rows[name])


async def start_up(home: Path) -> tuple[float, float]:
    """Seconds from launch to the first answer, and resident kB once the scheduler has looked."""
    async with FakeDiscord(latency=0.05) as discord:
        party = Party(discord)
        # Or the bot would remember that an earlier fake had its commands.
        db = await Database.open(home / "slapdeck.db")
        async with db.link.write() as sql:
            await sql.execute(schema.meta.delete())
        await db.close()
        began = time.monotonic()
        async with BotProcess(discord, home, on_one_core()) as bot:
            await party.host.slash(party.channel, "tables")
            seconds = time.monotonic() - began
            await asyncio.sleep(3)
            assert bot.process
            return seconds, resident_kb(bot.process.pid)


async def idle(folder: Path, tables: int, rounds: int) -> list[bool]:
    later = time.time() + 2 * HOUR
    await store(folder / "none", ())
    places = (Place((1 + n // TABLES_PER_SERVER) << 22, 1 + n) for n in range(tables))
    await store(folder / "many", ((place, later) for place in places))
    pairs = [
        (await start_up(folder / "none"), await start_up(folder / "many")) for _ in range(rounds)
    ]
    for (seconds, kb), (more_seconds, more_kb) in pairs:
        print(
            f"{seconds:.2f} s and {kb:,.0f} kB; with them {more_seconds:.2f} s, {more_kb:,.0f} kB"
        )
    return [
        judge(f"{what} with {tables:,} idle tables, times", ratio, most=1.1)
        for what, ratio in (
            ("time to first answer", median(many[0] / none[0] for none, many in pairs)),
            ("memory", median(many[1] / none[1] for none, many in pairs)),
        )
    ]


async def burst(home: Path, tables: int) -> list[bool]:
    """A deadline is served once the table is shown anew and the next player has been told."""
    async with FakeDiscord(latency=0.05) as discord:
        guilds = [discord.add_guild() for _ in range(0, tables, TABLES_PER_SERVER)]
        channels = [discord.add_channel(guilds[n // TABLES_PER_SERVER]) for n in range(tables)]
        first = time.time() + LEAD_SECONDS
        due = {channel: first + 60 * n / tables for n, channel in enumerate(channels)}
        await store(home, ((Place(c.guild.id, c.id), at) for c, at in due.items()))
        worst = 0.0
        async with BotProcess(discord, home, on_one_core()) as bot:
            while due and time.time() < first + 180:
                await asyncio.sleep(0.5)
                for channel in list(due):
                    texts = [message.text for message in channel.messages.values()]
                    if all(any(s in t for t in texts) for s in ("ran out of time", "your move")):
                        worst = max(worst, time.time() - due.pop(channel))
            took = time.time() - first
            assert "Traceback" not in bot.log, bot.log[-4000:]
        counted = sum(request.counted for request in discord.requests)
        print(f"{counted:,} requests under the global limit; the latest was {worst:.0f} s late")
        return [
            judge("deadlines left unserved", len(due), most=0),
            judge("seconds from the first deadline until all were served", took, most=120),
            judge("requests refused with 429", len(discord.rate_limited()), most=0),
        ]


async def measure(tables: int, rounds: int, deadlines: int) -> list[bool]:
    with TemporaryDirectory() as folder:
        met = await idle(Path(folder), tables, rounds) if tables else []
        return met + (await burst(Path(folder, "burst"), deadlines) if deadlines else [])


def main(tables: int = 20_000, rounds: int = 5, deadlines: int = 1000) -> None:
    """0 tables, or 0 deadlines, skips that half."""
    run(measure(tables, rounds, deadlines))


if __name__ == "__main__":
    typer.run(main)
