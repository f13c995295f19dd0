"""Whole tournaments while the bot is killed at random moments and requests fail at random."""

import asyncio
import contextlib
import random
import re
import sys
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from discord import Permissions

from benchmarks.patient import PUZZLED_SECONDS, PatientParty
from bot.club.tournaments.state import TableKey, Tournament
from bot.storage import Database
from tests.wire.fake import Channel, FakeDiscord, Interaction, Message, Person, Unanswered
from tests.wire.fake.limits import GLOBAL_PER_SECOND
from tests.wire.ledger import Ledger
from tests.wire.process import BotProcess

STUCK_SECONDS = 30 * 60
GAME = "switchedup"
# Small hands, to keep the games short.
RULES = {GAME: {"hand_size": "5"}}


class Table(PatientParty):
    """Those whom a thread's ping called."""

    def __init__(self, discord: FakeDiscord, thread: Channel, people: list[Person]) -> None:
        super().__init__(discord, GAME, channel=thread, seed=thread.id)
        self.people = people

    async def play_to_the_end(self) -> None:
        while not self.over:
            with contextlib.suppress(Unanswered, TimeoutError):
                try:
                    if not all(map(self.hand, self.people)):
                        await self.channel.until(lambda: self.table, PUZZLED_SECONDS)
                        await self._look_again()
                        await asyncio.sleep(0.2)
                    elif choices := await self.next_choices(PUZZLED_SECONDS):
                        await self.make(self.pick(choices))
                except TimeoutError:
                    await self._look_again()


class Night:
    """One tournament. Its organiser creates it, taps Start, and does nothing more."""

    def __init__(self, discord: FakeDiscord, kind: str, entrants: int) -> None:
        self.discord, self.kind = discord, kind
        self.guild = discord.add_guild(granted=Permissions(create_events=True).value)
        self.channel = discord.add_channel(self.guild)
        self.organiser = discord.add_person(self.guild, "Mo", moderator=True)
        self.people = [discord.add_person(self.guild, f"Player {n}") for n in range(entrants)]
        self.tables: dict[Channel, Table] = {}

    def saying(self, words: str) -> list[Message]:
        return [m for m in self.channel.seen_by(None) if words in m.text]

    def stored(self, ledger: Ledger) -> Tournament:
        query = "SELECT snapshot FROM tournaments WHERE guild_id = ?"
        return Tournament.model_validate_json(ledger.rows(query, self.guild.id)[0][0])

    async def sign_up(self, db: Database, break_seconds: float) -> None:
        await db.servers.change(self.guild.id, lambda settings: replace(settings, rules=RULES))
        options = {"game": GAME, "format": self.kind, "starts": "in 2 hours"}
        await self.insist(
            lambda: self.organiser.slash(self.channel, "tournament create", **options),
            "being posted|already has",
        )
        (post,) = await self.channel.until(lambda: self.saying("Tap **Join**"), 60)
        t = await db.tournaments.latest(self.guild.id, self.channel.id)
        assert t
        await db.tournaments.change(
            t.id, lambda t: t.but(plan=t.plan.but(break_seconds=break_seconds)), 0
        )
        for person in self.people:
            await self.insist(partial(person.tap, post, "Join"), "You're in")

    async def play(self) -> None:
        (post,) = self.saying("Tap **Join**")
        start = post.button("Start")
        assert start
        await self.insist(lambda: self.organiser.tap(post, start), "Off we go|already started")
        async with asyncio.TaskGroup() as group:
            while not self.saying("wins the"):
                for thread in self.guild.channels:
                    calls = [m for m in thread.seen_by(None) if "your table" in m.text]
                    if calls and thread not in self.tables:
                        people = [p for p in self.people if p.user.id in calls[0].pinged]
                        table = self.tables[thread] = Table(self.discord, thread, people)
                        group.create_task(table.play_to_the_end())
                await asyncio.sleep(0.2)

    async def insist(self, act: Callable[[], Interaction], answer: str) -> None:
        while True:
            with contextlib.suppress(Unanswered, TimeoutError):
                asked = await act()
                reply = await self.channel.until(lambda: asked.reply, 30)  # noqa: B023
                assert re.search(answer, reply.text), reply
                return

    def faults(self, ledger: Ledger, log: str) -> Iterator[tuple[str, str]]:
        t = self.stored(ledger)
        played = {
            t.table_id(TableKey(r, number, match.attempt)): match
            for r, matches in enumerate(t.rounds, 1)
            for number, match in enumerate(matches, 1)
            if len(match.seats) > 1
        }
        opened = Counter(re.findall(rf"Table ({t.id}\w+) opened", log))
        for table_id, match in played.items():
            query = "SELECT user_id FROM seats WHERE table_id = ? AND finish = 'won'"
            won = [user for (user,) in ledger.rows(query, table_id)]
            if match.decided != "played" or won != [t.entrants[n].user_id for n in match.winners]:
                yield "results lost", f"{table_id}: {match}"
            thread = self.discord.channels[match.thread or 0]
            calls = [m for m in thread.seen_by(None) if "your table" in m.text]
            if opened[table_id] > 1 or match.attempt > 1 or len(calls) != 1:
                yield "tables opened or called twice", table_id
        if stray := {c.id for c in self.tables} - {m.thread for m in played.values()}:
            yield "tables opened or called twice", str(stray)
        for number, entrant in enumerate(t.entrants):
            games = sum(number in match.seats for match in played.values())
            if ledger.record(entrant.user_id or 0)[0] != games:
                yield "results not counted exactly once", entrant.name
        titles = ledger.rows("SELECT * FROM titles WHERE guild_id = ?", self.guild.id)
        posts = len(self.saying("wins the")), len(self.saying("## ")), len(titles)
        if posts != (1, 1, 1) or self.guild.events or len(t.entrants) != len(self.people):
            yield "wrong posts, titles or events", f"{posts}, {self.guild.events}"


