"""The menu of languages, which /preferences and /settings share."""

from babel import Locale

from bot.panels.controls import Control
from bot.panels.panel import MENU_LENGTH, Menu, Option
from bot.wording import languages

AUTOMATIC = "auto"


def language_menu(control: Control, automatic: str, chosen: str | None) -> Menu | None:
    """Each is named in itself, so that someone lost in the wrong language can find their own."""
    if len(languages()) == 1:
        return None
    options = (
        Option(automatic, AUTOMATIC, emoji="🌐", chosen=chosen not in languages()),
        *(Option(_own_name(code), code, emoji="🌐", chosen=code == chosen) for code in languages()),
    )
    return Menu(control, automatic, options[:MENU_LENGTH])


def picked_language(value: str) -> str | None:
    return value if value in languages() else None


def _own_name(code: str) -> str:
    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]
