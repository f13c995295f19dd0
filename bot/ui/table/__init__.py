"""The panels that every game's table shares."""

from bot.ui.table.calls import SLAP, ping_note, race_note, slaps_on_table
from bot.ui.table.hand import hand_panel
from bot.ui.table.public import table_panel, taken_down

__all__ = [
    "SLAP",
    "hand_panel",
    "ping_note",
    "race_note",
    "slaps_on_table",
    "table_panel",
    "taken_down",
]
