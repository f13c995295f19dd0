"""Whole games while the bot is killed at random moments and requests fail at random."""

import asyncio
import contextlib
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.audit import Audit
from tests.wire.fake import FakeDiscord, Unanswered
from tests.wire.ledger import Ledger, decision
from tests.wire.party import Party, table_id
from tests.wire.process import BotProcess

GAMES = ("swap", "switchedup", "swing")
# How long people look at a still screen before they tap Refresh, and before they give up.
PUZZLED_SECONDS = 2.0
STUCK_SECONDS = 120.0


class PatientParty(Party):
    """People who try again when a tap fails, and tap Refresh when nothing happens."""

    started = False

    async def play_through(self, audit: Audit, computers: int) -> bool:
        """False if the table got stuck."""
        progress, since = None, time.monotonic()
        while not self.result:
            with contextlib.suppress(Unanswered, TimeoutError):
                await (self._take_turn(audit) if self.started else self._gather(computers))
            now = [hand and decision(hand) for hand in map(self.hand, self.people)]
            self.started |= any(number is not None for number in now)
            if now != progress:
                progress, since = now, time.monotonic()
            elif time.monotonic() - since > STUCK_SECONDS:
                return False
        return True

    async def _gather(self, computers: int) -> None:
        if self.table:
            self.started = True
        elif not (lobby := self.lobby):
            await self.confirm_age(self.host, self.call_for_game(computers=computers))
            await self.channel.until(lambda: self.lobby, PUZZLED_SECONDS)
        elif absent := [person for person in self.people[1:] if not self.hand(person)]:
            self.id = table_id(lobby)
            await self.join(absent[0], lobby, PUZZLED_SECONDS)
        else:
            await self.host.tap(lobby, "Start")
            await self.channel.until(lambda: self.table, PUZZLED_SECONDS)

    async def _take_turn(self, audit: Audit) -> None:
        try:
            choices = await self.next_choices(PUZZLED_SECONDS)
            if not choices:
                await self.channel.until(lambda: self.result, 2 * PUZZLED_SECONDS)
                return
        except TimeoutError:
            await self._look_again()
            return
        choice = self.pick(choices)
        audit.tapped(choice)
        await self.make(choice)

    async def _look_again(self) -> None:
        taps = []
        for person in self.people:
            if hand := self.hand(person):
                taps.append(person.tap(hand, "Refresh"))
            elif table := self.table:
                taps.append(person.tap(table, "My hand"))
            elif lobby := self.lobby:
                taps.append(person.tap(lobby, "Join"))
        await asyncio.gather(*taps, return_exceptions=True)


@dataclass
class Soak:
    discord: FakeDiscord
    bot: BotProcess
    audit: Audit
    luck: random.Random
    finished: list[PatientParty] = field(default_factory=list)
    stuck: list[PatientParty] = field(default_factory=list)
    kills: int = 0
    # Times that it ended by itself.
    exits: int = 0

    async def run(self, games: int, kills: int, tables: int, uptime: float) -> None:
        """Games go on until there have been enough of them and enough kills."""
        numbers = count()

        async def one_after_another() -> None:
            while (number := next(numbers)) < games or self.kills < kills:
                game = GAMES[number % len(GAMES)]
                people, computers = (2 + number % 2, number % 4 // 2) if game == "swap" else (2, 0)
                seed = self.luck.getrandbits(32)
                party = PatientParty(self.discord, game, people, seed=seed)
                ended = await party.play_through(self.audit, computers)
                (self.finished if ended else self.stuck).append(party)

        async with asyncio.TaskGroup() as group:
            group.create_task(self._kill(kills, uptime))
            for _ in range(tables):
                group.create_task(one_after_another())
        await self.bot.kill()
        log = self.bot.log
        self.audit.after_kill()
        self.audit.read_log(log)
        for party in self.finished:
            self.audit.finished(party, log)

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
            "secrets sent to the wrong place": self.audit.leaked,
            "invalid requests": self.discord.invalid(),
            "unexpected exceptions and exits": errors + ["it ended by itself"] * self.exits,
        }

    def figures(self) -> Iterator[str]:
        requests, taps = self.discord.requests, self.discord.interactions.values()
        yield f"{len(self.finished)} games finished through {self.kills} kills"
        yield f"{sum(r.injected for r in requests):,} of {len(requests):,} requests failed"
        yield f"{self.audit.acknowledged:,} moves acknowledged, {self.audit.hands_seen:,} hands"
        online = sum(not tap.excused for tap in taps)
        yield f"{len(self.discord.missed())} of {online:,} taps on a running bot went unanswered"
        strays = sum(len(party.channel.seen_by(None)) - 1 for party in self.finished)
        yield f"{strays} stray public messages were left beside the finished tables"


async def soak(
    home: Path, games: int, kills: int, tables: int, uptime: float, failing: float, seed: int
) -> Soak:
    async with (
        FakeDiscord(latency=0.02) as discord,
        # A turn timer would move a stuck table on, and hide it.
        BotProcess(discord, home, turn_seconds=3600) as bot,
    ):
        discord.faults.rate, discord.faults.luck = failing, random.Random(seed)
        trial = Soak(discord, bot, Audit(discord, Ledger(bot.database)), random.Random(seed))
        await trial.run(games, kills, tables, uptime)
        return trial


def main(
    games: int = 200,
    kills: int = 50,
    tables: int = 40,
    uptime: float = 8,
    failing: float = 0.05,
    seed: int = 1,
) -> None:
    """`uptime` is the mean number of seconds between a start and the next kill."""
    with TemporaryDirectory() as home:
        trial = asyncio.run(soak(Path(home), games, kills, tables, uptime, failing, seed))
        print(*trial.figures(), sep="\n")
        failures = trial.failures()
        for kind, found in failures.items():
            print(f"{len(found)} {kind}", *found[:3], sep="\n  ")
        if "Traceback" in (log := trial.bot.log):
            print(log[log.index("Traceback") :][:4000])
    sys.exit(any(failures.values()))


if __name__ == "__main__":
    typer.run(main)
