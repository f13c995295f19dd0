"""Makes a tab's person a Discord user whose language is their browser's."""

from typing import Any

import discord

from bot.delivery.command_languages import key_of
from bot.wording import ENGLISH, closest, say

BRITISH = discord.Locale.british_english.value


def locale_for(accept_language: str) -> str:
    """Discord's locale for the first language in this header that Slapdeck speaks."""
    asked = (closest(part.partition(";")[0].strip()) for part in accept_language.split(","))
    code = next(filter(None, asked), ENGLISH)
    known = (each.value for each in discord.Locale if closest(each.value) == code != ENGLISH)
    return next(known, BRITISH)


def translate_descriptions(commands: Any) -> None:
    """In simcord's list of commands, which leaves out their translations."""
    if isinstance(commands, dict):
        if key := key_of(str(commands.get("description"))):
            commands["description"] = say(key)
        commands = list(commands.values())
    for part in commands if isinstance(commands, list) else ():
        translate_descriptions(part)
