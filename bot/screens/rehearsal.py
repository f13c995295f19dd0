"""Reads a saved game's events as its screens will, to find damage that still parses."""

from collections.abc import Sequence

from bot.engine import Event, seen_by
from bot.games.registry import GAMES
from bot.screens.story import tell
from bot.screens.table.parts import table_names
from bot.tables.table import Table


def rehearse(table: Table, history: Sequence[Event]) -> None:
    """Raises whatever drawing the table, a hand or the recap would."""
    screens = GAMES[table.game].screens
    names, public = table_names(table), seen_by(history, None)
    tell(screens, public, names, None)
    screens.highlights(public, names)
    for player in range(len(table.seats)):
        tell(screens, seen_by(history[-screens.story_span :], player), names, player)
