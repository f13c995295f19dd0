"""Commands' descriptions and choices in each of Discord's languages.

The names of commands and options stay English, so that what the help says can be typed anywhere.
"""

from functools import cache

import discord
from discord.app_commands import (
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from bot.wording import ENGLISH, catalogue, closest, in_language, say

_LONGEST = 100
_TYPED = (
    TranslationContextLocation.command_name,
    TranslationContextLocation.group_name,
    TranslationContextLocation.parameter_name,
)


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        code, english = closest(locale.value) or ENGLISH, string.message
        picked = isinstance(context.data, discord.app_commands.ContextMenu)
        if code == ENGLISH or (context.location in _TYPED and not picked):
            return None
        # Discord matches what is typed, as in `pace:day`, against the name that it shows.
        typed = f"choices.{english}" in catalogue()
        key = f"choices.{english}" if typed else key_of(english)
        if key is None or (said := in_language(code, say, key)) == english:
            return None
        return (f"{said} ({english})" if typed else said)[:_LONGEST]


def key_of(english: str) -> str | None:
    """Commands are declared at import, with their phrases already said in English."""
    return _keys().get(english)


@cache
def _keys() -> dict[str, str]:
    # Of several phrases with the same English, one that is meant for a command wins.
    phrases = sorted(catalogue().items(), key=lambda phrase: ("command" in phrase[0], phrase[0]))
    return {text: key for key, text in phrases}
