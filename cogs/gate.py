"""The age gate's three locks: the host's setting, the channel's flag, the player's word."""

from typing import Any

import discord

from bot.client import Slapdeck
from bot.delivery.places import check_member
from bot.delivery.reply import place_of
from bot.panels.controls import Control
from bot.panels.panel import Button, Note
from bot.screens.table.controls import ConfirmAge
from bot.wording import Refusal, say
from cogs.routing import Cog, Prompt, Reply, follow, on_control


def open_here(bot: Slapdeck, interaction: discord.Interaction[Any]) -> bool:
    """An adults' game is switched on, and this channel may show it."""
    offered = any(entry.game.adults_only for entry in bot.games.values())
    return offered and bot.presenter.age_restricted(place_of(interaction)) is True


async def admits(bot: Slapdeck, interaction: discord.Interaction[Any]) -> bool:
    """All three locks, for routes that cannot explain a refusal, such as autocomplete."""
    return open_here(bot, interaction) and await bot.db.people.is_adult(interaction.user.id)


async def check(bot: Slapdeck, reply: Reply, tap: Control | None = None) -> None:
    """All three locks, or a refusal. Only guards call this."""
    await check_channel(bot, reply)
    if not await bot.db.people.is_adult(reply.user_id):
        confirm = ConfirmAge(tap.resumed() if tap else None)
        raise Prompt("gate.ask", Button(say("gate.confirm"), confirm, "primary"))


async def check_channel(bot: Slapdeck, reply: Reply, tap: object = None) -> None:
    if not open_here(bot, reply.interaction):
        check_member(bot, reply.place)
        hidden = bot.presenter.age_restricted(reply.place) is None
        raise Refusal("gate.hidden" if hidden else "gate.channel")


class Gate(Cog):
    @on_control(check_channel)
    async def confirm(self, reply: Reply, tap: ConfirmAge) -> None:
        await self.bot.db.people.confirm_adult(reply.user_id)
        # What follows may answer with a new message, and the question must not stay.
        if reply.tapped_private or not tap.then:
            await reply.update(Note(say("gate.confirmed")))
        if tap.then:
            await follow(self.bot, reply, tap.then)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Gate(bot))
