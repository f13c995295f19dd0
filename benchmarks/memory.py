"""Resident memory for each live table, and its growth over many finished games."""

import asyncio
import gc
from itertools import count
from statistics import fmean, linear_regression

import typer

from benchmarks.crowd import Crowd, give_names, hosting
from benchmarks.rig import judge, resident_kb, run
from tests.wire.fake import Guild
from tests.wire.party import Party

AT_ONCE = 50
STRETCHES = 10


async def per_table(tables: int, seconds: float) -> float:
    """A few tables play first, so that code, fonts and sprites are already loaded."""
    few = max(1, tables // 50)
    async with hosting() as crowd:
        crowd.seat(few)
        await crowd.warm_up()
        await crowd.measure(seconds / 10)
        before = resident_kb(crowd.pid)
        crowd.seat(tables - few)
        await crowd.warm_up()
        await crowd.measure(seconds)
        after = resident_kb(crowd.pid)
    print(f"{before / 1000:.1f} MB with {few} tables, {after / 1000:.1f} MB with {tables}")
    return (after - before) / (tables - few)


async def short_game(crowd: Crowd, guild: Guild, number: int) -> None:
    """New people in a new channel, so that anything kept for either shows as growth."""
    # Races spend the global limit, so only some of the games can have them.
    game, people, computers = ("switchedup", 1, 1) if number % 20 else ("swap", 3, 0)
    party = Party(crowd.discord, game, people, guild, seed=number)
    give_names(party)
    asked = await party.host.tap(await party.open(computers=computers), "House rules")
    rules = await party.channel.until(lambda: asked.reply)
    menu = next(menu for menu in rules.controls if menu["custom_id"].endswith("hand_size"))
    await party.host.choose(rules, menu, "5")
    await party.host.tap(await party.channel.until(lambda: party.lobby), "Start")
    await party.play_to_a_win()
    crowd.discord.delete_channel(party.channel)
    for person in party.people:
        del guild.members[person.user.id]


async def growth(games: int) -> float:
    """Kilobytes a game: the line through the second half's readings, by when caches have filled."""
    numbers, finished, readings = count(), count(1), []
    stretch = games // STRETCHES
    async with hosting(latency=0, limits=False, pace=0) as crowd:
        discord = crowd.discord

        async def one_after_another() -> None:
            guild = discord.add_guild()
            while (number := next(numbers)) < games + AT_ONCE:
                await short_game(crowd, guild, number)
                done = next(finished)
                readings.append(resident_kb(crowd.pid))
                if done % stretch == 0 and done <= games:
                    mean = fmean(readings[-stretch:])
                    print(f"{mean / 1000:.1f} MB in the {stretch:,} games to {done:,}", flush=True)
                    discord.forget()
                    gc.collect()

        await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))
    return linear_regression(range(games // 2, games), readings[games // 2 : games]).slope


async def measure(tables: int, seconds: float, games: int) -> list[bool]:
    return [
        judge("kB for each live table", await per_table(tables, seconds), most=200),
        # One small object kept for each game would come to this much.
        judge("kB of growth for each finished game", await growth(games), most=0.2),
    ]


def main(tables: int = 500, seconds: float = 120, games: int = 10_000) -> None:
    run(measure(tables, seconds, games))


if __name__ == "__main__":
    typer.run(main)
