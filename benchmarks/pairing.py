"""How long a SWING! table waits for answers while a Swiss of 256 is paired, and without."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import typer
from discord import Permissions

from benchmarks.neighbours import answer_times
from benchmarks.rig import judge, on_one_core, percentile, run, spread
from bot.club.tournaments import pairing, rounds
from bot.club.tournaments.state import Entrant, Plan, Tournament
from bot.storage import Database
from tests.wire.fake import Channel, FakeDiscord
from tests.wire.party import Party
from tests.wire.process import BotProcess

ROUNDS_PLAYED = 3


def between_rounds(channel: Channel, entrants: int) -> Tournament:
    people = tuple(Entrant(user_id=n + 1, name=f"Player {n}") for n in range(entrants))
    t = Tournament(plan=Plan(game="switchedup"), organiser=None, entrants=people)
    t = rounds.start(t.but(id="0" * 11, guild_id=channel.guild.id, channel_id=channel.id), 0)
    luck = Random(1)
    for _ in range(ROUNDS_PLAYED):
        t = rounds.begin_round(t, pairing.pair(t), 0)
        for key, match in t.live.items():
            t = rounds.record(t, key, {luck.choice(match.seats): 0}, 0)
    return t


async def compare(entrants: int, seconds: float) -> list[bool]:
    with TemporaryDirectory() as home:
        async with FakeDiscord(limits=False) as discord:
            table, channel = Party(discord, "swing"), discord.add_channel(discord.add_guild())
            # So that the round is paired, stored and drawn, but opens no table.
            channel.denied = Permissions(create_public_threads=True).value
            t, took = between_rounds(channel, entrants), []
            snapshot = t.model_dump_json()
            async with BotProcess(discord, Path(home), on_one_core()) as bot:
                await table.deal()
                db = await Database.open(bot.database)
                await db.tournaments.create(rounds.cancel(t).with_shown(last_post=True), 0)
                await db.close()
                await asyncio.sleep(3)

                async def pair_once() -> None:
                    began = time.monotonic()
                    with closing(sqlite3.connect(bot.database)) as sql, sql:
                        sql.execute("UPDATE tournaments SET ended = 0, snapshot = ?", [snapshot])
                    discord.nonces.clear()
                    for post in channel.seen_by(None):
                        discord.messages.delete(post)
                    discord.change(channel)
                    shown = f"Round {ROUNDS_PLAYED + 1} of"
                    await channel.until(
                        lambda: any(shown in m.text for m in channel.seen_by(None)), 300
                    )
                    took.append(time.monotonic() - began)
                    # Until the pass that posted it is over.
                    await asyncio.sleep(0.2)

                quiet = await answer_times(table, lambda: asyncio.sleep(seconds / 2), 0)
                busy = await answer_times(table, pair_once, seconds)
                quiet += await answer_times(table, lambda: asyncio.sleep(seconds / 2), 0)
                assert "Traceback" not in bot.log, bot.log
    print(f"Paired {len(took)} times, in {median(took):.1f} s each")
    print(f"Quiet: {spread(quiet)}\nDuring pairing: {spread(busy)}")
    return [
        judge(f"times the p{100 * at:g}", percentile(busy, at) / percentile(quiet, at), most=2)
        for at in (0.5, 0.95)
    ]


def main(entrants: int = 256, seconds: float = 15) -> None:
    """The bot and its worker share one core, and there is no network latency to hide a delay."""
    run(compare(entrants, seconds))


if __name__ == "__main__":
    typer.run(main)
