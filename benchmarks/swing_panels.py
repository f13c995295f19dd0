"""How many of SWING!'s private panels fit a phone, in each mode.

People play seeded games with the newest starters, making the moves of `normal` computers. Their
hands are posted on the demo's page in Chromium, and measured.
"""

import asyncio
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import time
from typing import Any

import typer
from discord import MessageFlags

from benchmarks.following import PEOPLE, Placing
from benchmarks.rig import judge
from bot.delivery.payload import body
from bot.games.registry import GAMES
from bot.games.swing.screens.paging import Focus
from bot.host.demo.window import Window
from bot.panels.game_screens import Look, TablePage
from bot.panels.panel import Panel, Row
from bot.screens.table import hand_panel
from bot.tables.table import Person
from bot.tables.turns import sight
from tests.host.demo.browser import phone, settled
from tests.support.club import open_club
from tests.tables.room import Room, play

TABLES = (("monogamous", 2), ("triad", 3), ("couples", 4), ("orgy", 4), ("orgy", 6))
SWING = GAMES["swing"]
# The page holds no more messages than this.
AT_ONCE = 50
# Where each hand's heading and end would be on the screen, were it the channel's last message.
MEASURE = """() => {
    const timeline = document.querySelector(".channel-timeline");
    timeline.scrollTop = timeline.scrollHeight;
    const screen = timeline.getBoundingClientRect();
    const hands = [...document.querySelectorAll("article.channel-message")];
    const end = hands.at(-1).getBoundingClientRect().bottom - screen.top;
    return hands.map((hand) => {
        const title = hand.querySelector(".markdown-subtext").getBoundingClientRect();
        return [end - (hand.getBoundingClientRect().bottom - title.bottom), end, screen.height];
    });
}"""


def leads_to(shown: Panel) -> list[str]:
    controls = (b.control for row in shown.blocks if isinstance(row, Row) for b in row.buttons)
    foci = (control.focus for control in controls if isinstance(control, Look))
    return [focus for focus in foci if not focus.startswith(tuple(TablePage))]


async def hands(mode: str, players: int, seed: str) -> AsyncIterator[tuple[str, Panel]]:
    """At each move of one game: the mover's hand, a page a tap away, and an onlooker's hand."""
    people = [Person(number, name) for number, name in enumerate(PEOPLE[:players], 1)]
    room, random = Room(seed), Random(seed)
    # The page counts down from the real time, and a long wait takes the most room to say.
    room.clock.time = time() + 3000
    runner = await room.start(people, "swing", mode=mode)

    def hand(player: int, focus: str = "") -> Panel:
        user_id = runner.table.seats[player].user_id
        return hand_panel(runner.view, SWING.screens, user_id, focus, "", "")

    while not runner.table.ending:
        state = runner.table.state
        mover, *others = runner.game.waiting_on(state)
        seen = sight(runner.game, state, runner.view.history, mover)
        move = SWING.computers["normal"](seen, random).move
        yield "deciding", (shown := hand(mover))
        foci = leads_to(shown)
        if move.args and (target := str(Focus("pick", move.args[0]))) in foci:
            yield "deciding", hand(mover, target)
        if foci:
            page = hand(mover, random.choice(foci))
            further = leads_to(page)
            yield "a tap or two away", random.choice([page, *(hand(mover, f) for f in further)])
        if idle := [player for player in range(players) if player not in (mover, *others)]:
            yield "waiting", hand(random.choice(idle))
        await play(runner, people[runner.table.seats[mover].user_id - 1], str(move))


async def placings(
    page: Any, club: Any, person: Any, panels: Sequence[Panel], pictures: Path | None = None
) -> list[Placing]:
    found: list[Placing] = []
    backend = club.env.backend
    for at in range(0, len(panels), AT_ONCE):
        backend.messages.get(club.channel.id, {}).clear()
        for shown in panels[at : at + AT_ONCE]:
            sent = body(shown)
            backend.create_message(
                club.channel.id,
                club.bot.user.id,
                components=sent["components"],
                flags=sent["flags"] | MessageFlags.ephemeral.flag,
                interaction_metadata={"type": 3, "user": {"id": str(person.id)}},
                broadcast=False,
            )
        async with Window(club.env, club.channel, person.actor) as window:
            await page.goto(window.url)
            await settled(page)
            batch = [Placing(*placing) for placing in await page.evaluate(MEASURE)]
            for number, placing in enumerate(batch):
                if pictures and not placing.in_view:
                    missed = page.locator("article.channel-message").nth(number)
                    await missed.screenshot(path=f"{pictures}-{at + number}.png")
        found += batch
    assert len(found) == len(panels)
    return found


def fitting(found: Sequence[Placing]) -> int:
    return sum(placing.in_view for placing in found)


async def measure(games: int, most: int, seed: str, pictures: Path | None) -> bool:
    met = []
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "club.db") as club, phone() as page:
            person = await club.member("Alice")
            for mode, players in TABLES:
                kinds = defaultdict(list)
                for game in range(games):
                    async for kind, shown in hands(mode, players, f"{seed}/{players}/{game}"):
                        kinds[kind].append(shown)
                name, every = f"{mode} of {players}", [*chain(*kinds.values())]
                some = Random(seed).sample(every, min(most, len(every)))
                found = await placings(page, club, person, some, pictures and pictures / name)
                heights = [placing.bottom - placing.top for placing in found]
                deciding = [
                    p for p, hand in zip(found, some, strict=True) if hand in kinds["deciding"]
                ]
                print(
                    f"{name}: {fitting(found)} of {len(found)} hands fit, and",
                    f"{fitting(deciding)} of the {len(deciding)} with a decision;",
                    f"median {median(heights):.0f} px, most {max(heights):.0f} px",
                )
                for what, counted in (("all hands", found), ("hands with a decision", deciding)):
                    met.append(judge(what, fitting(counted) / len(counted), least=0.95))
    return all(met)


def main(
    games: int = 3, most: int = 100, seed: str = "figures", pictures: Path | None = None
) -> None:
    """`--most` hands a mode are drawn at random. `--pictures FOLDER` keeps each miss."""
    sys.exit(not asyncio.run(measure(games, most, seed, pictures)))


if __name__ == "__main__":
    typer.run(main)
