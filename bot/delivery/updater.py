"""Keeps one message current: newest wins, one edit at a time, with a gap between edits."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from bot.delivery.clock import LoopClock
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.sent import Sent
from bot.panels.panel import Message
from bot.tables.ports import Timer

log = logging.getLogger(__name__)

# After this many failures in a row, wait for the next change. An outage gets about ten minutes.
FAILURES = 4
OUTAGE_FAILURES = 24
LONGEST_WAIT = 30


class Updater(ABC):
    def __init__(self, clock: LoopClock, gap: float) -> None:
        self.clock = clock
        # What the message holds, or None if that is not known.
        self.shown: Sent | None = None
        self._gap = gap
        self._stale = False
        self._timer: Timer | None = None
        self._free_at = 0.0
        self._failures = 0
        self._writers = 0
        self._crossed = False

    @abstractmethod
    async def push(self) -> bool:
        """Bring the message up to date. False if there was nothing to send."""

    @property
    def busy(self) -> bool:
        return bool(self._timer or self._writers)

    def shows(self, message: Message) -> bool:
        return self.shown is not None and self.shown.message == message

    def poke(self) -> None:
        """The message may be out of date."""
        self._stale = True
        if not self._timer and not self._writers:
            self._timer = self.clock.later(self._free_at - self.clock.now(), self._run)

    def hurry(self) -> None:
        """Stop waiting out an outage."""
        if self._failures:
            if self._timer:
                self._timer.cancel()
            self._timer, self._free_at = None, 0.0
            self.poke()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold edits back while something writes to the message."""
        self._crossed |= self._writers > 0
        self._writers += 1
        try:
            yield
        finally:
            self._writers -= 1
            if not self._writers and self._crossed:
                # Two writes overlapped, and either may have landed last.
                self._crossed, self._stale, self.shown = False, True, None
            if self._stale:
                self.poke()

    async def _run(self) -> None:
        self._timer = None
        if self._writers or not self._stale:
            return
        self._stale = False
        with self.writing():
            began = self.clock.now()
            try:
                if await self.push():
                    self._free_at = max(began + self._gap, self.clock.now())
                self._failures = 0
            except Undelivered as failure:
                self.shown = None
                self._failures += 1
                outage = failure.problem is Problem.UNAVAILABLE
                most = OUTAGE_FAILURES if outage else FAILURES
                if self._failures >= most or failure.problem is Problem.INVALID:
                    log.warning("A message could not be updated: %s", failure)
                    return
                self._stale = True
                if outage:
                    self._free_at = self.clock.now() + min(LONGEST_WAIT, 2**self._failures)
