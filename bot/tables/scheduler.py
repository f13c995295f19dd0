"""One timer for all the tables that are not loaded: it wakes each when its time comes."""

import logging
import math
from collections.abc import Awaitable, Callable

from bot.tables.ports import Ports, Timer
from bot.tables.records import StorageFailure

log = logging.getLogger(__name__)

# Other processes store deadlines without telling this one.
SHARED_POLL_SECONDS = 30
POLL_SECONDS = 60 * 60
RETRY_SECONDS = 5
BACKLOG_SECONDS = 0.25
# A deadline found this late was missed, whatever the cause.
LATE_SECONDS = 10 * 60


class Scheduler:
    def __init__(self, ports: Ports, serve: Callable[[float], Awaitable[float | None]]) -> None:
        """`serve` wakes tables that are due by now, and says when it should be called again."""
        self._ports = ports
        self._serve = serve
        self._timer: Timer | None = None
        self._at = math.inf
        self._serving = False
        # When the last outage ended. Infinite while one lasts, as it does until `start`.
        self._back_at = math.inf

    def start(self) -> None:
        """Players can reach the bot."""
        if self._back_at == math.inf:
            self._back_at = self._ports.clock.now()
            self.expect(self._back_at)

    def stop(self) -> None:
        self._back_at = self._at = math.inf
        if self._timer:
            self._timer.cancel()

    def missed(self, deadline: float) -> bool:
        """Whether it fell during an outage."""
        now = self._ports.clock.now()
        return deadline <= min(now, max(self._back_at, now - LATE_SECONDS))

    def expect(self, at: float) -> None:
        """Look at the store no later than this."""
        if at < self._at and self._back_at < math.inf:
            if self._timer:
                self._timer.cancel()
            clock, self._at = self._ports.clock, at
            self._timer = clock.later(max(0.0, at - clock.now()), self._run)

    async def _run(self) -> None:
        clock, self._at = self._ports.clock, math.inf
        if self._serving:
            self.expect(clock.now() + BACKLOG_SECONDS)
            return
        self._serving, again = True, clock.now() + RETRY_SECONDS
        try:
            due = await self._serve(clock.now())
            poll = SHARED_POLL_SECONDS if self._ports.shards.share < 1 else POLL_SECONDS
            again = min(max(due or math.inf, clock.now() + BACKLOG_SECONDS), clock.now() + poll)
        except StorageFailure as failure:
            if self._back_at < clock.now() - RETRY_SECONDS:
                log.warning("Slow tables wait for the database: %s", failure)
            self._back_at = max(self._back_at, again)
        finally:
            self._serving = False
            self.expect(again)
