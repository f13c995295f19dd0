"""What the gateway tells: slaps, chat, deletions, channel changes and lost connections."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Slapdeck
from bot.shards import Shards
from bot.storage import StorageFailure
from bot.tables import manners
from bot.tables.live import Live
from bot.tables.table import Person
from bot.ui.delivery.stage import Stage
from bot.ui.table import SLAP, slaps_on_table
from bot.wording import Refusal
from cogs.routing import Cog


class Events(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._dropped: set[int] = set()

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        # Reactions carry no time of their own.
        now = self.bot.clock.now()
        stage = self._stage(event.channel_id)
        # A skin tone follows the hand as a second character.
        if stage is None or not event.emoji.name.startswith(SLAP):
            return
        live = stage.live
        if stage.race and self.bot.user and event.user_id == self.bot.user.id:
            stage.race.hand_is_up(event.message_id)
        if live.table.player(event.user_id) is None:
            return
        on_table = event.message_id == stage.table.id and slaps_on_table(live.table)
        with suppress(Refusal, StorageFailure):
            if on_table and live.race:
                live.slap(event.user_id, now)
            elif on_table:
                await live.false_slap(event.user_id, now)
            elif stage.race:
                stage.race.reacted(event.message_id, event.user_id, now)
            else:
                return
            await live.do(manners.attend, Person(event.user_id, ""))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        stage = self._stage(message.channel.id)
        if stage and message.author != self.bot.user:
            stage.table.chatted()
        elif stage and stage.race:
            stage.race.posted(message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, _before: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        for live in self._in_channel(channel.id):
            # Showing rechecks the age flag, and takes the table down if it is gone.
            self.bot.presenter.show(live)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(self._in_channel(channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(self._in_channel(event.thread_id))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await self._close(self._in_channel(event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(self._in_server(guild.id))

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        for live in self._in_server(guild.id):
            live.pause()

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.shard_id not in self._dropped:
            for live in self._in_server(guild.id):
                live.carry_on()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._dropped.add(shard_id)
        for live in self._on_shard(shard_id):
            live.pause()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._dropped.discard(shard_id)

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._dropped.discard(shard_id)
        await self.on_shard_ready(shard_id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        # discord.py announces a shard as ready after a wait, in which it may have dropped again.
        if shard_id in self._dropped:
            return
        removed = []
        for live in self._on_shard(shard_id):
            guild = self.bot.get_guild(live.table.place.guild_id)
            if guild is None:
                removed.append(live)
            elif not guild.unavailable:
                live.carry_on()
        await self._close(removed)

    def _stage(self, channel_id: int) -> Stage | None:
        live = self.bot.tables.at(channel_id)
        return self.bot.presenter.stage(live) if live else None

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        stage = self._stage(channel_id)
        if stage and stage.table.id in message_ids:
            stage.table.lost()

    def _in_channel(self, channel_id: int) -> Iterator[Live]:
        """The tables in a channel and in its threads."""
        for live in self.bot.tables:
            if channel_id in (live.table.place.channel_id, live.table.place.parent_id):
                yield live

    def _in_server(self, guild_id: int) -> Iterator[Live]:
        return (live for live in self.bot.tables if live.table.place.guild_id == guild_id)

    def _on_shard(self, shard_id: int) -> Iterator[Live]:
        shard = Shards((shard_id,), self.bot.shard_count or 1)
        return (live for live in self.bot.tables if shard.own(live.table.place.guild_id))

    async def _close(self, tables: Iterable[Live]) -> None:
        for live in tables:
            await self.bot.presenter.stage(live).close("unreachable")


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Events(bot))
