"""Finds totals that cannot be right, and counts them again from a person's games."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import TypeAdapter

from bot.club.periods import ALL_TIME
from bot.club.ratings import Skill
from bot.club.totals import Totals, periods_of
from bot.tables.records import GameResult, RatingChange, SeatResult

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
    totals = Totals()
    for result, change in games:
        for seat in result.seats:
            if seat.user_id == user_id:
                totals = add_game(totals, period, result, seat, change)
    return totals


def add_game(
    totals: Totals, period: str, result: GameResult, seat: SeatResult, change: RatingChange | None
) -> Totals:
    if seat.finish == "void" or period not in periods_of(result):
        return totals
    totals = totals.after_game(seat)
    if not change:
        return totals
    if period == ALL_TIME:
        # An earlier game may have been voided since.
        after = totals.rating + change.after - change.before
        change = change._replace(before=totals.rating, after=after)
    return totals.after_rating(seat, moved(Skill(), change.after - Skill().rating), change)


def moved(skill: Skill, points: int) -> Skill:
    """The skill whose rating is this many points higher."""
    points_per_mu = Skill(Skill().mu + 1).rating - Skill().rating
    return skill._replace(mu=skill.mu + points / points_per_mu)
