"""Sums up the evening when a run of rematches ends."""

from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.client import Slapdeck
from bot.club.evening import this_evening
from bot.delivery.display import TableDisplay
from bot.delivery.errors import Undelivered
from bot.delivery.throttle import Urgency
from bot.screens.club.evening import evening_panel
from bot.tables.records import Ended, Search
from bot.wording import speaking
from cogs.routing import Cog

# With no rematch by then, the run is over.
LINGER_SECONDS = 5 * 60
# After a longer outage, everyone has gone to bed.
STALE_SECONDS = 60 * 60


class Evening(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        # In a private place only a closed table's display still has a token to post with.
        self._displays: dict[str, TableDisplay] = {}
        bot.tables.endings.listen("rematch", self._ended)

    @commands.Cog.listener()
    async def on_table_closed(self, display: TableDisplay) -> None:
        table = display.runner.table
        if table.follows and table.place.private:
            self._displays[table.id] = display
            self.bot.clock.later(2 * LINGER_SECONDS, partial(self._let_go, table.id))

    async def _let_go(self, table_id: str) -> None:
        self._displays.pop(table_id, None)

    async def _ended(self, ended: Ended) -> float | None:
        bot, scope, finished = self.bot, ended.place.guild_id, ended.ending == "finished"
        last, now = ended.table_id if finished else ended.reference, bot.clock.now()
        if finished and now < ended.at + LINGER_SECONDS:
            return ended.at + LINGER_SECONDS
        games = this_evening(await bot.db.tables.series_so_far(scope, last))
        if len(games) < 2 or now > ended.at + STALE_SECONDS or ended.game not in bot.games:
            return None
        if finished:
            newest = await bot.db.tables.latest_of_series(scope, last)
            over = newest is not None and newest.table_id == last
            over = over and not await bot.tables.peek(Search(scope, follows=last))
        else:
            # Otherwise the last game's own ending sums it up.
            over = ended.opened_at < games[0].result.finished_at + LINGER_SECONDS <= ended.at
        if not over:
            return None
        game = bot.games[ended.game].game
        with speaking(ended.language):
            summary = evening_panel(game.title, games)
        if display := self._displays.get(ended.table_id):
            await display.announce(summary, last)
        elif not ended.place.private and (
            not game.adults_only or bot.presenter.age_restricted(ended.place)
        ):
            with suppress(Undelivered):
                await bot.api.send(ended.place.channel_id, summary, f"news{last}", Urgency.POST)
        return None


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Evening(bot))
