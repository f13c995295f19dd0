"""Do /leaderboard and /stats slow down as a database fills with other servers' games?

    python -m benchmarks.stats

Two SQLite databases share one largest server, and differ tenfold in results. Each command's
queries, panel and chart are timed on both in turn. Then a table in that server saves moves while
games are voided, and while others merely end. Exits with 1 if any ratio is over 2.
"""

import argparse
import asyncio
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from sqlalchemy import Table, create_engine, insert

from bot.club.periods import SPANS, period
from bot.club.totals import Totals, count
from bot.games.shedding.rules.swap import SWAP
from bot.panels.panel import Picture
from bot.screens.club.leaderboard import Choice, leaderboard_panel
from bot.screens.club.profile import profile_panel
from bot.screens.club.season import season_panel
from bot.storage import Database, schema
from bot.storage.champions import OPEN, Season
from bot.storage.moderation import Act
from bot.storage.stats import ORDERS, Board
from bot.tables.records import GameResult, SavedTable, SeatResult
from bot.tables.table import Person

TARGET = 2.0
LARGEST, SMALL = 1, 2
SMALL_PLAYERS, SMALL_RESULTS = 20, 200
NOW = 1_773_835_200.0
FIRST_USER = 10**17
SEASON = Season(LARGEST, SWAP.key, period("month", NOW))
CALLS, VOIDS = 100, 30
# The first player of each server is in one game of this many, so a void has much to read.
REGULAR = 10


def add_server(file: Path, guild_id: int, players: int, results: int) -> None:
    """Random games of two to four, counted by the bot's own code but written in bulk."""
    luck = Random(guild_id)
    people = range(FIRST_USER, FIRST_USER + players)
    ledger: dict[tuple[str, int], Totals] = {}
    rows: dict[Table, list[dict[str, object]]] = {schema.results: [], schema.seats: []}
    for number in range(results):
        seated = luck.sample(people[1:], luck.randint(2, 4))
        if number % REGULAR == 0:
            seated[luck.randrange(2)] = FIRST_USER
        seats = tuple(
            SeatResult(user, "", None, "lost" if n else "won", n, (luck.randint(250, 2000),))
            for n, user in enumerate(seated)
        )
        table_id, finished_at = luck.randbytes(6).hex(), NOW - (results - number)
        result = GameResult(table_id, guild_id, SWAP.key, finished_at, {}, seats, False, None, True)
        after, changes = count(result, ledger)
        ledger.update(after)
        rows[schema.results].append(vars(result))
        for player, seat in enumerate(seats):
            change = changes[player]
            rated = {"player": player, "rating_before": change.before, "rating_after": change.after}
            rows[schema.seats].append(vars(result) | vars(seat) | rated)
    key = {"guild_id": guild_id, "game": SWAP.key}
    rows[schema.totals] = [
        key | {"period": name, "user_id": user} | vars(totals)
        for (name, user), totals in ledger.items()
    ]
    rows[schema.members] = [
        key | {"user_id": user, "name": f"Player {user % players}", "off_board": False}
        for user in people
    ]
    rows[schema.seasons] = [key | {"period": SEASON.period, "stage": OPEN}]
    engine = create_engine(f"sqlite:///{file}")
    with engine.begin() as sql:
        for table, values in rows.items():
            sql.execute(insert(table), values)
    engine.dispose()


