"""The periodic log line that tells a host how the bot is keeping up."""

import logging
from collections.abc import Callable

from bot.delivery.throttle import Throttle

log = logging.getLogger(__name__)


class Report:
    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._answers: list[float] = []
        self._waited_before = 0.0
        self.on_answer: Callable[[float], None] = lambda _seconds: None

    @property
    def waited_in_all(self) -> float:
        return self._waited_before + self._throttle.waited

    def answered(self, seconds: float) -> None:
        self._answers.append(seconds)
        self.on_answer(seconds)

    def write(self, tables: int) -> None:
        """Log the figures since the last line, and start anew."""
        answers, self._answers = sorted(self._answers), []
        throttle = self._throttle
        median, slowest = (
            answers[int(len(answers) * share)] * 1000 if answers else 0 for share in (0.5, 0.99)
        )
        log.info(
            "Tables open: %d; taps: %d, answered in %.0f ms (p50), %.0f ms (p99); "
            "waits for the rate limit: %d, %.1f s in all",
            tables,
            len(answers),
            median,
            slowest,
            throttle.waits,
            throttle.waited,
        )
        self._waited_before += throttle.waited
        throttle.waits, throttle.waited = 0, 0.0
