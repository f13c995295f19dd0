"""Next game: a latecomer asks for a seat, and the rematch has it for them."""

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.panels.panel import Button, Note
from bot.screens.table.controls import Join, NextGame
from bot.tables import lobby
from bot.wording import say
from cogs import guards
from cogs.routing import Cog, Reply, follow, on_control


class NextGames(Cog):
    @on_control(guards.by_table)
    async def ask(self, reply: Reply, tap: NextGame, display: TableDisplay) -> None:
        runner, store = display.runner, self.bot.db.next_game
        if not runner.table.started:
            await follow(self.bot, reply, Join(tap.table_id))
        elif tap.off:
            await store.remove(tap.table_id, reply.user_id)
            await reply.update(Note(say("series.seat_given_up")))
        else:
            await guards.not_banned(self.bot, reply)
            waiting = await store.waiting(tap.table_id)
            lobby.check_room_next_game(runner.table, runner.game, waiting, reply.person)
            scope = runner.table.place.guild_id
            await store.add(scope, tap.table_id, reply.person, reply.began)
            never_mind = Button(say("series.never_mind"), NextGame(tap.table_id, "off"))
            await reply.update(Note(say("series.seat_kept"), (never_mind,)))


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(NextGames(bot))
