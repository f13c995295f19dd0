"""A person's own preferences. Each pick takes effect at once."""

from typing import Literal, get_args

from bot.club.preferences import PingWhen, Preferences
from bot.panels.controls import Control, picked
from bot.panels.panel import Menu, Option, Panel, panel
from bot.screens.club.language import language_menu
from bot.screens.club.parts import ACCENT
from bot.wording import say

# The preferences that are either on or off, in the order shown.
Switch = Literal["pictures", "confirm", "dm", "challenges"]


class SetPings(Control, action="prefer_pings"):
    when: PingWhen = picked()


class SetSwitch(Control, action="prefer"):
    switch: Switch
    on: bool = picked()


class SetLanguage(Control, action="prefer_language"):
    language: str = picked()


def preferences_panel(chosen: Preferences, server_pings: bool) -> Panel:
    switches = (
        _menu(SetSwitch(name), name, ("on", "off"), "on" if getattr(chosen, name) else "off")
        for name in get_args(Switch)
    )
    return panel(
        say("preferences.title"),
        _menu(SetPings(), "pings", get_args(PingWhen), chosen.pings),
        None if server_pings else say("preferences.server_has_no_pings"),
        *switches,
        language_menu(SetLanguage(), say("preferences.language.automatic"), chosen.language),
        accent=ACCENT,
    )


def _menu(control: Control, name: str, values: tuple[str, ...], chosen: str) -> Menu:
    labels = {value: say(f"preferences.{name}.{value}") for value in values}
    options = (Option(label, value, chosen=value == chosen) for value, label in labels.items())
    return Menu(control, labels[chosen], tuple(options))
