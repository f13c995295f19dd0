"""The panels that every game's table shares."""

from bot.screens.table.calls import SLAP, ping_note, race_note, slaps_on_table
from bot.screens.table.hand import hand_panel
from bot.screens.table.public import table_panel, taken_down

__all__ = [
    "SLAP",
    "hand_panel",
    "ping_note",
    "race_note",
    "slaps_on_table",
    "table_panel",
    "taken_down",
]
