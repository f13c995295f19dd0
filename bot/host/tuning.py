"""Runs the bot on the quickest event loop that the platform has, with short pauses for garbage."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop


def run_tuned(work: Coroutine[Any, Any, None]) -> None:
    # A full collection holds up every table, so it passes over the code that is already loaded.
    gc.freeze()
    # Most of what a tap makes is freed within a second, before a collection need look at it.
    gc.set_threshold(20_000, 10, 10)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(work)
