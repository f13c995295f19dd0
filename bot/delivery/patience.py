"""Gives up on a hung connection, and on nothing else.

A plain timeout would also cancel discord.py while it sleeps out a rate limit. Its gate for the
global limit, or its lock on a token, would then stay shut for good.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

import aiohttp

_limit: ContextVar[tuple[asyncio.Timeout, float] | None] = ContextVar("limit", default=None)


@asynccontextmanager
async def answer_within(seconds: float) -> AsyncIterator[None]:
    """Raise TimeoutError if any one request in the block has no answer after this long."""
    async with asyncio.timeout(None) as timeout:
        outer = _limit.set((timeout, seconds))
        try:
            yield
        finally:
            _limit.reset(outer)


def watch(session: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    async def sending(*_: object) -> None:
        if limit := _limit.get():
            limit[0].reschedule(asyncio.get_running_loop().time() + limit[1])

    async def answered(*_: object) -> None:
        if (limit := _limit.get()) and not limit[0].expired():
            limit[0].reschedule(None)

    session.on_request_start.append(sending)
    session.on_request_end.append(answered)
    session.on_request_exception.append(answered)
    return session
