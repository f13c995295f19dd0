"""/moderate, for those with Manage Messages or Manage Server. Every control checks that again."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.reply import person_of
from bot.games.registry import GAMES
from bot.panels.controls import AtTable, Control
from bot.panels.panel import MENU_LENGTH, Note
from bot.panels.text import lines, plain
from bot.screens.club.controls import ListToVoid, PickToVoid, ShowModeratorLog, VoidGame
from bot.screens.club.moderation import (
    LOG_LENGTH,
    confirm_panel,
    games_panel,
    log_panel,
    term,
    voided_panel,
)
from bot.storage.moderation import Act
from bot.storage.retention import DAY
from bot.tables.moderation import eject
from bot.tables.records import GameResult, Search
from bot.tables.runner import TableRunner
from bot.tables.table import Person
from bot.wording import Refusal, listed, say, speaking
from cogs import gate, guards
from cogs.routing import Cog, Reply, follow, guarded, on_control

BAN_SECONDS = {"hour": DAY // 24, "day": DAY, "week": 7 * DAY, "month": 30 * DAY, "good": None}
_DURATIONS = [app_commands.Choice(name=say(f"moderate.duration.{k}"), value=k) for k in BAN_SECONDS]
_CHANNELS_NAMED = 5


def _person(user: discord.User) -> Person:
    if user.bot:
        raise Refusal("moderate.no_bots")
    return person_of(user)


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

    @group.command(description=say("moderate.command.remove"))
    @app_commands.describe(player=say("moderate.option.player"))
    @guarded(moderators)
    async def remove(
        self, interaction: discord.Interaction[Slapdeck], player: discord.User
    ) -> None:
        # No age gate, as with /end: this shows nothing of the game.
        reply, person = Reply.of(interaction), _person(player)
        tables, name = await self._tables_of(reply, person), plain(person.name)
        tables = [r for r in tables if r.table.place.reached_from(reply.place)] or tables
        if len(tables) > 1:
            channels = listed(f"<#{r.table.place.channel_id}>" for r in tables[:_CHANNELS_NAMED])
            raise Refusal("moderate.remove.which", player=name, channels=channels)
        if not (tables and await self._take_out(reply, person, tables[0])):
            raise Refusal("moderate.remove.not_playing", player=name)
        channel = tables[0].table.place.channel_id
        await reply.private(Note(say("moderate.remove.done", player=name, channel=channel)))

    @group.command(description=say("moderate.command.ban"))
    @app_commands.describe(
        player=say("moderate.option.player"), duration=say("moderate.option.duration")
    )
    @app_commands.choices(duration=_DURATIONS)
    @guarded(moderators)
    async def ban(
        self,
        interaction: discord.Interaction[Slapdeck],
        player: discord.User,
        duration: str = "good",
    ) -> None:
        reply, person, seconds = Reply.of(interaction), _person(player), BAN_SECONDS[duration]
        until = reply.began + seconds if seconds else None
        act = Act(reply.guild_id, reply.began, "ban", reply.person, person, until=until)
        await self.bot.db.moderation.ban(act)
        await self.bot.tournaments.wake(guild_id=reply.guild_id)
        left = sum(
            [await self._take_out(reply, person, r) for r in await self._tables_of(reply, person)]
        )
        done = say("moderate.ban.done", player=plain(person.name), term=term(until))
        await reply.private(
            Note(lines(done, say("moderate.ban.left", count=left) if left else None))
        )

    @group.command(description=say("moderate.command.unban"))
    @app_commands.describe(player=say("moderate.option.player"))
    @guarded(moderators)
    async def unban(self, interaction: discord.Interaction[Slapdeck], player: discord.User) -> None:
        reply, person = Reply.of(interaction), _person(player)
        act = Act(reply.guild_id, reply.began, "unban", reply.person, person)
        if not await self.bot.db.moderation.unban(act):
            raise Refusal("moderate.ban.none", player=plain(person.name))
        await reply.private(Note(say("moderate.ban.lifted", player=plain(person.name))))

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
        self.bot.tournaments.look()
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

    async def _tables_of(self, reply: Reply, person: Person) -> list[TableRunner]:
        return await self.bot.tables.load_all(Search(reply.guild_id, player=person.id))

    async def _take_out(self, reply: Reply, person: Person, runner: TableRunner) -> bool:
        """False if they had just gone, or the table had."""
        table, display, ejected = runner.table, self.bot.presenter.display(runner), False
        with suppress(Refusal):
            ejected = await runner.do(eject, person.id)
        if not ejected:
            return False
        playing = any(seat.user_id == reply.user_id for seat in table.seats)
        act = Act(reply.guild_id, reply.began, "remove", reply.person, person, table.game, table.id)
        moderator, player = plain(reply.person.name), plain(person.name)
        with speaking(table.options.language):
            told = Note(say("moderate.remove.told", moderator=moderator, player=player))
        try:
            await self.bot.db.moderation.note(act._replace(playing=playing))
        finally:
            await display.announce(told, f"{table.id[:10]}{person.id % 10**10}")
        return True

    async def _hidden(self, reply: Reply) -> list[str]:
        if await gate.admits(self.bot, reply.interaction):
            return []
        return [key for key, entry in GAMES.items() if entry.game.adults_only]


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Moderate(bot))
