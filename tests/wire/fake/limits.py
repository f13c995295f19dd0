"""Discord's rate limits. Only the global one is published; the rest are as others observe them."""

import time
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

GLOBAL_PER_SECOND = 50


class Limit(NamedTuple):
    name: str
    requests: int
    seconds: float


SEND = Limit("send", 5, 5)
EDIT = Limit("edit", 5, 5)
DELETE = Limit("delete", 5, 1)
REACT = Limit("react", 1, 0.25)
THREAD = Limit("thread", 50, 300)
TOKEN = Limit("token", 5, 2)


GLOBAL = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}


class TooMany(Exception):
    def __init__(self, wait: float, headers: dict[str, str]) -> None:
        self.wait, self.headers = wait, headers


@dataclass
class _Window:
    ends: float
    used: int = 0


class RateLimits:
    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=GLOBAL_PER_SECOND)
        self._windows: dict[tuple[str, str], _Window] = {}

    def spend_global(self) -> None:
        """Counts over any second, which is the strictest reading of the limit."""
        now = time.monotonic()
        if len(self._recent) == GLOBAL_PER_SECOND and (wait := self._recent[0] + 1 - now) > 0:
            raise TooMany(wait, GLOBAL)
        self._recent.append(now)

    def spend(self, limit: Limit, owner: str) -> dict[str, str]:
        """Take one request from a channel's or a token's bucket, and give its headers."""
        now = time.monotonic()
        window = self._windows.get((limit.name, owner))
        if window is None or window.ends <= now:
            window = self._windows[limit.name, owner] = _Window(now + limit.seconds)
        window.used += 1
        wait = window.ends - now
        headers = {
            "X-RateLimit-Bucket": limit.name,
            "X-RateLimit-Limit": str(limit.requests),
            "X-RateLimit-Remaining": str(max(0, limit.requests - window.used)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait + 0.0005:.3f}",
        }
        if window.used > limit.requests:
            raise TooMany(wait, headers | {"X-RateLimit-Scope": "user"})
        return headers
