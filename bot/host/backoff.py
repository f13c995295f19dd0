"""Spaces out the starts of a bot that keeps crashing, for a supervisor that cannot."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)


async def backed_off(work: Callable[[], Awaitable[None]], seconds: float, stamp: Path) -> None:
    """Begin no sooner than `seconds` after the last start, unless that was stopped cleanly."""
    if (wait := min(seconds, _started_at(stamp) + seconds - time.time())) > 0:
        log.warning("The last run did not stop cleanly, so this one waits %.0f seconds.", wait)
        await asyncio.sleep(wait)
    try:
        _mark(stamp)
    except OSError as error:
        # Such as a full disk. The next start cannot know of this one, so do its waiting now.
        log.warning("Cannot write %s (%s), so every start waits.", stamp, error.strerror)
        await asyncio.sleep(seconds - max(0, wait))
    try:
        await work()
    except asyncio.CancelledError:
        _unmark(stamp)
        raise


def _started_at(stamp: Path) -> float:
    try:
        return stamp.stat().st_mtime
    except OSError:
        return 0


def _mark(stamp: Path) -> None:
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.touch()


def _unmark(stamp: Path) -> None:
    with suppress(OSError):
        stamp.unlink()
