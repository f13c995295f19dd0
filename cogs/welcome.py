"""First contact: a welcome when the bot joins a server, and an answer when it is mentioned."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Slapdeck
from bot.delivery.errors import Undelivered
from bot.delivery.languages import server_language
from bot.delivery.throttle import Urgency
from bot.panels.panel import Button, Note
from bot.screens.club.lesson import LearnNow
from bot.screens.table.controls import PlayNow
from bot.storage import ServerSettings, StorageFailure
from bot.wording import say, speaking
from cogs.routing import Cog

# A channel gets one answer in this long, so that mentions cannot make the bot a nuisance.
QUIET_SECONDS = 60


class Welcome(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._answered: dict[int, float] = {}

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            can = channel.permissions_for(guild.me)
            everyone = channel.permissions_for(guild.default_role)
            if can.view_channel and can.send_messages and everyone.send_messages:
                await self._say(guild, channel.id, "help.welcome", f"hi{guild.id}")
                return

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        # A reply to the table mentions the bot too, but is meant for the players.
        if message.author.bot or message.reference or message.guild is None:
            return
        # Discord offers the bot's own role beside the bot, under the same name.
        if self.bot.user in message.mentions or message.guild.self_role in message.role_mentions:
            now = self.bot.clock.now()
            self._answered = {at: t for at, t in self._answered.items() if t > now - QUIET_SECONDS}
            if message.channel.id not in self._answered:
                self._answered[message.channel.id] = now
                await self._say(
                    message.guild, message.channel.id, "help.mentioned", f"to{message.id}"
                )

    async def _say(self, guild: discord.Guild, channel_id: int, phrase: str, nonce: str) -> None:
        server = ServerSettings()
        with suppress(StorageFailure):
            server = await self.bot.db.servers.settings(guild.id)
        with suppress(Undelivered), speaking(server_language(server, guild)):
            play = Button(say("help.play"), PlayNow(), "primary", "🃏")
            learn = Button(say("learn.button"), LearnNow(), emoji="🎓")
            note = Note(say(phrase), (play, learn) if phrase == "help.welcome" else (play,))
            await self.bot.api.send(channel_id, note, nonce, Urgency.POST)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Welcome(bot))
