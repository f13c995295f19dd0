"""Whole games while the bot is killed at random moments and requests fail at random."""

import asyncio
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer
from discord import Permissions

from benchmarks.audit import Audit
from benchmarks.patient import PatientParty
from benchmarks.rig import judge
from benchmarks.tournaments import STUCK_SECONDS, Night
from bot.storage import Database
from tests.wire.fake import FakeDiscord, Message
from tests.wire.fake.world import GROUP_DM
from tests.wire.ledger import Ledger
from tests.wire.process import BotProcess

GAMES = ("swap", "switchedup", "swing")
# Five, so that each kind meets each game.
KINDS = ("live", "group DM", "slow", "live", "live")
BREAK_SECONDS = 5


@dataclass
class Soak:
    discord: FakeDiscord
    bot: BotProcess
    audit: Audit
    luck: random.Random
    night: Night | None = None
    finished: list[PatientParty] = field(default_factory=list)
    stuck: list[PatientParty] = field(default_factory=list)
    kinds: Counter[str] = field(default_factory=Counter)
    tournament_faults: list[str] = field(default_factory=list)
    kills: int = 0
    # Times that it ended by itself.
    exits: int = 0

    async def run(self, games: int, kills: int, tables: int, uptime: float) -> None:
        """Games go on until there have been enough of them and enough kills."""
        numbers = count()

        async def one_after_another() -> None:
            while (number := next(numbers)) < games or self.kills < kills:
                await self._play(number)

        async with asyncio.TaskGroup() as group:
            group.create_task(self._kill(kills, uptime))
            if self.night:
                group.create_task(self._hold(self.night))
            for _ in range(tables):
                group.create_task(one_after_another())
        await self.bot.kill()
        log = self.bot.log
        self.audit.after_kill()
        self.audit.read_log(log)
        for party in self.finished:
            self.audit.finished(party, log)
        if self.night and not self.tournament_faults:
            faults = self.night.faults(Ledger(self.bot.database), log)
            self.tournament_faults += map(": ".join, faults)

    async def _play(self, number: int) -> None:
        game, kind = GAMES[number % len(GAMES)], KINDS[number % len(KINDS)]
        if (game, kind) == ("swing", "group DM"):
            # It needs an age-restricted channel.
            kind = "live"
        people, computers = (2 + number % 2, number % 4 // 2) if game == "swap" else (2, 0)
        channel = self.discord.add_dm(GROUP_DM) if kind == "group DM" else None
        seed = self.luck.getrandbits(32)
        party = PatientParty(self.discord, game, people, seed=seed, channel=channel)
        options: dict[str, Any] = {"computers": computers}
        if kind == "slow":
            options["pace"] = "hour"
            # Or the table would be in a thread, which the party does not watch.
            self.discord.change(party.channel, denied=Permissions(create_public_threads=True).value)
        ended = await party.play_through(self.audit, options)
        (self.finished if ended else self.stuck).append(party)
        self.kinds[kind] += ended

    async def _hold(self, night: Night) -> None:
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                await night.play()
        except TimeoutError:
            self.tournament_faults.append("it never ended")

    async def _kill(self, kills: int, uptime: float) -> None:
        while self.kills < kills:
            await asyncio.sleep(self.luck.uniform(0, 2 * uptime))
            assert self.bot.process
            self.exits += self.bot.process.returncode is not None
            await self.bot.kill()
            self.kills += 1
            self.audit.after_kill()
            if self.kills < kills and self.luck.random() < 0.1:
                # The next kill may then fall in mid-start.
                await self.bot.launch()
            else:
                await self.bot.start()

    def failures(self) -> dict[str, list[str]]:
        errors = [line for line in self.bot.log.splitlines() if line.startswith("Traceback")]
        return {
            "acknowledged moves lost": self.audit.lost,
            "results not counted exactly once": self.audit.miscounted,
            "tables stuck": ["\n".join(map(str, p.channel.messages.values())) for p in self.stuck],
            "faults in a tournament": self.tournament_faults,
            "secrets sent to the wrong place": self.audit.leaked,
            "invalid requests": self.discord.invalid(),
            "unexpected exceptions and exits": errors + ["it ended by itself"] * self.exits,
        }

    def spare(self, private: bool) -> Iterator[Message]:
        """Public messages left beside the finished tables."""
        matches = self.night.tables.values() if self.night else ()
        for party in (*self.finished, *matches):
            if party.channel.guild.is_dm == private:
                shown = [m for m in party.channel.seen_by(None) if not m.button("Standings")]
                table = party.result or party.table or shown[-1]
                yield from (message for message in shown if message is not table)


async def soak(
    home: Path,
    games: int,
    kills: int,
    tables: int,
    uptime: float,
    failing: float,
    seed: int,
    entrants: int = 0,
) -> Soak:
    async with FakeDiscord(latency=0.02) as discord:
        night = Night(discord, "swiss", entrants) if entrants else None
        # A turn timer would move a stuck table on, and hide it.
        async with BotProcess(discord, home, turn_seconds=3600) as bot:
            discord.faults.rate, discord.faults.luck = failing, random.Random(seed)
            audit = Audit(discord, Ledger(bot.database))
            if night:
                db = await Database.open(bot.database)
                await night.sign_up(db, BREAK_SECONDS)
                await db.close()
            trial = Soak(discord, bot, audit, random.Random(seed), night)
            await trial.run(games, kills, tables, uptime)
            return trial


def report(trials: Sequence[Soak]) -> bool:
    """Prints the figures of all the bots together, and says whether every target was met."""
    requests = [request for trial in trials for request in trial.discord.requests]
    kinds = sum((trial.kinds for trial in trials), Counter[str]())
    kinds["tournament"] = sum(len(trial.night.tables) for trial in trials if trial.night)
    played = ", ".join(f"{games} {kind}" for kind, games in kinds.items())
    print(f"{kinds.total()} games ({played}) through {sum(t.kills for t in trials)} kills")
    print(f"{sum(r.injected for r in requests):,} of {len(requests):,} requests failed")
    moves = sum(trial.audit.acknowledged for trial in trials)
    print(f"{moves:,} moves acknowledged, {sum(t.audit.hands_seen for t in trials):,} hands")
    failures = [trial.failures() for trial in trials]
    for kind in failures[0]:
        found = [failure for each in failures for failure in each[kind]]
        print(f"{len(found)} {kind}", *found[:3], sep="\n  ")
    for log in (trial.bot.log for trial in trials):
        if "Traceback" in log:
            print(log[log.index("Traceback") :][:4000])
    online = sum(not tap.excused for t in trials for tap in t.discord.interactions.values())
    missed = [tap for trial in trials for tap in trial.discord.missed()]
    print(f"{len(missed)} of {online:,} taps on a running bot unanswered", *missed[:5], sep="\n  ")
    spare = [message for trial in trials for message in trial.spare(private=False)]
    print(f"{len(spare)} spare public messages in servers", *spare[:5], sep="\n")
    # Only a token can delete one there, and a killed bot has lost its tokens.
    private = sum(1 for trial in trials for _ in trial.spare(private=True))
    print(f"{private} in group DMs, which the bot cannot delete until someone taps them")
    met = [
        judge("taps unanswered in 20,000", 20_000 * len(missed) / online, most=4.99),
        judge("spare public messages in servers", len(spare), most=9),
    ]
    return all(met) and not any(found for each in failures for found in each.values())


def main(
    games: int = 200,
    kills: int = 200,
    tables: int = 60,
    bots: int = 3,
    entrants: int = 8,
    uptime: float = 8,
    failing: float = 0.05,
    seed: int = 1,
) -> None:
    """`uptime` is the mean number of seconds between a start and the next kill.

    The bots run side by side, each with its own database and a tournament of `entrants`. They
    share out the games, kills and tables, so that more kills fit in without cutting `uptime`.
    """

    async def side_by_side(home: Path) -> list[Soak]:
        async with asyncio.TaskGroup() as group:
            tasks = []
            for n in range(bots):
                its_games, its_kills, its_tables = (
                    (all_ + n) // bots for all_ in (games, kills, tables)
                )
                one = soak(
                    home / str(n),
                    its_games,
                    its_kills,
                    its_tables,
                    uptime,
                    failing,
                    seed + n,
                    entrants,
                )
                tasks.append(group.create_task(one))
        return [task.result() for task in tasks]

    with TemporaryDirectory() as home:
        met = report(asyncio.run(side_by_side(Path(home))))
    sys.exit(not met)


if __name__ == "__main__":
    typer.run(main)
