"""Real time, on the event loop."""

import asyncio
import logging

import discord

from bot.tables.ports import Job, Timer
from bot.wording import ENGLISH, speak

log = logging.getLogger(__name__)


class LoopClock:
    """Runs jobs later and reports their failures. Nothing waits while there is no work."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self.closed = False

    def now(self) -> float:
        # discord.py's clock, because a simulator can move it.
        return discord.utils.utcnow().timestamp()

    def later(self, seconds: float, job: Job) -> Timer:
        loop = asyncio.get_running_loop()
        if seconds <= 0:
            return loop.call_soon(self.start, job)
        return loop.call_later(seconds, self.start, job)

    def start(self, job: Job) -> None:
        if not self.closed:
            task = asyncio.create_task(self._run(job))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def close(self, patience: float) -> None:
        """Start nothing more, and give what is running a moment to finish."""
        self.closed = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()

    @staticmethod
    async def _run(job: Job) -> None:
        # Or a job would speak the language of whoever's tap happened to start it.
        speak(ENGLISH)
        try:
            await job()
        except Exception:
            log.exception("A background job failed")
