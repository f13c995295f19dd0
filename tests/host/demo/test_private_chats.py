"""The bot's DM and the group chat, with a small app that says what it was told."""

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.host.demo.private_chats import GroupChat
from bot.host.demo.realtime import RealTimeEnv
from bot.host.demo.window import Window


class App(commands.Bot):
    async def setup_hook(self):
        self.told = []

        async def tapped(interaction):
            self.told.append(interaction)
            await interaction.response.edit_message(content="tapped")

        @self.tree.command()
        @app_commands.allowed_installs(guilds=True, users=True)
        @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
        async def anywhere(interaction, player: discord.User):
            self.told.append(interaction)
            view, button = discord.ui.View(timeout=None), discord.ui.Button(label="Tap")
            button.callback = tapped
            await interaction.response.send_message(player.name, view=view.add_item(button))

        @self.tree.command()
        @app_commands.guild_only()
        async def servers(interaction): ...

        await self.tree.sync()


@pytest.fixture
async def window():
    env = RealTimeEnv(App("!", intents=discord.Intents(guilds=True)))
    await env.start()
    try:
        guild = env.create_guild()
        channel, alex = (
            guild.create_text_channel("cards"),
            guild.add_member(env.create_user("Alex")),
        )
        async with Window(env, channel, alex, group=GroupChat(env, "Us")) as window:
            yield window
    finally:
        await env.shutdown()


async def enter(window, name, kind):
    places = (await window.open_tab(name, None))["menu"]["places"]
    return await window.open_tab(name, next(p["id"] for p in places if p["kind"] == kind))


async def act(window, tab, **action):
    """Gives the tab as it is afterwards."""
    page = window._get_page(tab["context"]["id"])
    envelope = {
        "protocol_version": 3,
        "sequence": page.last_sequence + 1,
        "request_id": "test",
        "generation": page.generation,
        "bot_generation": tab["botGeneration"],
        "published_revision": tab["publishedRevision"],
    }
    receipt = await window._action(page.id, envelope | action)
    assert receipt["acknowledgement"] == "acknowledged", receipt
    return window._page_payload(page)


async def test_a_group_chat_reaches_the_app_through_interactions_alone(window):
    bot = window.env.bot
    await enter(window, "Sam", "group")
    alex = await enter(window, "Alex", "group")
    assert alex["commands"]["count"] == 1
    await act(window, alex, kind="send_message", content="/anywhere player:sam")
    sam = await enter(window, "Sam", "group")
    [(shown, message)] = sam["messages"].items()
    assert message["content"] == "Sam"
    [control] = window._current_controls(window._get_page(sam["context"]["id"]))
    sam = await act(window, sam, kind="click", target_id=shown, control_key=control)
    assert sam["messages"][shown]["content"] == "tapped"
    assert [told.user.name for told in bot.told] == ["Alex", "Sam"]
    for told in bot.told:
        assert told.context.private_channel and told.guild_id is None
        assert told.is_user_integration() and not told.is_guild_integration()
        assert isinstance(told.channel, discord.GroupChannel)
    assert len(bot.guilds) == 1
    with pytest.raises(discord.Forbidden):
        await bot.get_partial_messageable(int(sam["channelId"])).send("hello")


async def test_a_dm_is_one_persons_alone(window):
    alex = await enter(window, "Alex", "dm")
    alex = await act(window, alex, kind="send_message", content="/anywhere Alex")
    [told] = window.env.bot.told
    assert alex["messages"] and told.context.dm_channel and told.app_permissions.attach_files
    sam = await window.open_tab("Sam", alex["channelId"])
    assert (sam["channel"]["name"], sam["messages"]) == ("cards", {})
