"""/play, /leave and /end: how a table begins and ends."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.delivery.publish import ANYWHERE
from bot.engine.computers import Level
from bot.games.registry import GAMES
from bot.panels.panel import Button, Note
from bot.screens.table.controls import End, Leave, PlayHere, PlayNow, Refresh
from bot.tables import actions
from bot.tables.records import PaceName
from bot.wording import Refusal, say
from cogs import guards
from cogs.at_table import table_here
from cogs.opening import open_table
from cogs.rematch import Rematch
from cogs.routing import Cog, Prompt, Reply, follow, guarded, on_control

OPEN_GAMES = [
    app_commands.Choice(name=entry.game.title, value=key)
    for key, entry in GAMES.items()
    if not entry.game.adults_only
]


def chosen_game(bot: Slapdeck, game: str | None) -> str:
    """The game asked for, or else the first that is open to everyone."""
    offered = [choice.value for choice in OPEN_GAMES if choice.value in bot.games]
    if not offered or game not in (None, *offered):
        raise Refusal("refusal.game_off")
    return game or offered[0]


class Play(Cog):
    @app_commands.command(description=say("help.command.play"), extras=ANYWHERE)
    @app_commands.describe(
        game=say("help.option.game"),
        computers=say("help.option.computers"),
        level=say("help.option.level"),
        thread=say("help.option.thread"),
        pace=say("pace.option"),
    )
    @app_commands.choices(game=OPEN_GAMES)
    @guarded(guards.anyone)
    async def play(
        self,
        interaction: discord.Interaction[Slapdeck],
        game: str | None = None,
        computers: app_commands.Range[int, 0, 9] = 0,
        level: Level = "normal",
        thread: bool | None = None,
        pace: PaceName = "live",
    ) -> None:
        reply = Reply.of(interaction)
        key = chosen_game(self.bot, game) if game else await self._usual_game(reply)
        await open_table(
            self.bot, reply, key, computers=computers, level=level, thread=thread, pace=pace
        )

    @on_control(guards.anyone)
    async def play_now(self, reply: Reply, tap: PlayNow) -> None:
        await open_table(self.bot, reply, await self._usual_game(reply))

    async def _usual_game(self, reply: Reply) -> str:
        blocked = (await self.bot.db.servers.settings(reply.guild_id)).blocked_games
        allowed = (c.value for c in OPEN_GAMES if c.value in self.bot.games.keys() - blocked)
        return chosen_game(self.bot, next(allowed, None))

    @on_control(guards.by_game)
    async def play_here(self, reply: Reply, tap: PlayHere) -> None:
        await reply.update(Note(say("lobby.opening")))
        await open_table(
            self.bot,
            reply,
            tap.game,
            dict(tap.rules),
            tap.computers,
            tap.level,
            False,
            tap.best_of or None,
            tap.pace or "live",
        )

    @app_commands.command(name="leave", description=say("help.command.leave"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def leave_command(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        await follow(self.bot, reply, Leave((await table_here(self.bot, reply)).table.id))

    @on_control(guards.by_table)
    async def leave(self, reply: Reply, tap: Leave, display: TableDisplay) -> None:
        try:
            await display.runner.do(actions.leave, reply.person, bool(tap.sure))
        except actions.Costly:
            raise _are_you_sure(tap) from None
        await reply.update(Note(say("lobby.left")))

    @app_commands.command(name="end", description=say("help.command.end"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def end_command(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        await follow(self.bot, reply, End((await table_here(self.bot, reply)).table.id))

    @on_control(guards.anyone)
    async def end(self, reply: Reply, tap: End) -> None:
        # No age gate: this shows nothing of the game, and a moderator must always be able to.
        runner = await self.bot.tables.find(tap.table_id)
        try:
            await runner.do(actions.end, reply.person, bool(tap.sure))
        except actions.Costly:
            raise _are_you_sure(tap) from None
        await reply.update(Note(say("table.ended")))


def _are_you_sure(tap: Leave | End) -> Prompt:
    return Prompt(
        f"table.confirm.{tap.action}.warning",
        Button(say(f"table.confirm.{tap.action}.anyway"), replace(tap, sure="sure"), "danger"),
        Button(say("table.stay"), Refresh(tap.table_id)),
    )


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Play(bot))
    await bot.add_cog(Rematch(bot))
