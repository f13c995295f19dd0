"""Which puzzle belongs to which day. Days are in UTC, so everyone has the same one."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import cache

import data
from bot.club.practice import Practice
from bot.engine.puzzles import SOLVER, AnyPuzzles
from bot.games.registry import PACKAGES

DAY = timedelta(days=1)
# Someone who is in the middle of a puzzle at midnight has this long to finish it.
GRACE_SECONDS = 15 * 60


def puzzles_of(game: str) -> AnyPuzzles:
    return PACKAGES[game].puzzles[game]


@cache
def positions(game: str) -> Sequence[str]:
    """Whole weeks, from a Monday."""
    file = data.ROOT / PACKAGES[game].folder / "puzzles" / f"{game}.txt"
    lines = file.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def puzzle_on(game: str, day: date) -> Practice:
    every, puzzles = positions(game), puzzles_of(game)
    # The calendar's first day was a Monday.
    line = every[(day.toordinal() - 1) % len(every)]
    return Practice(puzzles.game, puzzles.read(line), SOLVER)


def day_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def is_current(day: date, moment: float) -> bool:
    return day in (day_at(moment), day_at(moment - GRACE_SECONDS))


def ends_at(day: date) -> int:
    return int(datetime.combine(day + DAY, time(), UTC).timestamp())
