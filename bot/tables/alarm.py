"""A table's one timer, and what becomes of a job that fails on it."""

import logging
from functools import partial

from bot.tables.ports import Clock, Job, Timer
from bot.tables.records import StorageFailure

log = logging.getLogger(__name__)

RETRY_SECONDS = 3.0
CRASHES_UNTIL_CLOSED = 3


class Alarm:
    def __init__(self, clock: Clock, table_id: str, give_up: Job) -> None:
        self.timer: Timer | None = None
        self._clock = clock
        self._table_id = table_id
        self._give_up = give_up
        self._job: tuple[float, Job] | None = None
        self._not_before = 0.0
        self._crashes = 0
        self.waits_for_database = False

    def set(self, at: float, job: Job) -> None:
        self.clear()
        self._job = at, job
        seconds = max(at, self._not_before) - self._clock.now()
        self.timer = self._clock.later(max(0.0, seconds), partial(self._run, job))

    def clear(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = self._job = None

    async def _run(self, job: Job) -> None:
        try:
            await job()
        except Exception as error:
            if self._job is None:
                return
            self._not_before = self._clock.now() + RETRY_SECONDS
            self.set(*self._job)
            if isinstance(error, StorageFailure):
                # Once for each outage: every retry of every table would flood the log.
                if not self.waits_for_database:
                    log.warning("Table %s waits for the database: %s", self._table_id, error)
                self.waits_for_database = True
                return
            log.exception("Table %s hit an unexpected error", self._table_id)
            self._crashes += 1
            if self._crashes >= CRASHES_UNTIL_CLOSED:
                await self._give_up()
