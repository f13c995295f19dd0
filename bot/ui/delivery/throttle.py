"""Shares Discord's global rate limit: races first, table edits last, each in turn."""

import asyncio
from collections import deque
from enum import IntEnum


class Urgency(IntEnum):
    RACE = 0
    POST = 1
    EDIT = 2


# What each may use of the limit, so that a race always finds room.
_SHARE = {Urgency.RACE: 1.0, Urgency.POST: 0.9, Urgency.EDIT: 0.8}


class Throttle:
    def __init__(self, per_second: float) -> None:
        # A process with a very small share sends one request in a longer window.
        self._window = max(1.0, 1 / per_second)
        self._room = {u: max(1, int(per_second * share)) for u, share in _SHARE.items()}
        self._sent: deque[float] = deque()
        self._queues: list[deque[asyncio.Future[None]]] = [deque() for _ in Urgency]
        self._timer: asyncio.TimerHandle | None = None
        self.waits = 0
        self.waited = 0.0

    async def turn(self, urgency: Urgency) -> None:
        loop = asyncio.get_running_loop()
        place = loop.create_future()
        self._queues[urgency].append(place)
        self._admit()
        if not place.done():
            began = loop.time()
            await place
            self.waits += 1
            self.waited += loop.time() - began

    def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        while self._sent and self._sent[0] <= now - self._window:
            self._sent.popleft()
        for urgency in Urgency:
            queue = self._queues[urgency]
            while queue and len(self._sent) < self._room[urgency]:
                place = queue.popleft()
                if not place.done():
                    place.set_result(None)
                    self._sent.append(now)
        if self._timer:
            self._timer.cancel()
        waiting = any(self._queues)
        self._timer = loop.call_at(self._sent[0] + self._window, self._admit) if waiting else None
