"""Shares Discord's global rate limit: races first, tidying last, each in turn.

Discord counts a request when it arrives, which may be at any moment until its answer is back. So
a request takes up room from its turn until a second after that answer, and a stall cannot bunch
more of them into one of Discord's seconds.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import aiohttp


class Urgency(IntEnum):
    RACE = 0
    POST = 1
    EDIT = 2
    TIDY = 3


# What each may use of the limit, so that a race always finds room.
_SHARE = {Urgency.RACE: 1.0, Urgency.POST: 0.9, Urgency.EDIT: 0.8, Urgency.TIDY: 0.8}
# A request that hangs, or waits for its channel's own limit, must not keep the others out.
LONGEST_HOLD = 2.0


@dataclass(eq=False)
class _Turn:
    urgency: Urgency


_turn: ContextVar[_Turn | None] = ContextVar("turn", default=None)


class Throttle:
    def __init__(
        self, per_second: float, on_hold: Callable[[float], None] = lambda _seconds: None
    ) -> None:
        """`on_hold` is told how many more seconds Discord has asked the whole bot to wait."""
        self._on_hold = on_hold
        self._held_until = 0.0
        # A process with a very small share sends one request in a longer window.
        self._window = max(1.0, 1 / per_second)
        self._room = {
            urgency: max(1, min(int(per_second * share), int(per_second) - urgency))
            for urgency, share in _SHARE.items()
        }
        self._under_way: dict[_Turn, asyncio.TimerHandle] = {}
        self._answered: deque[float] = deque()
        self._queues: list[deque[tuple[_Turn, asyncio.Future[None]]]] = [deque() for _ in Urgency]
        self._timer: asyncio.TimerHandle | None = None
        self.waits = 0
        self.waited = 0.0

    @asynccontextmanager
    async def turn(self, urgency: Urgency) -> AsyncIterator[None]:
        """Wait for room for a request. Any retry in the block waits again, by itself."""
        turn = _Turn(urgency)
        outer = _turn.set(turn)
        try:
            await self._begin(turn)
            yield
        finally:
            self._end(turn)
            _turn.reset(outer)

    def watcher(self) -> aiohttp.TraceConfig:
        """For the HTTP session. Only there can discord.py's requests be told from its sleeps."""

        def counts(request: Any) -> bool:
            # Interaction tokens travel in the URL, and are exempt.
            return "Authorization" in request.headers

        async def sending(_session: object, _context: object, request: Any) -> None:
            if not counts(request):
                return
            turn, loop = _turn.get(), asyncio.get_running_loop()
            if turn and turn not in self._under_way:
                await self._begin(turn)
            # discord.py holds back new requests, but not its retries or those it has queued.
            while (wait := self._held_until - loop.time()) > 0:
                await asyncio.sleep(wait)
                if turn and turn not in self._under_way:
                    await self._begin(turn)

        async def ended(_session: object, _context: object, request: Any) -> None:
            if counts(request) and (turn := _turn.get()):
                self._end(turn)

        async def answered(_session: object, _context: object, request: Any) -> None:
            headers = request.response.headers
            if counts(request) and "X-RateLimit-Global" in headers:
                self._hold(float(headers.get("Retry-After", 1)))

        watcher = aiohttp.TraceConfig()
        watcher.on_request_start.append(sending)
        watcher.on_request_end.extend((answered, ended))
        watcher.on_request_exception.append(ended)
        return watcher

    def _hold(self, seconds: float) -> None:
        now = asyncio.get_running_loop().time()
        if (longer := now + seconds - max(now, self._held_until)) > 0:
            self._held_until = now + seconds
            self._on_hold(longer)

    async def _begin(self, turn: _Turn) -> None:
        loop = asyncio.get_running_loop()
        place = loop.create_future()
        self._queues[turn.urgency].append((turn, place))
        self._admit()
        if not place.done():
            began = loop.time()
            await place
            self.waits += 1
            self.waited += loop.time() - began

    def _end(self, turn: _Turn) -> None:
        if lapse := self._under_way.pop(turn, None):
            lapse.cancel()
            self._answered.append(asyncio.get_running_loop().time())
            self._admit()

    def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        while self._answered and self._answered[0] + self._window <= loop.time():
            self._answered.popleft()
        for urgency in Urgency:
            queue = self._queues[urgency]
            while queue and len(self._under_way) + len(self._answered) < self._room[urgency]:
                turn, place = queue.popleft()
                if not place.done():
                    place.set_result(None)
                    self._under_way[turn] = loop.call_later(LONGEST_HOLD, self._end, turn)
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._answered and any(self._queues):
            self._timer = loop.call_at(self._answered[0] + self._window, self._admit)