def clone_small_server(file: Path, results: int) -> None:
    """Fill up to this many results. The clones' players are also in the largest server."""
    with closing(sqlite3.connect(file)) as sql:
        sql.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        have, last = sql.execute("SELECT count(*), max(guild_id) FROM results").fetchone()
        clones = range(last + 1, last + 1 + (results - have) // SMALL_RESULTS)
        sql.execute("CREATE TEMP TABLE clones (n)")
        sql.executemany("INSERT INTO clones VALUES (?)", zip(clones, strict=True))
        changed = {
            "guild_id": "n",
            # In order, so that each row is added at the end of its table.
            "table_id": "printf('x%06d', n) || table_id",
            "user_id": f"user_id + n % 500 * {SMALL_PLAYERS}",
        }
        for table in (schema.results, schema.seats, schema.totals, schema.members, schema.seasons):
            values = ", ".join(changed.get(column.name, column.name) for column in table.c)
            sql.executescript(
                f"CREATE TEMP TABLE model AS SELECT * FROM {table.name} WHERE guild_id = {SMALL};"
                f"INSERT INTO {table.name} SELECT {values} FROM clones CROSS JOIN model;"
                "DROP TABLE model"
            )
        sql.commit()


async def leaderboard(db: Database, luck: Random, players: int) -> None:
    choice = Choice(SWAP.key, luck.choice(ORDERS), luck.choice(SPANS))
    caller = FIRST_USER + luck.randrange(players)
    await db.stats.last_played(LARGEST, caller, [SWAP.key])
    board = Board(LARGEST, SWAP.key, period(choice.span, NOW), choice.order)
    found = await db.stats.leaderboard(board, 0, caller)
    assert found.players > players * 0.99
    leaderboard_panel(SWAP, [SWAP], choice, found)


async def season(db: Database, luck: Random, players: int) -> None:
    periods = await db.seasons.finished(LARGEST, SWAP.key)
    found = await db.stats.leaderboard(Board(*SEASON), 0, FIRST_USER + luck.randrange(players))
    season_panel(SWAP, SEASON.period, periods, found, await db.seasons.champions(SEASON))


async def stats(db: Database, luck: Random, players: int) -> None:
    player, caller = (FIRST_USER + n for n in luck.sample(range(players), 2))
    await db.stats.last_played(LARGEST, player, [SWAP.key])
    profile = await db.stats.profile(LARGEST, SWAP.key, player, caller)
    for block in profile_panel(SWAP, [SWAP], player, "Player", "Caller", profile).blocks:
        if isinstance(block, Picture):
            block.draw()


async def medians(
    command: Callable[[Database, Random, int], Awaitable[None]], dbs: list[Database], players: int
) -> list[tuple[float, ...]]:
    """For each database, the median milliseconds by the clock and of CPU."""
    took: list[list[tuple[float, float]]] = [[] for _ in dbs]
    for seed in range(2 * CALLS):
        # Each gets its own players, so that neither finds its chart already drawn.
        clock, cpu = time.perf_counter(), time.process_time()
        await command(dbs[seed % 2], Random(seed), players)
        took[seed % 2].append((time.perf_counter() - clock, time.process_time() - cpu))
    return [tuple(statistics.median(t) * 1000 for t in zip(*runs, strict=True)) for runs in took]


async def longest_wait(db: Database, work: Awaitable[object]) -> float:
    """The most milliseconds that any move of a table in the largest server takes to commit."""
    task, waits = asyncio.ensure_future(work), []
    while not task.done():
        began = time.perf_counter()
        await db.tables.save(SavedTable("playing", LARGEST, "{}"), ())
        waits.append(time.perf_counter() - began)
    assert await task
    return max(waits) * 1000


async def voids(db: Database) -> bool:
    """The regular's games, from a finished season. Each is matched by the end of one like it."""
    act = Act(LARGEST, NOW, "void", Person(1, "Moderator"))
    waits = []
    for game in await db.voids.recent(LARGEST, [SWAP.key], FIRST_USER, 0, VOIDS):
        finishes = tuple(seat.finish for seat in game.seats)
        again = replace(game, table_id=f"again{game.table_id}", as_played=finishes)
        ending = await longest_wait(db, db.tables.close(again.table_id, again, ()))
        waits.append((ending, await longest_wait(db, db.voids.void(game, act))))
    ending, voiding = map(statistics.median, zip(*waits, strict=True))
    print(
        f"A move's longest wait: {ending:.1f} ms while a game ends, {voiding:.1f} ms during a "
        f"void: {voiding / ending:.2f} times (at most {TARGET:g})"
    )
    return bool(voiding <= ending * TARGET)


async def measure(folder: Path, results: int, players: int) -> bool:
    files = [folder / "small.db", folder / "large.db"]
    await (await Database.open(files[0])).close()
    add_server(files[0], LARGEST, players, results // 20)
    add_server(files[0], SMALL, SMALL_PLAYERS, SMALL_RESULTS)
    clone_small_server(files[0], results // 10)
    shutil.copy(*files)
    clone_small_server(files[1], results)
    sizes = []
    for file in files:
        with closing(sqlite3.connect(file)) as sql:
            sizes += sql.execute("SELECT count(*) FROM results").fetchone()

    dbs = [await Database.open(file) for file in files]
    met = True
    try:
        for db in dbs:
            await db.seasons.close(SEASON)
        for command in (leaderboard, season, stats):
            times = await medians(command, dbs, players)
            for kind, small, large in zip(("clock", "CPU"), *times, strict=True):
                met &= large <= small * TARGET
                print(
                    f"{command.__name__}, {kind}: {small:.1f} ms on {sizes[0]:,} results, "
                    f"{large:.1f} ms on {sizes[1]:,}: "
                    f"{large / small:.2f} times (at most {TARGET:g})"
                )
        met &= await voids(dbs[1])
    finally:
        for db in dbs:
            await db.close()
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000, help="in the larger database")
    parser.add_argument("--players", type=int, default=10_000, help="in the largest server")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(measure(Path(folder), args.results, args.players)) else 1)


if __name__ == "__main__":
    main()
