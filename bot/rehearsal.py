"""Reads a saved game's events as screens and computers will, to find damage that still parses."""

from collections.abc import Sequence

from bot.engine import Event, seen_by
from bot.games.shedding.state import View
from bot.players.shedding.memory import Memory
from bot.registry import GAMES
from bot.tables.table import Table
from bot.ui.story import tell
from bot.ui.table.parts import table_names


def rehearse(table: Table, history: Sequence[Event]) -> None:
    """Raises whatever the table, a hand, the recap or a computer would."""
    game, face = GAMES[table.game].game, GAMES[table.game].face
    names, public = table_names(table), seen_by(history, None)
    tell(face, public, names, None)
    face.highlights(public, names)
    for player in range(len(table.seats)):
        seen = seen_by(history, player)
        tell(face, seen[-face.story_span :], names, player)
        if isinstance(view := game.view(table.state, player), View):
            Memory(view, seen)
