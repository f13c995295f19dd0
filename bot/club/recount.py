"""Finds totals that cannot be right, and counts them again from a person's games."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import TypeAdapter

from bot.club.ratings import FIRST_RATING, Skill
from bot.club.totals import Totals, periods_of
from bot.tables.records import GameResult, RatingChange

_TOTALS = TypeAdapter(Totals)
# Far beyond any real figure, and well within the database's integers.
_MOST = 10**8


def sound_totals(stored: Mapping[str, Any]) -> Totals:
    """Raises ValueError."""
    try:
        totals = _TOTALS.validate_python(stored)
        parts = (totals.wins, totals.finished, totals.streak, totals.best_streak)
        if (
            all(0 <= part <= totals.games < _MOST for part in (*parts, totals.rated_games))
            and all(0 <= time < _MOST and times > 0 for time, times in totals.slap_tally)
            and 0 < totals.sigma < 2 * Skill().sigma
            and totals.rating == Skill(totals.mu).rating
        ):
            return totals
    except (ValueError, OverflowError):
        pass
    raise ValueError("its figures do not add up")


def recount(
    user_id: int, period: str, games: Iterable[tuple[GameResult, RatingChange | None]]
) -> Totals:
    """Oldest game first. Ratings are those given then; how sure they were is not kept."""
    totals, first = Totals(), Skill()
    points_per_mu = Skill(first.mu + 1).rating - FIRST_RATING
    for result, change in games:
        for seat in result.seats:
            if seat.user_id == user_id and seat.finish != "void" and period in periods_of(result):
                totals = totals.after_game(seat)
                if change:
                    skill = Skill(first.mu + (change.after - FIRST_RATING) / points_per_mu)
                    totals = totals.after_rating(seat, skill, change)
    return totals
