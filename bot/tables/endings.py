"""The outbox of endings: whatever opened a table hears that it ended, even across a kill.

An ending is stored in the transaction that closes its table, and deleted once it has been heard.
So a listener may hear one twice. A table that a command opened has nobody to tell.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.engine import AnyGame
from bot.tables.ports import Ports, Timer
from bot.tables.records import Ended, StorageFailure
from bot.tables.results import won_for_them
from bot.tables.spec import Origin
from bot.tables.table import Table

log = logging.getLogger(__name__)

# Gives None when it has dealt with the ending, or else when to be told again.
Listener = Callable[[Ended], Awaitable[float | None]]

RETRY_SECONDS = 10
# One that still fails after this long never will succeed.
GIVE_UP_SECONDS = 7 * 24 * 60 * 60


def ended(table: Table, game: AnyGame, now: float) -> Ended | None:
    if table.spec.origin == "command" or table.ending is None:
        return None
    outcome = game.outcome(table.state) if table.ending == "finished" else None
    winners = outcome.winners if outcome else ()
    gone = [
        player
        for player, seat in enumerate(table.seats)
        if (seat.no_show or not seat.attended)
        or (player in winners and won_for_them(table, game, player))
    ]
    return Ended(
        table_id=table.id,
        place=table.place,
        game=table.game,
        origin=table.spec.origin,
        reference=table.spec.reference,
        ending=table.ending,
        opened_at=table.opened_at,
        at=now,
        winners=winners,
        gone=tuple(gone),
        no_shows=tuple(player for player, seat in enumerate(table.seats) if seat.no_show),
        language=table.options.language,
    )


class Endings:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._listeners: dict[str, Listener] = {}
        self._timer: Timer | None = None
        self._lock = asyncio.Lock()

    def listen(self, origin: Origin, listener: Listener) -> None:
        self._listeners[origin] = listener

    def look(self, seconds: float = 0) -> None:
        """Call it when a table has closed, and once the bot is ready."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._ports.clock.later(seconds, self._tell) if self._listeners else None

    async def _tell(self) -> None:
        store, clock = self._ports.store, self._ports.clock
        timer, soonest = self._timer, None
        async with self._lock:
            try:
                due, soonest = await store.endings(self._ports.shards, clock.now())
                for each in due:
                    await store.heard(each.table_id, await self._hand_over(each))
                soonest = clock.now() if due else soonest
            except StorageFailure:
                soonest = clock.now() + RETRY_SECONDS
        # Unless another look is already on its way.
        if soonest is not None and self._timer is timer:
            self.look(max(0.0, soonest - clock.now()))

    async def _hand_over(self, ending: Ended) -> float | None:
        listener, now = self._listeners.get(ending.origin), self._ports.clock.now()
        try:
            return await listener(ending) if listener else None
        except Exception as error:
            if not isinstance(error, StorageFailure):
                log.exception("The end of table %s could not be dealt with", ending.table_id)
            age = now - ending.at
            return None if age > GIVE_UP_SECONDS else now + max(RETRY_SECONDS, age / 2)
