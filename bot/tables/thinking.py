"""Asks computer players for moves without holding up the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from random import Random
from typing import Any, TypeVar

from bot.engine.computers import Advice, Computer, Computers, Level, Sight
from bot.tables.workers import cores, worker_pool
from bot.wording import in_language, language

log = logging.getLogger(__name__)

T = TypeVar("T")

# With more searches than this waiting for each worker, the machine counts as busy.
_QUEUE_PER_WORKER = 8
_NICENESS = 10


def _ask(computer: Computer, sight: Sight[Any], seed: str) -> Advice:
    return computer(sight, Random(seed))


class Thinker:
    """Runs `hard` in worker processes, and answers as `normal` when that would keep people waiting.

    `patience` is how many seconds a search may take, queueing included. With no workers every
    level runs inline, so that a seed always gives the same move.
    """

    def __init__(self, workers: int | None = None, patience: float = 1.5) -> None:
        self._workers = max(1, min(2, cores() - 1)) if workers is None else workers
        self._patience = patience
        self._pool: ProcessPoolExecutor | None = None
        self._searches: list[Future[Advice]] = []
        self._closed = False

    async def advise(
        self, computers: Computers, level: Level, sight: Sight[Any], seed: str
    ) -> Advice:
        if level != "hard" or not self._workers:
            return _ask(computers[level], sight, seed)
        # A late search still occupies its worker, so it counts until it ends.
        self._searches = [search for search in self._searches if not search.done()]
        busy = len(self._searches) >= self._workers * _QUEUE_PER_WORKER
        advice = None
        if len(sight.moves) > 1 and not busy and not self._closed:
            advice = await self._search(computers[level], sight, seed)
        return advice or _ask(computers["normal"], sight, seed)

    async def run(self, job: Callable[..., T], /, *args: Any) -> T:
        """Another kind of short search, for which nothing can stand in. It waits its turn."""
        if self._workers and not self._closed:
            pool = self._pool
            try:
                pool = self._pool = pool or worker_pool(self._workers, _NICENESS)
                return await asyncio.wrap_future(pool.submit(job, *args))
            except (BrokenExecutor, OSError):
                log.warning("A search worker stopped or could not start, so the bot searched.")
                if pool:
                    self._drop(pool)
        return job(*args)

    def close(self) -> None:
        """Let the workers go, without waiting for them."""
        self._closed = True
        if self._pool:
            self._drop(self._pool)

    async def _search(self, computer: Computer, sight: Sight[Any], seed: str) -> Advice | None:
        pool = self._pool
        try:
            pool = self._pool = pool or worker_pool(self._workers, _NICENESS)
            search = pool.submit(in_language, language(), _ask, computer, sight, seed)
            self._searches.append(search)
            return await asyncio.wait_for(asyncio.wrap_future(search), self._patience)
        except TimeoutError:
            log.debug("A search was late, so a normal computer moved.")
        except (BrokenExecutor, OSError):
            log.warning("A search worker stopped or could not start. The next search tries anew.")
            if pool:
                self._drop(pool)
        except Exception as error:
            # Only the type: the message might name a hidden card.
            log.error("A search failed with %s, so a normal computer moved.", type(error).__name__)
        return None

    def _drop(self, pool: ProcessPoolExecutor) -> None:
        pool.shutdown(wait=False)
        if self._pool is pool:
            self._pool = None
