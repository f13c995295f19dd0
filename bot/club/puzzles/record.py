"""One person's latest try at one game's daily puzzle, and their streak. Only a first try counts."""

from datetime import date
from typing import Literal, NamedTuple, Self

from bot.club.puzzles.daily import DAY

Result = Literal["open", "solved", "missed"]


class Record(NamedTuple):
    day: date = date.min
    # `Practice.path`, up to the last move that cannot be taken back.
    path: str = ""
    result: Result = "open"
    # Days solved in a row. While the result is open, those up to the day before.
    streak: int = 0
    best_streak: int = 0
    # The ids of the channels in which this result was shared, with spaces between.
    shared_in: str = ""

    def on(self, day: date) -> "Record":
        """As that day finds it. A record never goes back to an earlier day."""
        if day <= self.day:
            return self
        unbroken = self.result == "solved" and self.day + DAY == day
        return Record(day, streak=self.streak if unbroken else 0, best_streak=self.best_streak)

    def moved(self, path: str, result: Result) -> Self:
        streak = {"open": self.streak, "solved": self.streak + 1, "missed": 0}[result]
        best = max(streak, self.best_streak)
        return self._replace(path=path, result=result, streak=streak, best_streak=best)
