"""/settings, for those with Manage Server. Every control checks that again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.server_rules import allowed_channels, can_post
from bot.engine import AnyGame
from bot.panels.panel import MENU_LENGTH
from bot.screens.club.controls import (
    ListOffBoard,
    ListOnBoard,
    PutOnBoard,
    SeasonSettings,
    ServerRules,
    SetChannels,
    SetGames,
    SetLanguage,
    SetPings,
    SetSeasonChannel,
    SetServerRule,
    SetThreads,
    SetTimer,
    ShowSettings,
    TakeOffBoard,
)
from bot.screens.club.language import picked_language
from bot.screens.club.settings import (
    HOSTS_TIMER,
    TURN_SECONDS,
    board_panel,
    players_panel,
    rules_panel,
    seasons_panel,
    settings_panel,
)
from bot.storage import ServerSettings
from bot.storage.moderation import Act, Action
from bot.tables.table import Person
from bot.wording import ENGLISH, Refusal, say
from cogs import guards
from cogs.play import chosen_game
from cogs.routing import Cog, Reply, follow, guarded, on_control


class Settings(Cog):
    @app_commands.command(description=say("settings.command"))
    @app_commands.default_permissions(manage_guild=True)
    @guarded(guards.anyone)
    async def settings(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), ShowSettings())

    @on_control(guards.managers)
    async def show(self, reply: Reply, tap: ShowSettings) -> None:
        await self._draw(reply, await self.bot.db.servers.settings(reply.guild_id))

    @on_control(guards.managers)
    async def set_timer(self, reply: Reply, tap: SetTimer) -> None:
        if tap.seconds not in (HOSTS_TIMER, *TURN_SECONDS):
            raise Refusal("refusal.unknown")
        await self._set(reply, turn_seconds=None if tap.seconds == HOSTS_TIMER else tap.seconds)

    @on_control(guards.managers)
    async def set_pings(self, reply: Reply, tap: SetPings) -> None:
        await self._set(reply, pings=tap.to == "on")

    @on_control(guards.managers)
    async def set_threads(self, reply: Reply, tap: SetThreads) -> None:
        await self._set(reply, threads=tap.to == "on")

    @on_control(guards.managers)
    async def set_language(self, reply: Reply, tap: SetLanguage) -> None:
        await self._set(reply, language=picked_language(tap.language))

    @on_control(guards.managers)
    async def set_channels(self, reply: Reply, tap: SetChannels) -> None:
        await self._set(reply, channels=tap.channels)

    @on_control(guards.managers)
    async def set_games(self, reply: Reply, tap: SetGames) -> None:
        def edit(old: ServerSettings) -> ServerSettings:
            # A block on a game that the host has switched off stands, in case it comes back.
            blocked = {*old.blocked_games, *self.bot.games} - set(tap.games)
            return replace(old, blocked_games=tuple(sorted(blocked)))

        await self._draw(reply, await self._change(reply, edit))

    @on_control(guards.managers)
    async def show_rules(self, reply: Reply, tap: ServerRules) -> None:
        settings = await self.bot.db.servers.settings(reply.guild_id)
        await reply.update(rules_panel(settings, self._game(tap.game)))

    @on_control(guards.managers)
    async def set_rule(self, reply: Reply, tap: SetServerRule) -> None:
        game = self._game(tap.game)

        def edit(old: ServerSettings) -> ServerSettings:
            chosen = {**game.known_rules(old.rules.get(tap.game, {})), tap.rule: tap.value}
            rules = game.full_rules(chosen)
            game.check(rules, game.seats(rules)[-1])
            return replace(old, rules={**old.rules, tap.game: chosen})

        settings = await self._change(reply, edit)
        if tap.rule in game.neutral_rules:
            await self._draw(reply, settings)
        else:
            await reply.update(rules_panel(settings, game))

    @on_control(guards.managers)
    async def show_seasons(self, reply: Reply, tap: SeasonSettings) -> None:
        settings = await self.bot.db.servers.settings(reply.guild_id)
        await reply.update(seasons_panel(settings.season_channel))

    @on_control(guards.managers)
    async def set_season_channel(self, reply: Reply, tap: SetSeasonChannel) -> None:
        channel = next(iter(tap.channels), None)
        if channel and not can_post(self.bot, reply.guild_id, channel):
            raise Refusal("settings.seasons.cannot_post", channel=channel)
        spoken = reply.language if channel else ENGLISH
        await self._change(reply, partial(replace, season_channel=channel, season_language=spoken))
        await reply.update(seasons_panel(channel))

    @on_control(guards.managers)
    async def show_board(self, reply: Reply, tap: ListOffBoard) -> None:
        off_board = await self.bot.db.servers.off_board(reply.guild_id)
        await reply.update(board_panel(off_board, tap.page))

    @on_control(guards.managers)
    async def show_players(self, reply: Reply, tap: ListOnBoard) -> None:
        skip = max(0, tap.page) * MENU_LENGTH
        players = await self.bot.db.servers.on_board(reply.guild_id, skip, MENU_LENGTH + 1)
        await reply.update(players_panel(players, skip // MENU_LENGTH))

    @on_control(guards.managers)
    async def take_off_board(self, reply: Reply, tap: TakeOffBoard) -> None:
        if not await self.bot.db.servers.take_off_board(reply.guild_id, tap.user_id):
            raise Refusal("settings.board.never_played")
        await self._log(reply, "off_board", tap.user_id)
        await self.show_board(reply, ListOffBoard())

    @on_control(guards.managers)
    async def put_on_board(self, reply: Reply, tap: PutOnBoard) -> None:
        if tap.user_id in await self.bot.db.servers.off_board(reply.guild_id):
            await self.bot.db.servers.put_on_board(reply.guild_id, tap.user_id)
            await self._log(reply, "on_board", tap.user_id)
        await self.show_board(reply, ListOffBoard())

    async def _log(self, reply: Reply, action: Action, user_id: int) -> None:
        name = await self.bot.db.stats.name(reply.guild_id, user_id)
        player = Person(user_id, name) if name else None
        act = Act(reply.guild_id, reply.began, action, reply.person, player)
        await self.bot.db.moderation.note(act)

    def _game(self, key: str) -> AnyGame:
        return self.bot.games[chosen_game(self.bot, key)].game

    async def _change(
        self, reply: Reply, edit: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        return await self.bot.db.servers.change(reply.guild_id, edit)

    async def _set(self, reply: Reply, **fields: Any) -> None:
        await self._draw(reply, await self._change(reply, lambda old: replace(old, **fields)))

    async def _draw(self, reply: Reply, settings: ServerSettings) -> None:
        games = [entry.game for entry in self.bot.games.values()]
        existing = allowed_channels(self.bot, reply.guild_id, settings)
        seconds = self.bot.settings.turn_seconds
        await reply.update(settings_panel(settings, games, seconds, existing))


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Settings(bot))
