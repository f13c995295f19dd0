"""Which language a public message is in. A private one follows `Reply.language`."""

import discord

from bot.delivery.reply import Reply
from bot.storage import ServerSettings
from bot.wording import ENGLISH, closest


def server_language(server: ServerSettings, guild: discord.Guild | None) -> str | None:
    """What /settings names, or else the server's own. None if it has neither."""
    if chosen := closest(server.language):
        return chosen
    # Discord reports English for every other server, since only a Community can set one.
    if guild and "COMMUNITY" in guild.features:
        return closest(guild.preferred_locale.value) or ENGLISH
    return None


def public_language(server: ServerSettings, reply: Reply) -> str:
    """For what this person opens or posts."""
    return server_language(server, reply.interaction.guild) or reply.language
