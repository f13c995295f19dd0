"""Browsing finished seasons, and closing and announcing each as it ends."""

import hashlib
import logging
from datetime import UTC, datetime

import discord

from bot.client import Slapdeck
from bot.club.periods import bounds, period
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.languages import server_language
from bot.delivery.throttle import Urgency
from bot.panels.panel import Note
from bot.screens.club.controls import PickSeason, ShowSeason
from bot.screens.club.season import announcement, month_number, no_seasons_panel, season_panel
from bot.storage import StorageFailure
from bot.storage.champions import Season
from bot.storage.retention import DAY
from bot.storage.stats import Board
from bot.tables.place import Place
from bot.wording import speaking
from cogs import guards
from cogs.routing import Cog, Reply, on_control

log = logging.getLogger(__name__)

# After a start, and after midnight, when the month's last results are still being written.
GRACE_SECONDS = 60
# Also how long a process has an announcement to itself.
RETRY_SECONDS = 10 * 60
# A timer stands still while the machine sleeps, so none runs longer.
LONGEST_WAIT_SECONDS = 6 * 60 * 60
# How long the bot may be unable to post before a champion goes unannounced.
PATIENCE_DAYS = 7


class Seasons(Cog):
    @on_control(guards.by_game)
    async def show(self, reply: Reply, tap: ShowSeason | PickSeason) -> None:
        db, game = self.bot.db, self.bot.games[tap.game].game
        periods = await db.seasons.finished(reply.guild_id, tap.game)
        if not periods:
            await reply.update(no_seasons_panel(game))
            return
        shown = next((each for each in periods if month_number(each) == tap.month), periods[0])
        season = Season(reply.guild_id, tap.game, shown)
        page = tap.page if isinstance(tap, ShowSeason) else 0
        board = await db.stats.leaderboard(Board(*season), page, reply.user_id)
        champions = await db.seasons.champions(season)
        await reply.update(season_panel(game, shown, periods, board, champions))

    async def cog_load(self) -> None:
        self.bot.clock.later(GRACE_SECONDS, self._keep_up)

    async def _keep_up(self) -> None:
        clock, wait = self.bot.clock, float(RETRY_SECONDS)
        now = clock.now() - GRACE_SECONDS
        try:
            if self.bot.is_ready() and await self.close_ended(now):
                next_end = bounds(period("month", now))[1] + GRACE_SECONDS
                wait = min(max(1, next_end - clock.now()), LONGEST_WAIT_SECONDS)
        except StorageFailure as failure:
            log.warning("Seasons will be closed later: %s", failure)
        finally:
            clock.later(wait, self._keep_up)

    async def close_ended(self, now: float) -> bool:
        """Whether that left nothing to try again."""
        seasons, shards = self.bot.db.seasons, self.bot.settings.shards
        for season in await seasons.ended(now, shards):
            try:
                await seasons.close(season)
                await self._announce(season)
            except (Undelivered, StorageFailure, ValueError) as failure:
                log.warning("A season of server %d must wait: %s", season.guild_id, failure)
        return not await seasons.ended(now, shards)

    async def _announce(self, season: Season) -> None:
        bot, now = self.bot, self.bot.clock.now()
        tried_at = await bot.db.seasons.claim(season, now, RETRY_SECONDS)
        if tried_at is None:
            return
        server = await bot.db.servers.settings(season.guild_id)
        channel, guild = server.season_channel, bot.get_guild(season.guild_id)
        champions = await bot.db.seasons.champions(season)
        if channel and champions and self._may_show(season, channel):
            with speaking(server_language(server, guild) or server.season_language):
                note = announcement(bot.games[season.game].game, season.period, champions)
            nonce = hashlib.sha256(repr(season).encode()).hexdigest()[:25]
            try:
                if not (tried_at and await self._was_posted(channel, note, tried_at)):
                    await bot.api.send(channel, note, nonce, Urgency.POST)
            except Undelivered as failure:
                late = now > bounds(season.period)[1] + PATIENCE_DAYS * DAY
                if not late or failure.problem is Problem.UNAVAILABLE:
                    raise
        await bot.db.seasons.announced(season)

    def _may_show(self, season: Season, channel: int) -> bool:
        entry = self.bot.games.get(season.game)
        restricted = self.bot.presenter.age_restricted(Place(season.guild_id, channel))
        return entry is not None and (restricted is True or not entry.game.adults_only)

    async def _was_posted(self, channel_id: int, note: Note, tried_at: float) -> bool:
        """A process may have died just after posting, and Discord soon forgets a nonce."""
        after = datetime.fromtimestamp(tried_at - RETRY_SECONDS, UTC)
        channel, wanted = self.bot.get_partial_messageable(channel_id), str(note.buttons[0].control)

        async def look() -> bool:
            async for message in channel.history(after=after, limit=500):
                if message.author == self.bot.user and any(
                    getattr(button, "custom_id", None) == wanted
                    for row in message.components
                    if isinstance(row, discord.ActionRow)
                    for button in row.children
                ):
                    return True
            return False

        try:
            return bool(await self.bot.api.attempt(look))
        except Undelivered as failure:
            if failure.problem is Problem.NO_ACCESS:
                return False
            raise


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Seasons(bot))
