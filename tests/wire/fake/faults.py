"""Requests that go wrong on purpose."""

import random
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

# In place of a status: the connection is cut with no response.
RESET = 0


@dataclass
class Fault:
    """Strikes requests that match a pattern such as `PATCH /channels/*/messages/*`."""

    pattern: str
    # None only delays.
    status: int | None = None
    code: int = 0
    # None strikes for ever.
    times: int | None = 1
    # The request takes effect, and only its response is spoiled or late.
    after: bool = False
    delay: float = 0
    # Strikes only requests about this message, by whichever route.
    message_id: int | None = None
    struck: int = 0


@dataclass
class Faults:
    planned: list[Fault] = field(default_factory=list)
    # The share of all other requests that fail at random.
    rate: float = 0
    luck: random.Random = field(default_factory=lambda: random.Random(0))

    def add(self, fault: Fault) -> Fault:
        self.planned.append(fault)
        return fault

    def clear(self) -> None:
        self.planned.clear()
        self.rate = 0

    def strike(self, line: str, message_id: int | None) -> Fault | None:
        for fault in self.planned:
            due = fault.times is None or fault.struck < fault.times
            if due and fault.message_id in (None, message_id) and fnmatchcase(line, fault.pattern):
                fault.struck += 1
                return fault
        if self.rate and self.luck.random() < self.rate:
            status = self.luck.choice((429, 500, 502, 503, RESET))
            return Fault(line, status, after=status != 429 and self.luck.random() < 0.5)
        return None
