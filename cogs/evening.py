"""Sums up the evening when a run of rematches ends."""

from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.client import Slapdeck
from bot.club.evening import this_evening
from bot.delivery.display import TableDisplay
from bot.screens.club.evening import evening_panel
from bot.storage import StorageFailure
from bot.tables.ports import Timer
from bot.tables.records import Search
from cogs.routing import Cog

# With no rematch by then, the run is over.
LINGER_SECONDS = 5 * 60


class Evening(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._lingering: dict[str, Timer] = {}

    @commands.Cog.listener()
    async def on_table_closed(self, display: TableDisplay) -> None:
        table = display.runner.table
        if table.follows is None:
            return
        if earlier := self._lingering.pop(table.follows, None):
            earlier.cancel()
        if table.ending == "finished":
            job = partial(self._unless_followed, display)
            self._lingering[table.id] = self.bot.clock.later(LINGER_SECONDS, job)
        elif table.ending in ("ended", "expired", "deserted"):
            await self._sum_up(display, table.follows)

    async def _unless_followed(self, display: TableDisplay) -> None:
        table_id = display.runner.table.id
        self._lingering.pop(table_id, None)
        scope = display.runner.table.place.guild_id
        if not await self.bot.tables.peek(Search(scope, follows=table_id)):
            await self._sum_up(display, table_id)

    async def _sum_up(self, display: TableDisplay, last: str) -> None:
        scope = display.runner.table.place.guild_id
        with suppress(StorageFailure):
            games = this_evening(await self.bot.db.tables.series_so_far(scope, last))
            if len(games) > 1:
                await display.announce(evening_panel(display.runner.game.title, games), last)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Evening(bot))
