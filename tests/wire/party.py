"""People at one table, who read the messages and tap the buttons as users would."""

import asyncio
import contextlib
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tests.wire.fake import Channel, FakeDiscord, Guild, Interaction, Message, Person
from tests.wire.fake.payloads import BOT
from tests.wire.fake.world import V2, Json
from tests.wire.process import BotProcess

NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fay")
_GOING_BACK = re.compile(r"\W*(Back|Undo)")


def table_id(message: Message) -> str:
    """The table that a lobby, a table or a hand belongs to."""
    return str(message.controls[0]["custom_id"].split(":")[1])


class Choice(NamedTuple):
    """A button, or one entry of a menu, that makes a move."""

    person: Person
    hand: Message
    control: Json
    value: str | None = None

    @property
    def decision(self) -> int:
        return int(self.control["custom_id"].split(":")[2])

    @property
    def moves(self) -> str:
        return self.value or self.control["custom_id"].split(":", 3)[3]

    def make(self) -> Interaction:
        if self.value is None:
            return self.person.tap(self.hand, self.control)
        return self.person.choose(self.hand, self.control, self.value)


class Party:
    def __init__(
        self,
        discord: FakeDiscord,
        game: str = "swap",
        people: int | None = None,
        guild: Guild | None = None,
        seed: int = 0,
        channel: Channel | None = None,
    ) -> None:
        guild = channel.guild if channel else guild or discord.add_guild()
        self.game, self.luck = game, random.Random(seed)
        self.channel: Channel = channel or discord.add_channel(guild, nsfw=game == "swing")
        people = people or (3 if game == "swap" else 2)
        self.people = [discord.add_person(guild, name) for name in NAMES[:people]]
        self.host = self.people[0]
        self.id = ""
        self._pressed: set[int] = set()

    def find(self, label: str, reader: Person | None = None) -> Message | None:
        """The newest panel with this button: a public one, or else the reader's own."""
        viewer = reader.user if reader else None
        for message in reversed(self.channel.messages.values()):
            if message.viewer is viewer and message.flags & V2 and message.button(label):
                return message
        return None

    @property
    def lobby(self) -> Message | None:
        return self.find("Start")

    @property
    def table(self) -> Message | None:
        return self.find("My hand")

    @property
    def result(self) -> Message | None:
        return self.find("Rematch")

    @property
    def race(self) -> Message | None:
        """The newest message that carries the bot's ✋."""
        newest_first = reversed(self.channel.messages.values())
        return next((m for m in newest_first if BOT in m.reactions.get("✋", ())), None)

    @property
    def over(self) -> bool:
        """Somebody can see the result, though the table may not show it yet."""
        return any(self.find("Rematch", reader) for reader in (None, *self.people))

    def hand(self, person: Person) -> Message | None:
        return self.find("Refresh", person)

    def choices(self) -> list[Choice]:
        """Every move that anybody's hand offers, but for taking one back."""
        found = []
        for person in self.people:
            hand = self.hand(person)
            for control in hand.controls if hand else ():
                assert hand
                if control.get("disabled") or _GOING_BACK.match(control.get("label") or ""):
                    continue
                if control["custom_id"].startswith("move:"):
                    found.append(Choice(person, hand, control))
                elif control["custom_id"].startswith("choose:"):
                    values = (option["value"] for option in control["options"])
                    found += [Choice(person, hand, control, value) for value in values]
        return found

    def call_for_game(self, **options: Any) -> Interaction:
        if self.game == "swing":
            return self.host.slash(self.channel, "swing play", **options)
        return self.host.slash(self.channel, "play", game=self.game, **options)

    async def confirm_age(self, person: Person, asked: Interaction) -> None:
        """Say yes if the answer to this was the age question."""
        await asked
        if self.game != "swing":
            return
        answer = await self.channel.until(lambda: asked.reply, 5)
        if answer.viewer and answer.button("I am 18 or older"):
            await person.tap(answer, "I am 18 or older")

    async def open(self, **options: Any) -> Message:
        """Open a lobby and seat everyone."""
        await self.confirm_age(self.host, self.call_for_game(**options))
        lobby = await self.channel.until(lambda: self.lobby)
        self.id = table_id(lobby)
        for person in self.people[1:]:
            await self.join(person, lobby)
        return lobby

    async def join(self, person: Person, lobby: Message, seconds: float = 20) -> None:
        await self.confirm_age(person, person.tap(lobby, "Join"))
        await self.channel.until(lambda: self.hand(person), seconds)

    async def start(self) -> None:
        await self.host.tap(await self.channel.until(lambda: self.lobby), "Start")
        await self.channel.until(lambda: self.result or (self.table and self.hand(self.host)))

    async def deal(self, **options: Any) -> None:
        await self.open(**options)
        await self.start()

    async def refresh(self) -> list[Message]:
        """Everyone taps Refresh. Only a tap lets a restarted bot reach a hand again."""
        hands = {person: hand for person in self.people if (hand := self.hand(person))}
        await asyncio.gather(*(person.tap(hand, "Refresh") for person, hand in hands.items()))
        return list(hands.values())

    def slap(self) -> bool:
        """Everyone who has not yet slapped in the race does so."""
        for message in list(self.channel.messages.values()):
            if message.content.startswith("# SLAP!") and message.button("Slap"):
                if message.id not in self._pressed:
                    self._pressed.add(message.id)
                    for person in self.luck.sample(self.people, len(self.people)):
                        person.tap(message, "Slap")
                return True
        race = self.race
        late = [p for p in self.people if race and p.user not in race.reactions["✋"]]
        for person in self.luck.sample(late, len(late)):
            assert race
            person.react(race)
        return bool(late)

    async def next_choices(self, seconds: float = 30) -> list[Choice]:
        """Slap in any races until somebody has a move to make. Empty once the game is over."""

        def ready() -> object:
            self.slap()
            return self.over or self.choices()

        await self.channel.until(ready, seconds)
        return [] if self.over else self.choices()

    def pick(self, choices: Sequence[Choice]) -> Choice:
        """At random; but SWING! is played all out and never resisted, to keep it short."""
        attacks = [choice for choice in choices if choice.moves.endswith(";done")]
        plays = [c for c in choices if not c.moves.startswith(("done", "redraw", "resist", "use"))]
        passes = [choice for choice in choices if choice.moves == "done"]
        return self.luck.choice(attacks or plays or passes or choices)

    async def make(self, choice: Choice) -> Interaction:
        """Make a move, and wait for the hand to be redrawn."""
        edits, tap = choice.hand.edits, choice.make()
        await tap
        with contextlib.suppress(TimeoutError):
            await self.channel.until(lambda: choice.hand.edits > edits or choice.hand.deleted, 5)
        return tap

    async def play(self, moves: int = 5000) -> None:
        """Make this many moves at random, or fewer if the game ends."""
        for _ in range(moves):
            if not (choices := await self.next_choices()):
                return
            await self.make(self.pick(choices))

    async def play_to_a_race(self) -> Message:
        """Play SLAPs whenever possible. Needs three players."""
        while not (race := self.race):
            await self.channel.until(lambda: self.race or self.over or self.choices())
            if self.over:
                await self.rematch()
            elif choices := self.choices():
                slaps = [choice for choice in choices if choice.moves.endswith("slap")]
                await self.make(self.pick(slaps or choices))
        return race

    async def rematch(self) -> None:
        await self.host.tap(await self.channel.until(lambda: self.result), "Rematch")
        lobby = await self.channel.until(lambda: self.lobby)
        self.id = table_id(lobby)
        for message in [m for m in self.channel.messages.values() if m is not lobby]:
            # Scrolled out of sight.
            del self.channel.messages[message.id]
        for person in self.people[1:]:
            await self.join(person, lobby)
        await self.start()

    async def play_to_a_win(self) -> Message:
        await self.play()
        result = await self.channel.until(lambda: self.result)
        assert re.search(r"\bwins?\b", result.text), f"nobody won:\n{result}"
        return result


async def play_one_game(program: Sequence[str], home: Path, game: str = "swap") -> str:
    """Start this `slapdeck`, play two people to a win, and give the last table."""
    async with FakeDiscord(limits=False) as discord:
        party = Party(discord, game, people=2)
        async with BotProcess(discord, home, program) as bot:
            await party.deal(computers=int(game == "swap"))
            result = await party.play_to_a_win()
            assert await bot.stop() == 0, bot.log
        discord.check()
        return result.text
