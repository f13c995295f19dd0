"""/settings, for those with Manage Server. Every control checks that again."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.engine import AnyGame
from bot.panels.panel import MENU_LENGTH
from bot.screens.club.settings import (
    HOSTS_TIMER,
    TURN_SECONDS,
    board_panel,
    players_panel,
    rules_panel,
    settings_panel,
)
from bot.storage import ServerSettings
from bot.wording import Refusal, say
from cogs.permits import allowed_channels
from cogs.play import chosen_game
from cogs.routing import Cog, Reply, on_control


def _must_manage(reply: Reply) -> None:
    can = reply.interaction.permissions
    if not (can.manage_guild or can.administrator):
        raise Refusal("settings.not_allowed")


class Settings(Cog):
    @app_commands.command(description=say("settings.command"))
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await self.show(Reply.of(interaction))

    @on_control("settings")
    async def show(self, reply: Reply) -> None:
        _must_manage(reply)
        await self._draw(reply, await self.bot.db.servers.settings(reply.guild_id))

    @on_control("set_timer")
    async def set_timer(self, reply: Reply) -> None:
        timers = {HOSTS_TIMER: None} | {str(seconds): seconds for seconds in TURN_SECONDS}
        if reply.values[0] not in timers:
            raise Refusal("refusal.unknown")
        await self._set(reply, turn_seconds=timers[reply.values[0]])

    @on_control("set_pings")
    async def set_pings(self, reply: Reply, on: str) -> None:
        await self._set(reply, pings=on == "on")

    @on_control("set_threads")
    async def set_threads(self, reply: Reply, on: str) -> None:
        await self._set(reply, threads=on == "on")

    @on_control("set_channels")
    async def set_channels(self, reply: Reply, _button: str = "") -> None:
        await self._set(reply, channels=tuple(map(int, reply.values)))

    @on_control("set_games")
    async def set_games(self, reply: Reply) -> None:
        def edit(old: ServerSettings) -> ServerSettings:
            # A block on a game that the host has switched off stands, in case it comes back.
            blocked = {*old.blocked_games, *self.bot.games} - set(reply.values)
            return replace(old, blocked_games=tuple(sorted(blocked)))

        await self._draw(reply, await self._change(reply, edit))

    @on_control("settings_rules")
    async def show_rules(self, reply: Reply, key: str) -> None:
        _must_manage(reply)
        settings = await self.bot.db.servers.settings(reply.guild_id)
        await reply.update(rules_panel(settings, self._game(key)))

    @on_control("set_rule")
    async def set_rule(self, reply: Reply, key: str, rule: str) -> None:
        game = self._game(key)

        def edit(old: ServerSettings) -> ServerSettings:
            chosen = {**game.known_rules(old.rules.get(key, {})), rule: reply.values[0]}
            rules = game.full_rules(chosen)
            game.check(rules, game.seats(rules)[-1])
            return replace(old, rules={**old.rules, key: chosen})

        settings = await self._change(reply, edit)
        if rule in game.neutral_rules:
            await self._draw(reply, settings)
        else:
            await reply.update(rules_panel(settings, game))

    @on_control("settings_board")
    async def show_board(self, reply: Reply, page: str = "0") -> None:
        _must_manage(reply)
        off_board = await self.bot.db.servers.off_board(reply.guild_id)
        await reply.update(board_panel(off_board, int(page)))

    @on_control("settings_players")
    async def show_players(self, reply: Reply, page: str) -> None:
        _must_manage(reply)
        skip = max(0, int(page)) * MENU_LENGTH
        players = await self.bot.db.servers.on_board(reply.guild_id, skip, MENU_LENGTH + 1)
        await reply.update(players_panel(players, skip // MENU_LENGTH))

    @on_control("take_off_board")
    async def take_off_board(self, reply: Reply) -> None:
        _must_manage(reply)
        if not await self.bot.db.servers.take_off_board(reply.guild_id, int(reply.values[0])):
            raise Refusal("settings.board.never_played")
        await self.show_board(reply)

    @on_control("put_on_board")
    async def put_on_board(self, reply: Reply) -> None:
        _must_manage(reply)
        await self.bot.db.servers.put_on_board(reply.guild_id, int(reply.values[0]))
        await self.show_board(reply)

    def _game(self, key: str) -> AnyGame:
        return self.bot.games[chosen_game(self.bot, key)].game

    async def _change(
        self, reply: Reply, edit: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        _must_manage(reply)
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
