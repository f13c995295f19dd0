"""Takes one game back out of a player's totals, by what was stored with their seat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bot.club.ratings import PROVISIONAL_GAMES, Skill
from bot.club.recount import moved
from bot.club.totals import Totals, tallied
from bot.tables.records import SeatResult


class Rated(NamedTuple):
    """What one game did to a rating. The first release stored only the points."""

    points: int
    mu: float | None
    sigma: float | None


class Played(NamedTuple):
    """As much of a game as streaks and the fastest slap need, since those cannot be subtracted."""

    finished_at: float
    won: bool
    fastest_slap_ms: int | None


def without(
    totals: Totals, seat: SeatResult, rated: Rated | None, others: Sequence[Played]
) -> Totals:
    """`others` are the rest of the games in these totals, oldest first."""
    runs = [len(list(run)) if won else 0 for won, run in groupby(game.won for game in others)]
    slaps = (game.fastest_slap_ms for game in others if game.fastest_slap_ms is not None)
    tally = Counter({pair[0]: pair[1] for pair in totals.slap_tally}) - tallied(seat.slaps_ms)
    stayed, games = seat.finish != "left", totals.games - 1
    totals = replace(
        totals.with_slaps(tally, min(slaps, default=None)),
        games=games,
        wins=max(0, totals.wins - (seat.finish == "won")),
        finished=max(0, totals.finished - stayed),
        streak=min(games, runs[-1] if runs else 0),
        best_streak=min(games, max(runs, default=0)),
    )
    if rated is None or not totals.rated_games:
        return totals
    skill = _skill_without(Skill(totals.mu, totals.sigma), rated)
    return replace(
        totals,
        rated_games=totals.rated_games - 1,
        rated_finished=max(0, totals.rated_finished - stayed),
        mu=skill.mu,
        sigma=skill.sigma,
        rating=skill.rating,
        gain=totals.gain - rated.points,
    )


def settled(totals: Totals) -> Totals:
    """All-time totals, from which a game was taken, may be a newcomer's again."""
    if not totals.rated_games:
        totals = replace(totals, **Skill()._asdict(), rating=Skill().rating)
    return replace(totals, provisional=totals.rated_games < PROVISIONAL_GAMES)


def _skill_without(skill: Skill, rated: Rated) -> Skill:
    exact = Skill(skill.mu - (rated.mu or 0), skill.sigma - (rated.sigma or 0))
    # Rounding must not make the rating move by other than the points that the recap showed.
    return moved(exact, skill.rating - rated.points - exact.rating)
