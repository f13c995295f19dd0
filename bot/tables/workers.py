"""Worker processes that never outlive the program that started them."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from bot.wording import in_language, language

T = TypeVar("T")

_SLOW_NICENESS = 10
# The lowest priority there is, which gives way to the computers' searches too.
IDLE_NICENESS = 19


def cores() -> int:
    """How many cores this process may use, which `taskset` or a container may limit."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_pool(workers: int, niceness: int = 0) -> ProcessPoolExecutor:
    """Workers start when first needed. They are spawned: forking a threaded program is unsafe."""
    if sys.platform == "win32":
        # The most that Windows can wait on.
        workers = min(workers, 61)
    return _Pool(workers, multiprocessing.get_context("spawn"), _settle, (niceness,))


class SlowWork:
    """Runs long jobs in turn, in a process of low priority that lasts only while there are some.

    A thread would not do: it holds Python's interpreter lock, and so holds up every table.
    """

    def __init__(self, niceness: int = _SLOW_NICENESS) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    async def run(self, job: Callable[..., T], /, *args: Any) -> T:
        pool = self._pool = self._pool or worker_pool(1, self._niceness)
        spoken = partial(in_language, language(), job)
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, spoken, *args)
        except BrokenExecutor:
            self._drop(pool)
            raise
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._drop(pool)

    def _drop(self, pool: ProcessPoolExecutor) -> None:
        pool.shutdown(wait=False)
        if self._pool is pool:
            self._pool = None


slow_work = SlowWork()


class _Pool(ProcessPoolExecutor):
    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if sys.platform == "win32":
            return super().submit(job, *args, **kwargs)
        # A worker started here inherits the block, which shields it until it can ignore Ctrl-C.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(job, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle(niceness: int) -> None:
    # Ctrl-C reaches the whole process group; the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    # This waits on a pipe, which closes however the parent ends.
    parent.join()
    os._exit(0)
