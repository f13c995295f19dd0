"""The pictures in docs/images, at phone width. The players and their past games are made up."""

import asyncio
import io
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

from PIL import Image

from bot.host.demo.window import Window
from tests.host.demo.browser import PHONE, button, demo, idle, message, phone, play, tap
from tests.support.club import TIMING, open_club
from tests.support.results import finish

IMAGES = Path(__file__).parents[3] / "docs" / "images"
NAMES = ("Ann", "Ben", "Cleo", "Dev", "Esme")
SEED = 4
NO_JUMP = "document.getElementById('jump').remove()"


class Camera:
    def __init__(self, page, window):
        self._page, self._window = page, window

    async def shoot(self, name, seen):
        await self._window.refresh()
        await self._page.goto("about:blank")
        await self._page.goto(self._window.url)
        await idle(self._page)
        await self._page.evaluate(NO_JUMP)
        shown = self._page.locator(f'article[data-message-id="{seen.id}"]')
        image = Image.open(io.BytesIO(await shown.screenshot())).convert("RGB")
        save(image, name)
        return image


def save(image, name):
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        IMAGES / f"{name}.png", optimize=True
    )


def side_by_side(*columns):
    height = max(sum(image.height for image in column) for column in columns)
    width = columns[0][0].width
    sheet = Image.new("RGB", (width * len(columns), height + 32), columns[0][0].getpixel((2, 2)))
    for place, column in enumerate(columns):
        top = 16
        for image in column:
            sheet.paste(image, (place * width, top))
            top += image.height
    return sheet


async def invent_past_games(club, people):
    random, names = Random(SEED), {person.id: person.name for person in people}
    for game in range(30):
        seated = random.sample(list(names), 4)
        [winner] = random.choices(seated, weights=[1 + list(names).index(who) for who in seated])
        await finish(
            club.bot.db,
            won=[winner],
            lost=[who for who in seated if who != winner],
            slaps={who: [random.randrange(500, 1600) for _ in range(3)] for who in seated},
            names=names,
            guild_id=club.guild.id,
            finished_at=club.bot.clock.now() - 30 + game,
        )


async def shoot_all(club, people, camera):
    ann, *friends = players = people[:3]
    await ann.command("play", computers=1)
    for friend in friends:
        await friend.tap(club.table(), "Join")
    await camera.shoot("lobby", club.table())
    await ann.tap(club.table(), "Start")

    def well_under_way():
        state = club.live().table.state
        return state.turn > 12 and state.phase == "play" and len(ann.hand.moves) > 1

    await club.play_out(*players, seed=SEED, until=well_under_way)
    table = await camera.shoot("table", club.table())
    hand = await camera.shoot("hand", ann.hand)
    await club.play_out(*players, seed=SEED, until=club.race)
    race = await camera.shoot("race", club.race())
    await club.play_out(*players, seed=SEED)
    await camera.shoot("result", club.table())
    leaderboard = await camera.shoot("leaderboard", await ann.command("leaderboard"))
    save(side_by_side([table], [hand], [race, leaderboard]), "overview")


async def shoot_demo():
    """The end of a game played in the demo, which is dealt at random."""
    with tempfile.TemporaryDirectory() as folder:
        async with demo(Path(folder), {"width": 760, "height": 860}, pace=0) as page:
            await tap(page, button(page, "Start"))
            await play(page)
            await idle(page)
            await message(page, "Highlights").evaluate("table => table.scrollIntoView()")
            await page.evaluate(NO_JUMP)
            await page.mouse.move(0, 0)
            save(Image.open(io.BytesIO(await page.screenshot())).convert("RGB"), "demo")


async def main():
    timing = replace(TIMING, card_emoji=True)
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "club.db", SEED, timing) as club:
            people = await club.members(*NAMES)
            await invent_past_games(club, people)
            async with (
                Window(club.env, club.channel, people[0].actor) as window,
                phone(viewport=PHONE | {"height": 1400}, device_scale_factor=2) as page,
            ):
                await shoot_all(club, people, Camera(page, window))
    await shoot_demo()


if __name__ == "__main__":
    asyncio.run(main())
