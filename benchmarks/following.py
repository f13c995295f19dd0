"""How often a turn begins with the hand on a phone's screen, in a chatty channel.

Seeded SWAP! games are played through the real cogs. As each turn begins, the demo's page is opened
in Chromium as its player would have it, and measured.
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import typer

from benchmarks.rig import judge
from bot.host.demo.window import Window
from tests.host.demo.browser import phone, settled
from tests.support.club import open_club

PEOPLE = ("Alice", "Bartholomew", "Chidi", "Dee", "Eleanor", "Francisco")
CHAT = ("lol", "who has my hand??", "no way, I was just about to win that one, this is so unfair")
CHAT_SECONDS = 20
# How long a person takes over a tap, and over a slap.
THINKING, SLAPPING = (3, 12), (0.2, 0.6)
# Where the hand's heading and buttons are on the screen of someone at the bottom of the channel.
MEASURE = """() => {
    const hands = [...document.querySelectorAll("article.channel-message")];
    const hand = hands.findLast((message) => message.textContent.includes("Your hand ·"));
    const timeline = document.querySelector(".channel-timeline");
    timeline.scrollTop = timeline.scrollHeight;
    const screen = timeline.getBoundingClientRect();
    const heading = [...hand.querySelectorAll("h1, h2, h3, h4, h5, [role=heading]")]
        .find((line) => line.textContent.includes("Your turn"));
    const buttons = [...hand.querySelectorAll("button.component-button")];
    const bottom = Math.max(...buttons.map((button) => button.getBoundingClientRect().bottom));
    return [heading.getBoundingClientRect().top - screen.top, bottom - screen.top, screen.height];
}"""


class Placing(NamedTuple):
    top: float
    bottom: float
    screen: float

    @property
    def in_view(self) -> bool:
        return self.top >= 0 and self.bottom <= self.screen


async def turns(club: Any, random: Random) -> AsyncIterator[Any]:
    """Plays one game, and gives each person as their turn begins."""
    people = await club.members(*PEOPLE)
    await club.start(*people)
    until_chat, last_turn = float(CHAT_SECONDS), None

    async def wait(seconds: float) -> None:
        nonlocal until_chat
        await club.wait(seconds)
        until_chat -= seconds
        if until_chat <= 0:
            until_chat += CHAT_SECONDS
            await random.choice(people).actor.send(club.channel, random.choice(CHAT))

    while runner := club.live():
        turn = runner.game.turn(runner.table.state)
        person = next(one for one in people if one.id == runner.table.seats[turn.player].user_id)
        if club.race():
            for racer in random.sample(people, len(people)):
                await wait(random.uniform(*SLAPPING))
                if club.race():
                    await racer.slap()
            continue
        if turn != last_turn:
            last_turn = turn
            yield person
        await wait(random.uniform(*THINKING))
        if not (person.hand and person.hand.moves):
            await person.tap(club.table(), "My hand")
        await person.tap(person.hand, random.choice(person.hand.moves))


async def measure(games: int, most_turns: int, pictures: Path | None) -> bool:
    found: list[Placing | None] = []
    async with phone() as page:
        for seed in range(games):
            with TemporaryDirectory() as folder:
                async with open_club(Path(folder) / "club.db", seed) as club:
                    before = len(found)
                    async for person in turns(club, Random(seed)):
                        found.append(placing := await look(page, club, person))
                        if pictures and placing and not placing.in_view:
                            await page.screenshot(path=pictures / f"{len(found)}.png")
                        if len(found) - before == most_turns:
                            break
    shown = [placing for placing in found if placing]
    heights = [placing.bottom - placing.top for placing in shown]
    print(f"{len(found)} turns in {games} games, with {shown[0].screen:.0f} px for messages")
    print(f"Heading to last button: median {median(heights):.0f} px, most {max(heights):.0f} px")
    share = sum(placing.in_view for placing in shown) / len(found)
    return judge("share of turns begun with the hand in view", share, least=0.95)


async def look(page: Any, club: Any, person: Any) -> Placing | None:
    """None if their hand does not even say that it is their turn."""
    if not (person.hand and "Your turn" in person.hand.text):
        return None
    async with Window(club.env, club.channel, person.actor) as window:
        await page.goto(window.url)
        await settled(page)
        return Placing(*await page.evaluate(MEASURE))


def main(games: int = 2, most_turns: int = 60, pictures: Path | None = None) -> None:
    """`--pictures FOLDER` keeps each screen that misses."""
    sys.exit(not asyncio.run(measure(games, most_turns, pictures)))


if __name__ == "__main__":
    typer.run(main)
