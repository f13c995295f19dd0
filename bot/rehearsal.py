"""Reads a saved game's events as its screens will, to find damage that still parses."""

from collections.abc import Sequence

from bot.engine import Event, seen_by
from bot.registry import GAMES
from bot.tables.table import Table
from bot.ui.story import tell
from bot.ui.table.parts import table_names


def rehearse(table: Table, history: Sequence[Event]) -> None:
    """Raises whatever drawing the table, a hand or the recap would."""
    face = GAMES[table.game].face
    names, public = table_names(table), seen_by(history, None)
    tell(face, public, names, None)
    face.highlights(public, names)
    for player in range(len(table.seats)):
        tell(face, seen_by(history[-face.story_span :], player), names, player)
