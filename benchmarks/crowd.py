"""Many tables of people who tap at a steady rate."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import cpu_seconds, on_one_core
from tests.wire.fake import FakeDiscord, Interaction, Message, Request
from tests.wire.ledger import Ledger, is_current
from tests.wire.party import Party, table_id
from tests.wire.process import FROM_SOURCE, BotProcess

TAP_SECONDS = 5.0
# /play, three Joins and Start.
LOBBY_TAPS = 5
TABLES_PER_SERVER = 5
# A hand that is found out of date has this long to catch up, in case a race has just ended.
GRACE_SECONDS = 1.0
_NAME_NUMBERS = count()


@dataclass
class Window:
    """What happened while the clock ran. Delays are in seconds, from the tap."""

    taps: list[Interaction] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    hand_delays: list[float] = field(default_factory=list)
    table_delays: list[float] = field(default_factory=list)
    race_delays: list[float] = field(default_factory=list)
    hands_checked: int = 0
    hands_stale: int = 0
    games: int = 0
    cpu: float = 0

    @property
    def answer_times(self) -> list[float]:
        return [tap.took for tap in self.taps if tap.took is not None]

    @property
    def cpu_ms_per_tap(self) -> float:
        return 1000 * self.cpu / len(self.taps)


def give_names(party: Party) -> None:
    """Each their own, as in life: tidied names are cached, and shared ones would flatter that."""
    for person in party.people:
        person.user.name += f" {next(_NAME_NUMBERS)}"


class SteadyParty(Party):
    """Four people at SWAP! who tap once in five seconds, slap promptly, and always rematch."""

    def __init__(self, crowd: "Crowd", people: int = 4, **options: object) -> None:
        number = len(crowd.parties)
        same_server = crowd.parties[-1].channel.guild if number % TABLES_PER_SERVER else None
        super().__init__(crowd.discord, "swap", people, same_server, seed=number)
        give_names(self)
        self.crowd, self.options = crowd, options
        self.games = 0
        # Messages that have not changed since the last tap.
        self.awaited: dict[Message, float] = {}

    async def keep_playing(self, first_tap: float) -> None:
        due = first_tap
        while self.games < self.crowd.games_each:
            await asyncio.sleep(due - time.monotonic())
            await self.check_hands()
            if tap := self.next_tap():
                self.crowd.window.taps.append(tap)
            due += TAP_SECONDS
            with contextlib.suppress(TimeoutError):
                await self._slap_in_races(due)

    def next_tap(self) -> Interaction | None:
        self.awaited.clear()
        if result := self.result:
            self.games += 1
            self.crowd.window.games += 1
            # Scrolled out of sight.
            self.channel.messages.clear()
            again = self.games < self.crowd.games_each
            return self.host.tap(result, "Rematch") if again else None
        if not self.hand(self.host):
            return self._gather()
        for _ in range(self.luck.random() < self.crowd.chat):
            self.luck.choice(self.people).chat(self.channel)
        if not (choices := self.choices()):
            hand = self.hand(self.host)
            return self.host.tap(hand, "Refresh") if hand else None
        choice = self.pick(choices)
        others = (self.hand(person) for person in self.people if person is not choice.person)
        self.awaited = dict.fromkeys(filter(None, (self.table, *others)), time.monotonic())
        return choice.make()

    async def check_hands(self) -> None:
        window = self.crowd.window
        if stale := self._stale_hands():
            with contextlib.suppress(TimeoutError):
                await self.channel.until(lambda: not self._stale_hands(), GRACE_SECONDS)
            stale = self._stale_hands()
        window.hands_checked += len(self.people) * (stale is not None)
        window.hands_stale += stale or 0

    def _stale_hands(self) -> int | None:
        """None when no game is under way."""
        table = self.crowd.ledger.table(self.id) if self.id else None
        if not (table and table.started):
            return None
        return sum(not (hand and is_current(hand, table)) for hand in map(self.hand, self.people))

    def _gather(self) -> Interaction | None:
        lobby = self.lobby
        if lobby is None:
            return None if self.channel.messages else self.call_for_game(**self.options)
        self.id = table_id(lobby)
        absent = [person for person in self.people[1:] if not self.hand(person)]
        return absent[0].tap(lobby, "Join") if absent else self.host.tap(lobby, "Start")

    async def _slap_in_races(self, until: float) -> None:
        began = time.monotonic()

        def new_race() -> bool:
            return self.race is not None and len(self.race.reactions["✋"]) == 1

        while await self.channel.until(new_race, until - time.monotonic()):
            if began:
                self.crowd.window.race_delays.append(time.monotonic() - began)
            await asyncio.sleep(self.luck.uniform(0.4, 1.2))
            self.slap()
            # A further race comes from a forced draw, not from the tap.
            began = 0


class Crowd:
    def __init__(self, discord: FakeDiscord, bot: BotProcess) -> None:
        self.discord, self.bot = discord, bot
        self.ledger = Ledger(bot.database)
        self.parties: list[SteadyParty] = []
        self.window = Window()
        # The chance of a chat message with each tap.
        self.chat = 0.0
        self.games_each = float("inf")
        self.playing: list[asyncio.Task[None]] = []
        self._awaiting: dict[int, SteadyParty] = {}
        discord.messages.watchers.append(self._changed)

    @property
    def pid(self) -> int:
        assert self.bot.process
        return self.bot.process.pid

    def seat(self, tables: int, kind: type[SteadyParty] = SteadyParty, **options: object) -> None:
        """Each table taps at its own random moment, so taps sometimes bunch."""
        for _ in range(tables):
            party = kind(self, **options)
            self.parties.append(party)
            self._awaiting[party.channel.id] = party
            first_tap = time.monotonic() + party.luck.uniform(0, TAP_SECONDS)
            self.playing.append(asyncio.create_task(party.keep_playing(first_tap)))

    async def warm_up(self) -> None:
        """Until every table has dealt and made a move."""
        await asyncio.sleep((LOBBY_TAPS + 1) * TAP_SECONDS)

    async def measure(self, seconds: float | None) -> Window:
        """None waits until every table has played `games_each`."""
        window = self.window = Window()
        first, cpu = len(self.discord.requests), cpu_seconds(self.pid)
        done, _ = await asyncio.wait(self.playing, timeout=seconds)
        for task in done:
            task.result()
        window.cpu, window.requests = cpu_seconds(self.pid) - cpu, self.discord.requests[first:]
        self.window = Window()
        await asyncio.gather(*window.taps[-1000:], return_exceptions=True)
        return window

    def go_home(self) -> None:
        for task in self.playing:
            task.cancel()

    def _changed(self, message: Message) -> None:
        party = self._awaiting.get(message.channel.id)
        if party and (tapped_at := party.awaited.pop(message, None)):
            delays = self.window.hand_delays if message.viewer else self.window.table_delays
            delays.append(message.changed_at - tapped_at)


@contextlib.asynccontextmanager
async def hosting(
    program: Sequence[str] = FROM_SOURCE,
    latency: float = 0.05,
    limits: bool = True,
    pace: float = 1.5,
) -> AsyncIterator[Crowd]:
    """A bot on one core, with its default settings and a SQLite file, ready for a crowd."""
    with TemporaryDirectory() as home:
        async with FakeDiscord(latency=latency, limits=limits) as discord:
            defaults = {"games": "swap,switchedup", "pace": pace}
            async with BotProcess(discord, Path(home), on_one_core(program), **defaults) as bot:
                # discord.py waits two seconds for more servers, and the card emoji go up.
                await asyncio.sleep(4)
                crowd = Crowd(discord, bot)
                try:
                    yield crowd
                finally:
                    crowd.go_home()
                assert not discord.invalid(), discord.invalid()[0]
                assert "Traceback" not in bot.log, bot.log[bot.log.find("Traceback") :][:4000]
