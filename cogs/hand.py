"""A player's hand: opening it, moving, the Log, hints, more time, votes and the Slap button."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.delivery.publish import ANYWHERE
from bot.panels.game_screens import Choose, Look, MakeMoves, TablePage, ToggleQuiet
from bot.panels.panel import Note
from bot.screens.club.playback import seat_names
from bot.screens.story import advice_text
from bot.screens.table.controls import (
    AskHint,
    MoreTime,
    Refresh,
    ShowFinalLog,
    ShowHand,
    Slap,
    VoteOut,
)
from bot.screens.table.log import log_panel
from bot.screens.table.parts import table_names
from bot.tables import actions, computer_turns, turns
from bot.tables.records import GameResult
from bot.tables.snapshot import load_events
from bot.wording import Refusal, say
from cogs import guards
from cogs.at_table import attend, hand_after, table_here
from cogs.routing import Cog, Reply, follow, guarded, on_control


class Hand(Cog):
    @app_commands.command(name="hand", description=say("help.command.hand"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def hand_command(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        await follow(self.bot, reply, ShowHand((await table_here(self.bot, reply)).table.id))

    @on_control(guards.by_table)
    async def show(self, reply: Reply, tap: ShowHand | Refresh, display: TableDisplay) -> None:
        async with hand_after(display, reply):
            await attend(display, reply)

    @on_control(guards.by_table)
    async def move(self, reply: Reply, tap: MakeMoves, display: TableDisplay) -> None:
        async with hand_after(display, reply):
            await attend(display, reply)
            await display.runner.do(turns.play, reply.person, tap.decision, tap.moves)

    @on_control(guards.by_table)
    async def look(self, reply: Reply, tap: Look, display: TableDisplay) -> None:
        async with hand_after(display, reply) as answer:
            player = await attend(display, reply)
            # The game's own sub-menus belong to one tap.decision.
            current = display.runner.table.seats[player].decision == tap.decision
            if current or isinstance(tap.focus, TablePage):
                answer.focus = tap.focus
            elif tap.focus.startswith(TablePage.LOG):
                answer.focus = " ".join(tap.focus.split(" ")[:2])

    @on_control(guards.by_replay)
    async def final_log(self, reply: Reply, tap: ShowFinalLog, result: GameResult) -> None:
        seated = [seat.user_id for seat in result.seats]
        if reply.user_id not in seated:
            raise Refusal("hand.no_log")
        package, names = self.bot.games[result.game], seat_names(result)
        try:
            replay = await self.bot.db.replays.get(reply.guild_id, tap.table_id)
            frames = replay.frames if replay else ()
            history = [e for f in frames for e in load_events(f.events, package.game, len(names))]
        except ValueError:
            raise Refusal("replay.unreadable") from None
        log = log_panel(
            f"-# {package.game.title}",
            package.screens,
            history,
            names,
            seated.index(reply.user_id),
            tap.page,
            lambda page: ShowFinalLog(tap.table_id, page, "turn"),
        )
        # The finished hand stays, with its Rematch.
        await (reply.update if tap.turning else reply.private)(log)

    @on_control(guards.anyone)
    async def choose(self, reply: Reply, tap: Choose) -> None:
        await follow(self.bot, reply, tap.meant())

    @on_control(guards.by_table)
    async def quiet(self, reply: Reply, tap: ToggleQuiet, display: TableDisplay) -> None:
        async with hand_after(display, reply):
            await attend(display, reply)
            await display.runner.do(actions.toggle_quiet, reply.person)

    @on_control(guards.by_table)
    async def hint(self, reply: Reply, tap: AskHint, display: TableDisplay) -> None:
        runner = display.runner
        async with hand_after(display, reply) as answer:
            player = await attend(display, reply)
            if actions.hint_costs(runner.table, player) and not tap.sure:
                answer.focus = TablePage.HINT_WARNING
                return
            await runner.do(actions.take_hint, reply.person)
            asked = runner.table
            advice = await computer_turns.hint(runner.ports, runner.view, player)
            if runner.table.seats[player].decision == asked.seats[player].decision:
                view = runner.game.view(asked.state, player)
                answer.notice = advice_text(display.screens, advice, view, table_names(asked))

    @on_control(guards.by_table)
    async def more_time(self, reply: Reply, tap: MoreTime, display: TableDisplay) -> None:
        async with hand_after(display, reply) as answer:
            await attend(display, reply)
            await display.runner.do(actions.ask_for_time, reply.person)
            answer.notice = say("table.more_time_given")

    @on_control(guards.by_table)
    async def vote(self, reply: Reply, tap: VoteOut, display: TableDisplay) -> None:
        async with hand_after(display, reply) as answer:
            await attend(display, reply)
            await display.runner.do(actions.vote_out, reply.person, tap.player)
            answer.notice = say("table.voted")

    @on_control(guards.by_table)
    async def slap(self, reply: Reply, tap: Slap, display: TableDisplay) -> None:
        runner = display.runner
        if display.slap_pressed(reply) or await display.slapped_late(
            reply.tapped_id, reply.user_id, reply.began
        ):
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
