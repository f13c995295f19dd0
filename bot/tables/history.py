"""A resumed table's events, less any that are damaged. Its snapshot alone is enough to play on."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.engine import Event
from bot.tables.snapshot import load_events
from bot.tables.table import Table

log = logging.getLogger(__name__)

# Raises if these events could not be shown at this table.
Rehearsal = Callable[[Table, Sequence[Event]], object]


def load_history(table: Table, frames: Sequence[str], rehearse: Rehearsal | None) -> list[Event]:
    whole = []
    for text in frames:
        with suppress(ValueError):
            whole.append(load_events(text))
    history = [event for events in whole for event in events]
    try:
        if history and rehearse:
            rehearse(table, history)
    except Exception:
        # An event can parse and yet lack what its readers need.
        whole, history = [], []
    if lost := len(frames) - len(whole):
        log.warning("Table %s is damaged, and goes on without %d old steps", table.id, lost)
    return history
