"""Writes one loaded copy of a table to the store."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine import Event
from bot.tables.comebacks import with_comebacks
from bot.tables.edit import TableEdit
from bot.tables.endings import ended
from bot.tables.listing import listing_of
from bot.tables.ports import Ports
from bot.tables.records import Listing, RatingChange
from bot.tables.results import result_of
from bot.tables.turn_clock import TurnClock
from bot.tables.view import TableView


def new_holder() -> str:
    """Names one copy of a table. The store takes writes only from the copy loaded last."""
    return secrets.token_hex(8)


class Saver:
    def __init__(self, ports: Ports, holder: str | None) -> None:
        self._ports = ports
        self._holder = holder
        self._listed: Listing | None = None

    async def commit(
        self, edit: TableEdit, clock: TurnClock, earlier: Sequence[Event] = ()
    ) -> Mapping[int, RatingChange]:
        """Raises StorageFailure, or Superseded."""
        store, table, now = self._ports.store, edit.table, self._ports.clock.now()
        if table.ending:
            result = result_of(table, edit.game, now)
            result = result and with_comebacks(result, edit.game, [*earlier, *edit.events])
            return await store.close(
                table.id, result, edit.frames, self._holder, ended(table, edit.game, now)
            )
        clock = replace(clock, paused_at=None) if clock.paused else clock
        listing = listing_of(TableView(table, edit.game, (), clock), now)
        # Unknown until this save is seen to succeed: a failed commit may yet have landed.
        changed, self._listed = listing if listing != self._listed else None, None
        saved = edit.saved(clock if table.slow else None)
        await store.save(saved, edit.frames, changed, self._holder)
        self._listed = listing
        return {}

    async def superseded(self, table_id: str) -> bool:
        return self._holder is not None and not await self._ports.store.holds(
            table_id, self._holder
        )
