"""/moderate, for those with Manage Messages or Manage Server. Every control checks that again."""

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.games.registry import GAMES
from bot.panels.controls import AtTable, Control
from bot.panels.panel import MENU_LENGTH
from bot.screens.club.controls import ListToVoid, PickToVoid, ShowModeratorLog, VoidGame
from bot.screens.club.moderation import (
    LOG_LENGTH,
    confirm_panel,
    games_panel,
    log_panel,
    voided_panel,
)
from bot.storage.moderation import Act
from bot.tables.records import GameResult
from bot.wording import Refusal, say
from cogs import gate, guards
from cogs.routing import Cog, Reply, follow, guarded, on_control


async def moderators(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    await guards.with_bot(bot, reply, tap)
    if not reply.person.moderator:
        raise Refusal("moderate.not_allowed")


async def moderators_of_result(
    bot: Slapdeck, reply: Reply, tap: PickToVoid | VoidGame
) -> GameResult:
    await moderators(bot, reply, tap)
    return await guards.by_result(bot, reply, AtTable(tap.table_id))


class Moderate(Cog):
    # No default permissions: Discord can ask for both of two, but not for either.
    group = app_commands.Group(name="moderate", description=say("moderate.command.group"))

    @group.command(description=say("moderate.command.void"))
    @app_commands.describe(player=say("moderate.option.whose"))
    @guarded(moderators)
    async def void(
        self, interaction: discord.Interaction[Slapdeck], player: discord.User | None = None
    ) -> None:
        await follow(self.bot, Reply.of(interaction), ListToVoid(player.id if player else 0, 0))

    @on_control(moderators)
    async def list_games(self, reply: Reply, tap: ListToVoid) -> None:
        hidden, page = await self._hidden(reply), max(0, tap.page)
        games = [key for key in self.bot.games if key not in hidden]
        found = await self.bot.db.voids.recent(
            reply.guild_id, games, tap.user_id, page * MENU_LENGTH, MENU_LENGTH + 1
        )
        await reply.update(games_panel(found, tap.user_id, page, reply.began))

    @on_control(moderators_of_result)
    async def ask(self, reply: Reply, tap: PickToVoid, result: GameResult) -> None:
        if not (reversal := await self.bot.db.voids.preview(result)):
            raise Refusal("moderate.void.already")
        await reply.update(confirm_panel(result, reversal))

    @on_control(moderators_of_result)
    async def void_game(self, reply: Reply, tap: VoidGame, result: GameResult) -> None:
        playing = any(seat.user_id == reply.user_id for seat in result.seats)
        act = Act(reply.guild_id, reply.began, "void", reply.person, playing=playing)
        act = act._replace(game=result.game, table_id=result.table_id)
        if not (reversal := await self.bot.db.voids.void(result, act)):
            raise Refusal("moderate.void.already")
        await reply.update(voided_panel(result, reversal))

    @group.command(description=say("moderate.command.log"))
    @guarded(moderators)
    async def log(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), ShowModeratorLog(0))

    @on_control(moderators)
    async def show_log(self, reply: Reply, tap: ShowModeratorLog) -> None:
        hidden, page = await self._hidden(reply), max(0, tap.page)
        entries = await self.bot.db.moderation.log(
            reply.guild_id, hidden, page * LOG_LENGTH, LOG_LENGTH + 1
        )
        await reply.update(log_panel(entries, page))

    async def _hidden(self, reply: Reply) -> list[str]:
        if await gate.admits(self.bot, reply.interaction):
            return []
        return [key for key, entry in GAMES.items() if entry.game.adults_only]


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Moderate(bot))
