"""CPU per tap and time to resume per table, at many tables against few; and a whole restart."""

import asyncio
import time
from random import Random
from statistics import median
from typing import NamedTuple

import typer

from benchmarks.crowd import Crowd, hosting
from benchmarks.rig import judge, run
from bot.delivery.clock import LoopClock
from bot.engine.capabilities import racers
from bot.games.registry import GAMES
from bot.storage import Database
from bot.tables.directory import TableDirectory
from bot.tables.ports import Ports
from bot.tables.thinking import Thinker
from tests.wire.fake import Message

RESUMES = 9


class Restart(NamedTuple):
    """Times are in seconds, from launch."""

    answered: float
    told: float
    redrawn: float
    refused: int


class Costs(NamedTuple):
    tap_ms: float
    resume_ms: float
    restart: Restart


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


def people_on_turn(crowd: Crowd) -> set[int]:
    found = set()
    for party in crowd.parties:
        if (table := crowd.ledger.table(party.id)) and table.started:
            game = GAMES[table.game].game
            # A race is run again instead, and nobody is on turn until it ends.
            asked = () if racers(game, table.state) else game.waiting_on(table.state)
            found |= {table.seats[player].user_id or 0 for player in asked}
    return found


async def restart(crowd: Crowd) -> Restart:
    tables = [table for party in crowd.parties if (table := party.table)]
    waiting, pinged = people_on_turn(crowd), dict[int, float]()
    refused = len(crowd.discord.rate_limited())

    def note(message: Message) -> None:
        for user_id in message.pinged:
            pinged.setdefault(user_id, message.changed_at)

    crowd.discord.messages.watchers.append(note)
    began = time.monotonic()
    await crowd.bot.start()
    party = next(party for party in crowd.parties if party.table)
    # Someone who opens their hand needs no ping, so it is not the player on turn who does.
    person = next(person for person in party.people if person.user.id not in waiting)
    await person.slash(party.channel, "hand")
    answered = time.monotonic() - began
    await crowd.bot.until(lambda: all(table.changed_at > began for table in tables), 120)
    redrawn = time.monotonic() - began
    await crowd.bot.until(lambda: waiting <= pinged.keys(), 120)
    told = max(pinged[user_id] for user_id in waiting) - began
    return Restart(answered, told, redrawn, len(crowd.discord.rate_limited()) - refused)


async def costs(tables: int, seconds: float) -> Costs:
    async with hosting() as crowd:
        crowd.seat(tables)
        await crowd.warm_up()
        window = await crowd.measure(seconds)
        crowd.go_home()
        # Races end, and the last edits land.
        await asyncio.sleep(7)
        await crowd.bot.kill()
        resume_ms = 1000 * await resume_seconds(crowd.bot.database)
        found = Costs(window.cpu_ms_per_tap, resume_ms, after := await restart(crowd))
        print(f"{tables} tables: {found.tap_ms:.2f} ms a tap, {found.resume_ms:.3f} ms to resume")
        print(
            f"  From launch: taps answered after {after.answered:.1f} s, every player on turn "
            f"told after {after.told:.1f} s, all redrawn after {after.redrawn:.1f} s"
        )
        return found


async def compare(few: int, many: int, seconds: float) -> list[bool]:
    small, large = await costs(few, seconds), await costs(many, seconds)
    return [
        judge("times the CPU a tap", large.tap_ms / small.tap_ms, most=1.3),
        judge("times the time to resume a table", large.resume_ms / small.resume_ms, most=1.3),
        judge("seconds until every player on turn is told", large.restart.told, most=20),
        judge("responses of 429 after the restart", large.restart.refused, most=0),
    ]


def main(few: int = 50, many: int = 500, seconds: float = 30) -> None:
    run(compare(few, many, seconds))


if __name__ == "__main__":
    typer.run(main)
