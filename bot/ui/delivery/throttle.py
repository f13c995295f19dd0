"""Shares Discord's global rate limit: races first, table edits last, each in turn.

Discord counts a request when it arrives, which may be at any moment until its answer is back. So
a request takes up room from its turn until a second after that answer, and no stall can bunch
more of them into one of Discord's seconds.
"""

import asyncio
from collections import deque
from enum import IntEnum
from typing import Self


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
        self._under_way: set[Turn] = set()
        self._answered: deque[float] = deque()
        self._queues: list[deque[tuple[Turn, asyncio.Future[None]]]] = [deque() for _ in Urgency]
        self._timer: asyncio.TimerHandle | None = None
        self.waits = 0
        self.waited = 0.0

    def turn(self, urgency: Urgency) -> "Turn":
        return Turn(self, urgency)

    async def _begin(self, turn: "Turn") -> None:
        loop = asyncio.get_running_loop()
        place = loop.create_future()
        self._queues[turn.urgency].append((turn, place))
        self._admit()
        if not place.done():
            began = loop.time()
            try:
                await place
            except asyncio.CancelledError:
                # It may have been let in just before.
                self._end(turn)
                raise
            self.waits += 1
            self.waited += loop.time() - began

    def _end(self, turn: "Turn") -> None:
        if turn in self._under_way:
            self._under_way.remove(turn)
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
                    self._under_way.add(turn)
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._answered and any(self._queues):
            self._timer = loop.call_at(self._answered[0] + self._window, self._admit)


class Turn:
    """Room for one request, inside `async with`."""

    def __init__(self, throttle: Throttle, urgency: Urgency) -> None:
        self.urgency = urgency
        self._throttle = throttle

    async def __aenter__(self) -> Self:
        await self._throttle._begin(self)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._throttle._end(self)

    async def again(self, after: float = 0) -> None:
        """Queue for one more request, such as a retry."""
        self._throttle._end(self)
        if after:
            await asyncio.sleep(after)
        await self._throttle._begin(self)