@dataclass
class Trial:
    discord: FakeDiscord
    bot: BotProcess
    nights: list[Night]
    kills: int = 0
    seconds: float = 0
    failures: dict[str, list[str]] = field(default_factory=dict)

    async def kill(self, kills: int, uptime: float, luck: random.Random) -> None:
        while self.kills < kills:
            await asyncio.sleep(luck.uniform(0, 2 * uptime))
            self.kills += 1
            await self.bot.restart()

    def audit(self) -> None:
        log, ledger = self.bot.log, Ledger(self.bot.database)
        found = [fault for night in self.nights for fault in night.faults(ledger, log)]
        found += [("invalid requests", problem) for problem in self.discord.invalid()]
        found += [
            ("unexpected exceptions", log[m.start() :][:3000])
            for m in re.finditer("^Traceback", log, re.M)
        ]
        if self.busiest_second > GLOBAL_PER_SECOND:
            found.append(("seconds over the global limit", str(self.busiest_second)))
        for kind, detail in found:
            self.failures.setdefault(kind, []).append(detail)

    @property
    def busiest_second(self) -> int:
        times = sorted(request.at for request in self.discord.requests if request.counted)
        return max(bisect_left(times, at + 1) - first for first, at in enumerate(times))

    def figures(self) -> Iterator[str]:
        requests = self.discord.requests
        for night in self.nights:
            spare = [c for c in night.guild.channels if c.parent and c not in night.tables]
            yield (
                f"{night.kind}, {len(night.people)} players: {len(night.tables)} tables; "
                f"{len(spare)} spare threads, {sum(not c.archived for c in spare)} left open"
            )
        yield f"{self.kills} kills in {self.seconds:.0f} s"
        yield f"{sum(r.injected for r in requests):,} of {len(requests):,} requests failed"
        yield f"{self.busiest_second} requests in the busiest second, of {GLOBAL_PER_SECOND}"


async def hold(
    home: Path,
    entrants: dict[str, int],
    kills: int,
    uptime: float,
    failing: float,
    break_seconds: float,
    seed: int = 1,
    limits: bool = True,
) -> Trial:
    async with FakeDiscord(latency=0.02, limits=limits) as discord:
        nights = [Night(discord, kind, count) for kind, count in entrants.items()]
        # A turn timer would move a stuck table on, and hide it.
        async with BotProcess(discord, home, turn_seconds=3600) as bot:
            trial = Trial(discord, bot, nights)
            discord.faults.rate, discord.faults.luck = failing, random.Random(seed)
            db = await Database.open(bot.database)
            await asyncio.gather(*(night.sign_up(db, break_seconds) for night in nights))
            await db.close()
            await bot.until(lambda: all(len(night.guild.events) == 1 for night in nights))
            began = time.monotonic()
            killing = asyncio.create_task(trial.kill(kills, uptime, random.Random(seed)))
            async with asyncio.timeout(STUCK_SECONDS):
                await asyncio.gather(*(night.play() for night in nights))
            if trial.kills < kills:
                trial.failures["kills that came too late to count"] = [str(kills - trial.kills)]
            trial.seconds = time.monotonic() - began
            await killing
    trial.audit()
    return trial


def main(
    swiss: int = 32,
    knockout: int = 13,
    kills: int = 20,
    uptime: float = 5,
    failing: float = 0.05,
    break_seconds: float = 5,
    seed: int = 1,
) -> None:
    """Both run at once, in two servers. `uptime` is the mean seconds from a start to a kill."""
    with TemporaryDirectory() as home:
        entrants = {"swiss": swiss, "knockout": knockout}
        trial = asyncio.run(hold(Path(home), entrants, kills, uptime, failing, break_seconds, seed))
    print(*trial.figures(), sep="\n")
    for kind, found in trial.failures.items():
        print(f"{len(found)} {kind}", *found[:3], sep="\n  ")
    print("MISSED" if trial.failures else "met: no table opened twice, and no result lost")
    sys.exit(bool(trial.failures))


if __name__ == "__main__":
    typer.run(main)
