"""What the gateway tells: slaps, chat, deletions, channel changes and lost connections."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.screens.table import SLAP
from bot.storage import StorageFailure
from bot.tables import actions
from bot.tables.records import Search
from bot.tables.runner import TableRunner
from bot.tables.shards import Shards
from bot.tables.table import Person, Table
from bot.wording import Refusal
from cogs.routing import Cog, Reply


class Events(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._dropped: set[int] = set()

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        # Reactions carry no time of their own.
        now = self.bot.clock.now()
        display = self._display(event.channel_id)
        # A skin tone follows the hand as a second character.
        if display is None or not event.emoji.name.startswith(SLAP):
            return
        if self.bot.user and event.user_id == self.bot.user.id:
            display.bot_reacted(event.message_id)
        elif display.runner.table.player(event.user_id) is not None:
            with suppress(Refusal, StorageFailure):
                if await display.slap_reacted(event.message_id, event.user_id, now):
                    await display.runner.do(actions.attend, Person(event.user_id, ""))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        display = self._display(message.channel.id)
        if display and message.author != self.bot.user:
            display.chatted(message.id)
        elif display:
            display.bot_posted(message)

    @commands.Cog.listener()
    async def on_private_message(self, reply: Reply, message_id: int) -> None:
        if display := self._display(reply.place.key):
            display.told_privately(reply.user_id, message_id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, _before: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        await self._load(
            Search(channel.guild.id, channel=channel.id),
            lambda table: self.bot.games[table.game].game.adults_only,
        )
        for runner in self._in_channel(channel.id):
            self.bot.presenter.display(runner).check_age_flag()
            self.bot.presenter.show(runner)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._load(Search(channel.guild.id, channel=channel.id))
        await self._close(self._in_channel(channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._load(Search(key=event.thread_id))
        await self._close(self._in_channel(event.thread_id))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state, owner = event.data["thread_metadata"], int(event.data["owner_id"])
        if state.get("locked"):
            await self._load(Search(key=event.thread_id))
            await self._close(self._in_channel(event.thread_id))
        elif state["archived"] and (runner := self.bot.tables.at(event.thread_id)):
            # Whoever made a thread may archive it, which must be no way out of a lost game.
            theirs = any(seat.user_id == owner for seat in runner.table.seats)
            # Otherwise the next post reopens the thread.
            if not (runner.table.slow or (theirs and runner.table.started)):
                await self._close([runner])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._load(Search(guild.id))
        await self._close(self._in_server(guild.id))

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        for runner in self._in_server(guild.id):
            runner.pause()

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.shard_id not in self._dropped:
            for runner in self._in_server(guild.id):
                runner.carry_on()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._dropped.add(shard_id)
        self.bot.tables.scheduler.stop()
        self.bot.tournaments.scheduler.stop()
        for runner in self._on_shard(shard_id):
            runner.pause()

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
        for runner in self._on_shard(shard_id):
            guild = self.bot.get_guild(runner.table.place.guild_id)
            if runner.table.place.private:
                runner.carry_on()
            elif guild is None:
                removed.append(runner)
            elif not guild.unavailable:
                runner.carry_on()
        await self.on_ready()
        await self._close(removed)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Any sooner, a server that has not arrived yet would look like one that removed the bot.
        if self.bot.is_ready() and not self._dropped:
            self.bot.tables.scheduler.start()
            self.bot.tournaments.scheduler.start()
            self.bot.tables.endings.look()

    async def _load(self, search: Search, wanted: Callable[[Table], bool] = bool) -> None:
        """Bring in the unloaded tables that an event concerns. Failing that, they learn later."""
        with suppress(StorageFailure):
            for table, _ in await self.bot.tables.peek(search):
                if wanted(table):
                    await self.bot.tables.load(table.id)

    def _display(self, channel_id: int) -> TableDisplay | None:
        runner = self.bot.tables.at(channel_id)
        return self.bot.presenter.display(runner) if runner else None

    async def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        if not self.bot.tables.at(channel_id):
            await self._load(Search(key=channel_id), lambda table: table.message_id in message_ids)
        if display := self._display(channel_id):
            display.deleted(message_ids)

    def _in_channel(self, channel_id: int) -> Iterator[TableRunner]:
        """The tables in a channel and in its threads."""
        for runner in self.bot.tables:
            if channel_id in (runner.table.place.channel_id, runner.table.place.parent_id):
                yield runner

    def _in_server(self, guild_id: int) -> Iterator[TableRunner]:
        return (runner for runner in self.bot.tables if runner.table.place.guild_id == guild_id)

    def _on_shard(self, shard_id: int) -> Iterator[TableRunner]:
        shard = Shards((shard_id,), self.bot.shard_count or 1)
        return (runner for runner in self.bot.tables if shard.own(runner.table.place.guild_id))

    async def _close(self, tables: Iterable[TableRunner]) -> None:
        for runner in tables:
            await self.bot.presenter.display(runner).close("unreachable")


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Events(bot))
