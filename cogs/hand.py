"""A player's hand: opening it, moving, hints, more time, votes and the Slap button."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.engine import Move
from bot.panels.panel import Note
from bot.screens.story import advice_text
from bot.screens.table.hand import HINT_WARNING
from bot.screens.table.parts import table_names
from bot.tables import actions, computer_turns, turns
from bot.wording import Refusal, say
from cogs.at_table import attend, hand_after, table_here, visit
from cogs.routing import Cog, Reply, on_control


class Hand(Cog):
    @app_commands.command(name="hand", description=say("help.command.hand"))
    async def hand_command(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        await self.show(reply, table_here(self.bot, reply).table.id)

    @on_control("hand")
    async def show(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id)
        async with hand_after(display, reply):
            await attend(display, reply)

    @on_control("refresh")
    async def refresh(self, reply: Reply, table_id: str) -> None:
        await self.show(reply, table_id)

    @on_control("move")
    async def move(self, reply: Reply, table_id: str, decision: str, moves: str) -> None:
        display = await visit(self.bot, reply, table_id)
        async with hand_after(display, reply):
            await attend(display, reply)
            parsed = [Move.parse(move) for move in moves.split(";")]
            await display.runner.do(turns.play, reply.person, int(decision), parsed)

    @on_control("look")
    async def look(self, reply: Reply, table_id: str, decision: str, focus: str) -> None:
        display = await visit(self.bot, reply, table_id)
        async with hand_after(display, reply) as showing:
            player = await attend(display, reply)
            # The game's own sub-menus belong to one decision.
            if focus.startswith("!") or display.runner.table.seats[player].decision == int(
                decision
            ):
                showing.focus = focus

    @on_control("choose")
    async def choose(self, reply: Reply, table_id: str, decision: str, _menu: str) -> None:
        picked = ";".join(reply.values)
        if not picked or picked.startswith("?"):
            await self.look(reply, table_id, decision, picked[1:])
        else:
            await self.move(reply, table_id, decision, picked)

    @on_control("quiet")
    async def quiet(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id)
        async with hand_after(display, reply):
            await attend(display, reply)
            await display.runner.do(actions.toggle_quiet, reply.person)

    @on_control("hint")
    async def hint(self, reply: Reply, table_id: str, sure: str = "") -> None:
        display = await visit(self.bot, reply, table_id)
        runner = display.runner
        async with hand_after(display, reply) as showing:
            player = await attend(display, reply)
            if runner.table.unrated is None and not sure:
                showing.focus = HINT_WARNING
                return
            await runner.do(actions.take_hint, reply.person)
            asked = runner.table
            advice = await computer_turns.hint(runner.ports, runner.view, player)
            if runner.table.seats[player].decision == asked.seats[player].decision:
                view = runner.game.view(asked.state, player)
                showing.notice = advice_text(display.screens, advice, view, table_names(asked))

    @on_control("time")
    async def more_time(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id)
        async with hand_after(display, reply) as showing:
            await attend(display, reply)
            await display.runner.do(actions.ask_for_time, reply.person)
            showing.notice = say("table.more_time_given")

    @on_control("vote")
    async def vote(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id)
        async with hand_after(display, reply) as showing:
            await attend(display, reply)
            await display.runner.do(actions.vote_out, reply.person, int(reply.values[0]))
            showing.notice = say("table.voted")

    @on_control("slap")
    async def slap(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id)
        runner = display.runner
        if display.slap_pressed(reply):
            answer = "table.slapped"
        elif display.is_table(reply.tapped_id) and await runner.false_slap(
            reply.user_id, reply.began
        ):
            answer = "table.false_slap"
        else:
            await attend(display, reply)
            raise Refusal("refusal.no_race")
        # The table tells the result; a private message for each slap would bury the hand.
        if not await reply.acknowledge():
            await reply.private(Note(say(answer)))
        with suppress(Refusal):
            await attend(display, reply)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Hand(bot))
