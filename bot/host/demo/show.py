"""`slapdeck demo`: a throwaway server shown in the browser."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord

from bot.client import Slapdeck
from bot.delivery.timing import Timing
from bot.host import HostError
from bot.host.demo import patches
from bot.host.demo.people import names
from bot.host.demo.private_chats import GroupChat
from bot.host.demo.realtime import RealTimeEnv
from bot.host.demo.window import Window
from bot.host.settings import Settings
from bot.storage import Database
from bot.tables.runner import TableRunner
from bot.wording import say, speaking

MODERATOR = discord.Permissions(manage_guild=True)


class Server(NamedTuple):
    env: RealTimeEnv
    bot: Slapdeck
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
        stack.enter_context(patches.personal_installs())
        # After a deferral the page would offer the old buttons again, so defer late.
        bot = Slapdeck(settings, db, Timing(defer_after=2.7, announce=False))
        env = RealTimeEnv(bot)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        guild = env.create_guild(say("demo.server"))
        channel = guild.create_text_channel(say("demo.channel"))
        if any(entry.game.adults_only for entry in bot.games.values()):
            restricted.add(channel.id)
        # This edit also tells the bot of the age flag.
        env.backend.edit_channel(channel.id, {"topic": say("demo.topic")})
        yield Server(env, bot, guild, channel)


class FirstLobby:
    """The lobby that the demo opens. Nobody asked for it, so it gives way to one asked for."""

    def __init__(self, server: Server, window: Window, person: Any) -> None:
        self._server, self._window, self._person = server, window, person
        self._runner: TableRunner | None = None

    async def open(self) -> None:
        async with self._window.acting:
            await self._person.slash(self._server.channel, "play", computers=3)
            self._runner = self._server.bot.tables.at(self._server.channel.id)

    async def give_way(self, actor: Any, command: list[str], options: Mapping[str, Any]) -> None:
        env, bot, _, channel = self._server
        asked_here = actor is self._person and self._window.channel.id == channel.id
        if not asked_here or command[-1] not in ("play", "challenge") or options.get("thread"):
            return
        runner = bot.tables.at(channel.id)
        if runner and runner is self._runner and not runner.table.started:
            self._runner = None
            if sum(seat.attended for seat in runner.table.seats) == 1:
                answer = await actor.slash(channel, "end")
                env.backend.delete_message(channel.id, answer.response.id)


async def _welcome(server: Server, group: GroupChat, person: Any) -> None:
    """Only once a tab has opened is the browser's language known."""
    env, bot, guild, channel = server
    env.backend.edit_guild(guild.id, {"name": say("demo.server")})
    env.backend.edit_channel(channel.id, {"name": say("demo.channel"), "topic": say("demo.topic")})
    env.backend.channels[group.channel.id].name = say("demo.group")
    guide = guild.add_member(env.create_user(say("demo.guide")))
    tips = [say(f"demo.game.{game}") for game in bot.settings.games]
    await guide.send(channel, "\n".join([say("demo.welcome", name=person.name), *tips]))


async def show(settings: Settings, port: int, browser: bool) -> None:
    async with simulated_server(settings) as server, AsyncExitStack() as stack:
        env, _, guild, channel = server
        locales = stack.enter_context(patches.locales())
        role = guild.create_role(say("demo.moderator"), permissions=MODERATOR)
        person = guild.add_member(env.create_user(names()[0]), roles=[role])
        group = GroupChat(env, say("demo.group"))
        window = Window(env, channel, person, port, group, locales)
        lobby = FirstLobby(server, window, person)
        window.before_command = lobby.give_way
        try:
            await stack.enter_async_context(window)
        except simcord.SetupError as error:
            raise HostError(f"The demo cannot start ({error}): try another --port.") from None
        print(f"Open this address to play: {window.url}\nCtrl+C stops the demo.")
        if browser:
            await asyncio.to_thread(webbrowser.open, window.url)
        await window.opened.wait()
        async with window.acting:
            with speaking(next(iter(locales.values()))):
                await _welcome(server, group, person)
        await lobby.open()
        await window.wait_closed()
