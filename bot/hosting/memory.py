"""Keeps a long-running process's memory level."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

TRIM_SECONDS = 20


@contextmanager
def tended() -> Iterator[None]:
    # A full collection holds up every table, so make those rarer and skip the loaded code.
    gc.collect()
    gc.freeze()
    # Closed tables are cycles, which only a full collection frees.
    gc.set_threshold(10_000, 2, 2)
    trimming = asyncio.create_task(_trim())
    try:
        yield
    finally:
        trimming.cancel()


async def _trim() -> None:
    """glibc keeps the gaps between long-lived blocks until it is asked to give them back."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        while True:
            await asyncio.sleep(TRIM_SECONDS)
            trim(ctypes.c_size_t(0))
