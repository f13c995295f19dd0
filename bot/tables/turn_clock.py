"""How long the players have for what they were last asked, as a value."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine import AnyGame
from bot.engine.capabilities import time_limit
from bot.tables.table import Table

LOBBY_SECONDS = 15 * 60
# Discord's countdown can freeze on a phone, so the end is also announced.
WARNING_SECONDS = 15
LOBBY_WARNING_SECONDS = 120


@dataclass(frozen=True, slots=True)
class TurnClock:
    """Not saved: after a restart, whoever is asked gets their whole time again."""

    asked_at: float
    deadline: float
    # The whole time that this question is given, and how long before its end comes the warning.
    allowance: float
    warning: float
    warned: bool = False
    paused_at: float | None = None

    @classmethod
    def start(cls, table: Table, game: AnyGame, now: float, paused_at: float | None = None) -> Self:
        if not table.started:
            return cls(
                now, now + LOBBY_SECONDS, LOBBY_SECONDS, LOBBY_WARNING_SECONDS, False, paused_at
            )
        usual = table.options.turn_seconds
        seconds = min(usual, time_limit(game, table.state) or usual)
        return cls(now, now + seconds, seconds, min(WARNING_SECONDS, seconds / 2), False, paused_at)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def extended(self, seconds: float) -> Self:
        return replace(self, deadline=self.deadline + seconds, warned=False) if seconds else self

    def excused(self, now: float) -> Self:
        """With at least the whole time still to go."""
        return self.extended(max(0.0, now + self.allowance - self.deadline))

    def stopped(self, now: float) -> Self:
        return self if self.paused else replace(self, paused_at=now)

    def resumed(self, now: float) -> Self:
        """With the lost time given back."""
        if self.paused_at is None:
            return self
        lost = now - max(self.paused_at, self.asked_at)
        return replace(
            self, asked_at=self.asked_at + lost, deadline=self.deadline + lost, paused_at=None
        )
