"""CPU per tap, and time to resume per table, at many tables against few."""

import asyncio
import time
from random import Random
from statistics import median
from typing import NamedTuple

import typer

from benchmarks.crowd import Crowd, hosting
from benchmarks.rig import judge, run
from bot.delivery.clock import LoopClock
from bot.games.registry import GAMES
from bot.storage import Database
from bot.tables.directory import TableDirectory
from bot.tables.ports import Ports
from bot.tables.thinking import Thinker

RESUMES = 9


class Costs(NamedTuple):
    tap_ms: float
    resume_ms: float


async def resume_seconds(database: str) -> float:
    """Per table. Timed in this process: in the bot's, importing Python modules would swamp it."""
    db = await Database.open(database)
    try:
        times = []
        for _ in range(RESUMES):
            ports = Ports(GAMES, db.tables, LoopClock(), Thinker(0), 0, Random())
            # Resumed tables are paused, so there is nothing to show.
            tables = TableDirectory(ports, lambda _: None)
            began = time.perf_counter()
            await tables.resume()
            times.append((time.perf_counter() - began) / len(tables))
        return median(times)
    finally:
        await db.close()


async def restart(crowd: Crowd) -> str:
    tables = [table for party in crowd.parties if (table := party.table)]
    began = time.monotonic()
    await crowd.bot.start()
    party = next(party for party in crowd.parties if party.table)
    await party.host.slash(party.channel, "hand")
    answered = time.monotonic() - began
    await crowd.bot.until(lambda: all(table.changed_at > began for table in tables), 120)
    return (
        f"taps answered after {answered:.1f} s, all redrawn after {time.monotonic() - began:.1f} s"
    )


async def costs(tables: int, seconds: float) -> Costs:
    async with hosting() as crowd:
        crowd.seat(tables)
        await crowd.warm_up()
        window = await crowd.measure(seconds)
        crowd.go_home()
        # Races end, and the last edits land.
        await asyncio.sleep(7)
        await crowd.bot.kill()
        found = Costs(window.cpu_ms_per_tap, 1000 * await resume_seconds(crowd.bot.database))
        print(f"{tables} tables: {found.tap_ms:.2f} ms a tap, {found.resume_ms:.3f} ms to resume")
        print(f"  From launch, {await restart(crowd)}")
        return found


async def compare(few: int, many: int, seconds: float) -> list[bool]:
    small, large = await costs(few, seconds), await costs(many, seconds)
    return [
        judge("times the CPU a tap", large.tap_ms / small.tap_ms, most=1.3),
        judge("times the time to resume a table", large.resume_ms / small.resume_ms, most=1.3),
    ]


def main(few: int = 50, many: int = 500, seconds: float = 30) -> None:
    run(compare(few, many, seconds))


if __name__ == "__main__":
    typer.run(main)
