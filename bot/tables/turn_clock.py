"""How long the players have for what they were last asked, as a value."""

from dataclasses import dataclass, replace
from typing import Self

from bot.engine import AnyGame
from bot.engine.capabilities import time_limit
from bot.tables.pace import pace_of
from bot.tables.table import Table


def allowance(table: Table, game: AnyGame) -> float:
    """The whole time that the question now being asked is given."""
    pace = pace_of(table.options)
    if not table.started:
        return pace.lobby
    least = time_limit(game, table.state)
    # Someone playing alone holds nobody up.
    if least is None or len(table.people) < 2:
        return pace.turn
    return min(pace.turn, max(pace.answer, least))


@dataclass(frozen=True, slots=True)
class TurnClock:
    """Saved only for a slow table. At a live one, a restart gives the whole time again."""

    asked_at: float
    deadline: float
    # The whole time that this question is given, and how long before its end comes the warning.
    allowance: float
    warning: float
    warned: bool = False
    paused_at: float | None = None
    # Which of a slow table's two notices have been dealt with.
    told: bool = False
    reminded: bool = False

    @classmethod
    def start(cls, table: Table, game: AnyGame, now: float, paused_at: float | None = None) -> Self:
        pace, seconds = pace_of(table.options), allowance(table, game)
        warning = min(pace.warning if table.started else pace.lobby_warning, seconds / 2)
        return cls(now, now + seconds, seconds, warning, False, paused_at)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def extended(self, seconds: float) -> Self:
        return replace(self, deadline=self.deadline + seconds, warned=False) if seconds else self

    def leaving(self, seconds: float, now: float) -> Self:
        """With at least this long still to go."""
        return self.extended(max(0.0, now + seconds - self.deadline))

    def after_outage(self, now: float) -> Self:
        """A slow table's deadline stands, unless it has passed: then the time begins again."""
        if self.deadline > now:
            return replace(self, paused_at=None)
        return replace(self.leaving(self.allowance, now), asked_at=now, paused_at=None)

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
