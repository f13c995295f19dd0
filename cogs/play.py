"""/play, /leave and /end: how a table begins and ends."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.delivery.publish import ANYWHERE
from bot.engine.computers import Level
from bot.games.registry import GAMES
from bot.panels.panel import Button, Note
from bot.screens.table.controls import End, Leave, PlayHere, PlayNow, Refresh
from bot.storage import StorageFailure
from bot.storage.moderation import Act
from bot.tables import actions
from bot.tables.records import PaceName
from bot.tables.table import Table
from bot.wording import Refusal, say
from cogs import guards
from cogs.at_table import table_here
from cogs.opening import open_table
from cogs.rematch import Rematch
from cogs.routing import Cog, Prompt, Reply, follow, guarded, on_control

BestOf = Literal[3, 5, 7]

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


async def game_for(bot: Slapdeck, reply: Reply, game: str | None = None) -> str:
    """The game asked for, or else the first that this server allows."""
    if game is None:
        blocked = (await bot.db.servers.settings(reply.guild_id)).blocked_games
        game = next((c.value for c in OPEN_GAMES if c.value in bot.games.keys() - blocked), None)
    return chosen_game(bot, game)


class Play(Cog):
    @app_commands.command(description=say("help.command.play"), extras=ANYWHERE)
    @app_commands.describe(
        game=say("help.option.game"),
        computers=say("help.option.computers"),
        level=say("help.option.level"),
        thread=say("help.option.thread"),
        pace=say("pace.option"),
        best_of=say("help.option.best_of"),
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
        best_of: BestOf | None = None,
    ) -> None:
        reply = Reply.of(interaction)
        key = await game_for(self.bot, reply, game)
        await open_table(self.bot, reply, key, None, computers, level, thread, best_of, pace)

    @on_control(guards.anyone)
    async def play_now(self, reply: Reply, tap: PlayNow) -> None:
        await open_table(self.bot, reply, await game_for(self.bot, reply))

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
        table = runner.table
        if table.started and reply.person.moderator and table.host != reply.user_id:
            await self._log(reply, table)
        await reply.update(Note(say("table.ended")))

    async def _log(self, reply: Reply, table: Table) -> None:
        if not table.place.private:
            playing = any(seat.user_id == reply.user_id for seat in table.seats)
            act = Act(reply.guild_id, reply.began, "end", reply.person, game=table.game)
            # The game has ended, whether or not that can be written down.
            with suppress(StorageFailure):
                await self.bot.db.moderation.note(act._replace(playing=playing))


def _are_you_sure(tap: Leave | End) -> Prompt:
    return Prompt(
        f"table.confirm.{tap.action}.warning",
        Button(say(f"table.confirm.{tap.action}.anyway"), replace(tap, sure="sure"), "danger"),
        Button(say("table.stay"), Refresh(tap.table_id)),
    )


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Play(bot))
    await bot.add_cog(Rematch(bot))
