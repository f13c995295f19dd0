"""The lobby's buttons."""

from bot.client import Slapdeck
from bot.players import LEVELS
from bot.tables import lobby
from bot.ui.delivery.stage import Stage
from bot.ui.panel import Note, control
from bot.ui.table.lobby import house_panel
from bot.wording import Refusal, say
from cogs.chosen_decks import renew_decks
from cogs.opening import ANNOUNCE_MINUTES
from cogs.routing import Cog, Reply, on_control
from cogs.visiting import attend, hand_after, visit


class Lobby(Cog):
    @on_control("join")
    async def join(self, reply: Reply, table_id: str) -> None:
        stage = await visit(self.bot, reply, table_id, then=control("join", table_id))
        async with hand_after(stage, reply):
            table, wins = stage.live.table, 0
            if table.follows and table.series_game > 1:
                wins = await self.bot.db.tables.series_wins(table.follows, reply.user_id)
            await stage.live.do(lobby.join, reply.person, wins)
            await attend(stage, reply)

    @on_control("start")
    async def start(self, reply: Reply, table_id: str) -> None:
        stage = await self._in_charge(reply, table_id)
        live, random = stage.live, self.bot.tables.ports.random
        await renew_decks(self.bot, live)
        if live.table.player(reply.user_id) is None:
            await live.do(lobby.start, reply.person, random)
            await reply.private(Note(say("lobby.started")))
            return
        async with hand_after(stage, reply):
            await attend(stage, reply)
            try:
                await live.do(lobby.start, reply.person, random)
            except Refusal:
                # A second tap on Start just opens the hand.
                if not live.table.started:
                    raise

    @on_control("computer")
    async def add_computer(self, reply: Reply, table_id: str) -> None:
        stage = await self._in_charge(reply, table_id)
        await stage.live.do(lobby.add_computer, reply.person)
        if await reply.acknowledge():
            stage.table.adopt(reply)
        else:
            await reply.private(Note(say("lobby.computer_added")))

    @on_control("house")
    async def house_rules(self, reply: Reply, table_id: str) -> None:
        stage = await self._in_charge(reply, table_id)
        lobby.check_open(stage.live.table)
        await stage.set_up(reply, house_panel(stage.live))

    @on_control("rule")
    async def set_rule(self, reply: Reply, table_id: str, rule: str) -> None:
        stage = await self._in_charge(reply, table_id)
        await stage.live.do(lobby.set_rule, reply.person, rule, reply.values[0])
        await stage.set_up(reply, house_panel(stage.live))

    @on_control("level")
    async def set_level(self, reply: Reply, table_id: str) -> None:
        stage = await self._in_charge(reply, table_id)
        level = next(level for level in LEVELS if level == reply.values[0])
        await stage.live.do(lobby.set_level, reply.person, level)
        await stage.set_up(reply, house_panel(stage.live))

    @on_control("remove")
    async def remove(self, reply: Reply, table_id: str) -> None:
        stage = await self._in_charge(reply, table_id)
        await stage.live.do(lobby.remove, reply.person, reply.values[0])
        await stage.set_up(reply, house_panel(stage.live))

    @on_control("partner")
    async def partner(self, reply: Reply, table_id: str) -> None:
        stage = await self._in_charge(reply, table_id)
        await stage.live.do(lobby.seat_opposite_host, reply.person, reply.values[0])
        await stage.set_up(reply, house_panel(stage.live))

    @on_control("pingme")
    async def ping_me(self, reply: Reply, off: str = "") -> None:
        servers = self.bot.db.servers
        on = not off and reply.user_id not in await servers.subscribers(reply.guild_id)
        await servers.subscribe(reply.guild_id, reply.user_id, on)
        text = say("lobby.pings_on", minutes=ANNOUNCE_MINUTES) if on else say("lobby.pings_off")
        await reply.private(Note(text))

    async def _in_charge(self, reply: Reply, table_id: str) -> Stage:
        stage = await visit(self.bot, reply, table_id)
        await stage.live.claim_hosting(reply.person)
        lobby.check_in_charge(stage.live.table, reply.person)
        return stage


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Lobby(bot))
