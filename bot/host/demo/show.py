"""`slapdeck demo`: a throwaway server with one person in it, shown in their browser."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import simcord

from bot.client import Slapdeck
from bot.delivery.timing import Timing
from bot.host import HostError
from bot.host.demo import patches
from bot.host.demo.realtime import RealTimeEnv
from bot.host.demo.window import Window
from bot.host.settings import Settings
from bot.storage import Database
from bot.wording import say


class Server(NamedTuple):
    env: RealTimeEnv
    guild: Any
    channel: Any


@asynccontextmanager
async def simulated_server(settings: Settings) -> AsyncIterator[Server]:
    """Of the settings only those about play are used: never the token or the database."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="slapdeck-demo-"))
        settings = Settings(
            database=str(Path(folder) / "demo.db"),
            games=settings.games,
            pace=settings.pace,
            turn_seconds=settings.turn_seconds,
            shard_count=1,
        )
        db = await Database.open(settings.database)
        stack.push_async_callback(db.close)
        restricted = stack.enter_context(patches.age_flags())
        # After a deferral the page would offer the old buttons again, so defer late.
        bot = Slapdeck(settings, db, Timing(defer_after=2.7, announce=False))
        env = RealTimeEnv(bot)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        guild = env.create_guild(say("demo.server"))
        channel = guild.create_text_channel(say("demo.channel"))
        if "swing" in settings.games:
            restricted.add(channel.id)
        # This edit also tells the bot of the age flag.
        env.backend.edit_channel(channel.id, {"topic": say("demo.topic")})
        yield Server(env, guild, channel)


async def show(settings: Settings, port: int, browser: bool) -> None:
    async with simulated_server(settings) as (env, guild, channel), AsyncExitStack() as stack:
        person = guild.add_member(env.create_user(say("demo.person")))
        guide = guild.add_member(env.create_user(say("demo.guide")))
        tips = [say(f"demo.game.{game}") for game in settings.games]
        await guide.send(channel, "\n".join([say("demo.welcome"), *tips]))
        window = Window(env, channel, person, port)
        try:
            await stack.enter_async_context(window)
        except simcord.SetupError as error:
            raise HostError(f"The demo cannot start ({error}): try another --port.") from None
        print(f"Open this address to play: {window.url}\nCtrl+C stops the demo.")
        if browser:
            await asyncio.to_thread(webbrowser.open, window.url)
        await window.opened.wait()
        async with window.acting:
            await person.slash(channel, "play", computers=3)
        await window.wait_closed()
