"""/privacy, and the sweep that deletes what the policy says is no longer kept."""

import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Slapdeck
from bot.club.puzzles.daily import GRACE_SECONDS, day_at
from bot.delivery.publish import ANYWHERE
from bot.games.registry import GAMES
from bot.screens.club.contact import contact_line
from bot.screens.club.controls import AskToDeleteData, DeleteData, ExportData, ShowPrivacy
from bot.screens.club.privacy import (
    confirm_panel,
    deleted_panel,
    export_panel,
    long_export_panel,
    privacy_panel,
)
from bot.storage import StorageFailure
from bot.tables.workers import slow_work
from bot.wording import Refusal, say
from cogs import gate, guards
from cogs.routing import Cog, Reply, follow, guarded, on_control

log = logging.getLogger(__name__)

# Not at once: a start is busy enough with resuming tables.
FIRST_SWEEP_SECONDS = 5 * 60
SWEEP_SECONDS = 12 * 60 * 60
# An export of up to this many rows takes about as long as a move, and needs no worker.
SHORT_EXPORT_ROWS = 200


class Privacy(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._exporting: set[int] = set()

    @app_commands.command(description=say("privacy.command"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def privacy(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), ShowPrivacy())

    @on_control(guards.anyone)
    async def show(self, reply: Reply, tap: ShowPrivacy) -> None:
        gated = [key for key, entry in GAMES.items() if entry.game.adults_only]
        hidden = [] if await gate.admits(self.bot, reply.interaction) else gated
        held = await self.bot.db.people.summary(reply.user_id, hidden)
        await reply.update(
            privacy_panel(
                held, contact_line(self.bot.settings.privacy_url, self.bot.settings.support_url)
            )
        )

    @on_control(guards.anyone)
    async def export(self, reply: Reply, tap: ExportData) -> None:
        people, user_id = self.bot.db.people, reply.user_id
        if user_id in self._exporting:
            raise Refusal("privacy.exporting")
        self._exporting.add(user_id)
        try:
            if (await people.summary(user_id)).all_rows <= SHORT_EXPORT_ROWS:
                shown = export_panel(user_id, await people.holdings(user_id))
            else:
                shown = await slow_work.run(long_export_panel, self.bot.settings.database, user_id)
        finally:
            self._exporting.remove(user_id)
        await reply.private(shown)

    @on_control(guards.anyone)
    async def ask(self, reply: Reply, tap: AskToDeleteData) -> None:
        await reply.update(confirm_panel())

    @on_control(guards.anyone)
    async def delete(self, reply: Reply, tap: DeleteData) -> None:
        # Tables first: leaving one can end its game, which writes a result.
        await self.bot.tables.forget(reply.user_id)
        # For cogs that hold something of theirs in memory.
        self.bot.dispatch("forget", reply.user_id)
        still_seated = await self.bot.db.people.delete(reply.user_id, reply.began)
        self.bot.tournaments.look()
        self.bot.db.preferences.forget(reply.user_id)
        await reply.update(deleted_panel(still_seated))

    async def cog_load(self) -> None:
        self.bot.clock.later(FIRST_SWEEP_SECONDS, self._sweep)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # If this fails, the next sweep notices.
        with suppress(StorageFailure):
            await self.bot.db.retention.removed(guild.id, self.bot.clock.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(StorageFailure):
            await self.bot.db.retention.rejoined(guild.id)

    async def _sweep(self) -> None:
        self.bot.clock.later(SWEEP_SECONDS, self._sweep)
        try:
            await self.bot.db.retention.sweep(self.bot.clock.now(), self._is_in)
            await self.bot.db.next_game.sweep(self.bot.clock.now())
            await self.bot.db.challenges.sweep(self.bot.clock.now())
            await self.bot.db.puzzles.sweep(day_at(self.bot.clock.now() - GRACE_SECONDS))
        except StorageFailure as failure:
            log.warning("Old data will be deleted at the next sweep: %s", failure)

    def _is_in(self, guild_id: int) -> bool | None:
        """None for another process's server, and while the list of servers may be incomplete."""
        if not (self.bot.settings.shards.own(guild_id) and self.bot.is_ready()):
            return None
        # A server in an outage stays in the cache, marked unavailable.
        return self.bot.get_guild(guild_id) is not None


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Privacy(bot))
