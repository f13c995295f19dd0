"""The lobby's buttons."""

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.engine.computers import LEVELS
from bot.panels.panel import Note, control
from bot.screens.table.lobby import house_panel
from bot.tables import lobby
from bot.wording import Refusal, say
from cogs.at_table import attend, hand_after, visit
from cogs.chosen_decks import renew_decks
from cogs.opening import ANNOUNCE_MINUTES
from cogs.routing import Cog, Reply, on_control


class Lobby(Cog):
    @on_control("join")
    async def join(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id, then=control("join", table_id))
        async with hand_after(display, reply):
            table, wins = display.runner.table, 0
            if table.follows and table.series_game > 1:
                wins = await self.bot.db.tables.series_wins(table.follows, reply.user_id)
            await display.runner.do(lobby.join, reply.person, wins)
            await attend(display, reply)

    @on_control("start")
    async def start(self, reply: Reply, table_id: str) -> None:
        display = await self._in_charge(reply, table_id)
        runner, random = display.runner, self.bot.tables.ports.random
        await renew_decks(self.bot, runner)
        if runner.table.player(reply.user_id) is None:
            await runner.do(lobby.start, reply.person, random)
            await reply.private(Note(say("lobby.started")))
            return
        async with hand_after(display, reply):
            await attend(display, reply)
            try:
                await runner.do(lobby.start, reply.person, random)
            except Refusal:
                # A second tap on Start just opens the hand.
                if not runner.table.started:
                    raise

    @on_control("computer")
    async def add_computer(self, reply: Reply, table_id: str) -> None:
        display = await self._in_charge(reply, table_id)
        await display.runner.do(lobby.add_computer, reply.person)
        if not await display.acknowledge(reply):
            await reply.private(Note(say("lobby.computer_added")))

    @on_control("house")
    async def house_rules(self, reply: Reply, table_id: str) -> None:
        display = await self._in_charge(reply, table_id)
        lobby.check_open(display.runner.table)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control("rule")
    async def set_rule(self, reply: Reply, table_id: str, rule: str) -> None:
        display = await self._in_charge(reply, table_id)
        await display.runner.do(lobby.set_rule, reply.person, rule, reply.values[0])
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control("level")
    async def set_level(self, reply: Reply, table_id: str) -> None:
        display = await self._in_charge(reply, table_id)
        level = next(level for level in LEVELS if level == reply.values[0])
        await display.runner.do(lobby.set_level, reply.person, level)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control("remove")
    async def remove(self, reply: Reply, table_id: str) -> None:
        display = await self._in_charge(reply, table_id)
        await display.runner.do(lobby.remove, reply.person, reply.values[0])
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control("partner")
    async def partner(self, reply: Reply, table_id: str) -> None:
        display = await self._in_charge(reply, table_id)
        await display.runner.do(lobby.seat_opposite_host, reply.person, reply.values[0])
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control("pingme")
    async def ping_me(self, reply: Reply, off: str = "") -> None:
        servers = self.bot.db.servers
        on = not off and reply.user_id not in await servers.subscribers(reply.guild_id)
        await servers.subscribe(reply.guild_id, reply.user_id, on)
        text = say("lobby.pings_on", minutes=ANNOUNCE_MINUTES) if on else say("lobby.pings_off")
        await reply.private(Note(text))

    async def _in_charge(self, reply: Reply, table_id: str) -> TableDisplay:
        display = await visit(self.bot, reply, table_id)
        runner = display.runner
        await runner.do(lobby.claim_hosting, reply.person, runner.host_seen_at, reply.began)
        lobby.check_in_charge(display.runner.table, reply.person)
        return display


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Lobby(bot))
