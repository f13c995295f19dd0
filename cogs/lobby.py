"""The lobby's buttons."""

from contextlib import suppress

from bot.client import Slapdeck
from bot.club.lessons import has_lesson
from bot.delivery.display import TableDisplay
from bot.panels.panel import Note
from bot.screens.table.controls import (
    AddComputer,
    HouseRules,
    Join,
    PingMe,
    RemoveSeat,
    SetLevel,
    SetPartner,
    SetRule,
    Start,
)
from bot.screens.table.lobby import house_panel
from bot.storage import StorageFailure
from bot.tables import limits, lobby
from bot.tables.chosen_decks import renew_decks
from bot.wording import Refusal, say
from cogs import guards
from cogs.at_table import attend, hand_after
from cogs.opening import ANNOUNCE_MINUTES
from cogs.routing import Cog, Reply, on_control


class Lobby(Cog):
    @on_control(guards.by_table)
    async def join(self, reply: Reply, tap: Join, display: TableDisplay) -> None:
        await guards.not_banned(self.bot, reply)
        async with hand_after(display, reply) as answer:
            table, wins = display.runner.table, 0
            if table.player(reply.user_id) is None:
                await limits.check_seat(self.bot.tables.ports, reply.user_id)
            if table.follows and table.series_game > 1:
                wins = await self.bot.db.tables.series_wins(table.follows, reply.user_id)
            await display.runner.do(lobby.join, reply.person, wins)
            await attend(display, reply)
            if has_lesson(table.game) and not table.started:
                with suppress(StorageFailure):
                    answer.offers_lesson = await self.bot.db.lesson_offers.claim(reply.user_id)

    @on_control(guards.in_charge)
    async def start(self, reply: Reply, tap: Start, display: TableDisplay) -> None:
        runner, random = display.runner, self.bot.tables.ports.random
        await renew_decks(self.bot.db.decks.get, runner)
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

    @on_control(guards.in_charge)
    async def add_computer(self, reply: Reply, tap: AddComputer, display: TableDisplay) -> None:
        await display.runner.do(lobby.add_computer, reply.person)
        if not await display.acknowledge(reply):
            await reply.private(Note(say("lobby.computer_added")))

    @on_control(guards.in_charge)
    async def house_rules(self, reply: Reply, tap: HouseRules, display: TableDisplay) -> None:
        lobby.check_open(display.runner.table)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control(guards.in_charge)
    async def set_rule(self, reply: Reply, tap: SetRule, display: TableDisplay) -> None:
        await display.runner.do(lobby.set_rule, reply.person, tap.rule, tap.value)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control(guards.in_charge)
    async def set_level(self, reply: Reply, tap: SetLevel, display: TableDisplay) -> None:
        await display.runner.do(lobby.set_level, reply.person, tap.level)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control(guards.in_charge)
    async def remove(self, reply: Reply, tap: RemoveSeat, display: TableDisplay) -> None:
        await display.runner.do(lobby.remove, reply.person, tap.seat)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control(guards.in_charge)
    async def partner(self, reply: Reply, tap: SetPartner, display: TableDisplay) -> None:
        await display.runner.do(lobby.seat_opposite_host, reply.person, tap.seat)
        await display.set_up(reply, house_panel(display.runner.view))

    @on_control(guards.anyone)
    async def ping_me(self, reply: Reply, tap: PingMe) -> None:
        servers = self.bot.db.servers
        on = not tap.off and reply.user_id not in await servers.subscribers(reply.guild_id)
        await servers.subscribe(reply.guild_id, reply.user_id, on)
        text = say("lobby.pings_on", minutes=ANNOUNCE_MINUTES) if on else say("lobby.pings_off")
        await reply.private(Note(text))


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Lobby(bot))
