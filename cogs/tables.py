"""/tables."""

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.publish import ANYWHERE
from bot.screens.table.listing import Entry, tables_panel
from bot.tables.place import Place
from bot.tables.records import Search
from bot.wording import say
from cogs import gate, guards
from cogs.routing import Cog, Reply, guarded

# More than fit in one message.
MOST_READ = 40


class Tables(Cog):
    @app_commands.command(description=say("pace.tables.command"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def tables(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        own = await self._entries(Search(player=reply.user_id, most=MOST_READ))
        others = [
            entry
            for entry in await self._entries(Search(reply.guild_id, most=MOST_READ))
            if entry.table.player(reply.user_id) is None and _sees(interaction, entry.table.place)
        ]
        adults = await gate.admits(self.bot, interaction)
        await reply.private(tables_panel(reply.user_id, own, others, adults))

    async def _entries(self, search: Search) -> list[Entry]:
        return [
            Entry(table, self.bot.games[table.game].game, clock.deadline if clock else None)
            for table, clock in await self.bot.tables.peek(search)
        ]


def _sees(interaction: discord.Interaction[Slapdeck], place: Place) -> bool:
    """Others' tables are listed only from channels that this person can view."""
    guild, member = interaction.guild, interaction.user
    if place.channel_id == interaction.channel_id:
        return True
    channel = guild.get_channel(place.parent_id or place.channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    # A private thread is not cached once archived, so an unknown one is left out too.
    thread = channel.guild.get_thread(place.channel_id)
    if place.parent_id and (thread is None or thread.is_private()):
        return False
    return channel.permissions_for(member).view_channel


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Tables(bot))
