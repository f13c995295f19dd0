"""/preferences."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.publish import ANYWHERE
from bot.screens.club.language import picked_language
from bot.screens.club.preferences import SetLanguage, SetPings, SetSwitch, preferences_panel
from bot.wording import ENGLISH, say, speak
from cogs import guards
from cogs.routing import Cog, Reply, guarded, on_control


class Preferences(Cog):
    @app_commands.command(description=say("preferences.command"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def preferences(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await self._show(Reply.of(interaction))

    @on_control(guards.anyone)
    async def choose(self, reply: Reply, tap: SetPings | SetSwitch | SetLanguage) -> None:
        chosen: dict[str, Any]
        match tap:
            case SetPings():
                chosen = {"pings": tap.when}
            case SetLanguage():
                chosen = {"language": picked_language(tap.language)}
            case SetSwitch(switch="dm") if reply.discord_language != ENGLISH or not tap.on:
                chosen = {
                    "dm": tap.on,
                    "discord_language": reply.discord_language if tap.on else None,
                }
            case _:
                chosen = {tap.switch: tap.on}
        reply.preferences = await self.bot.db.preferences.change(
            reply.user_id, lambda old: replace(old, **chosen)
        )
        speak(reply.language)
        for runner in self.bot.tables:
            if runner.table.player(reply.user_id) is not None:
                self.bot.presenter.display(runner).preferences_changed(reply)
        await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        server = await self.bot.db.servers.settings(reply.guild_id)
        await reply.update(preferences_panel(reply.preferences, server.pings))


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Preferences(bot))
