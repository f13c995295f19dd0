"""A resumed table's events, less any that are damaged. Its snapshot alone is enough to play on."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.engine import AnyGame, Event
from bot.tables.snapshot import load_events
from bot.tables.table import Table

log = logging.getLogger(__name__)


def load_history(table: Table, game: AnyGame, frames: Sequence[str]) -> list[Event]:
    whole = []
    for text in frames:
        with suppress(ValueError):
            whole.append(load_events(text, game, len(table.seats)))
    if lost := len(frames) - len(whole):
        log.warning("Table %s is damaged, and goes on without %d old steps", table.id, lost)
    return [event for events in whole for event in events]
