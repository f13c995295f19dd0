"""Tells a saved game's story to nobody, to find events that parse but cannot be told."""

from collections.abc import Sequence
from typing import Any

from bot.engine import Event, seen_by
from bot.tables.table import Table
from bot.ui.face import Face
from bot.ui.story import tell
from bot.ui.table.parts import table_names


def rehearse(face: Face[Any], table: Table, history: Sequence[Event]) -> None:
    """Raises whatever drawing the table, a hand or the recap would."""
    names, public = table_names(table), seen_by(history, None)
    tell(face, public, names, None)
    face.highlights(public, names)
    for reader in range(len(table.seats)):
        tell(face, seen_by(history[-face.story_span :], reader), names, reader)
