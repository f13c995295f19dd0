"""One ranking, with no shared places.

Swiss: points, then the average points of the opponents met, then the average of that figure over
those opponents, then seed. Knockout: how far each got, then seed. The banned come last.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.club.tournaments.state import Tournament

WIN, DRAW = 3, 1


class Standing(NamedTuple):
    place: int
    number: int
    points: int
    opponents_points: Fraction
    # The last round in which they had a seat or a bye.
    reached: int


def points(t: Tournament) -> list[int]:
    """By entrant. A bye is a win; a voided table and a missed round are worth nothing."""
    scores = [0] * len(t.entrants)
    for matches in t.rounds:
        for match in matches:
            for n in () if match.voided else match.winners:
                scores[n] += WIN if len(match.winners) == 1 else DRAW
    return scores


def ranking(t: Tournament) -> list[Standing]:
    """Best first: as things stand, and final once the tournament has finished."""
    met: list[list[int]] = [[] for _ in t.entrants]
    reached = [0] * len(t.entrants)
    for round_number, matches in enumerate(t.rounds, 1):
        for match in matches:
            for n in match.seats:
                reached[n] = round_number
                if match.decided and not match.voided:
                    met[n] += [other for other in match.seats if other != n]

    def average(figures: Sequence[int | Fraction]) -> list[Fraction]:
        return [Fraction(sum(figures[n] for n in others), len(others) or 1) for others in met]

    scores = points(t)
    first = average(scores)
    second = average(first)
    still_in = set(t.still_in)

    def merit(n: int) -> tuple[int | Fraction, ...]:
        if t.knockout:
            return n in still_in, reached[n], scores[n]
        return scores[n], first[n], second[n]

    order = sorted(
        range(len(t.entrants)),
        key=lambda n: (t.entrants[n].left != "banned", merit(n), -n),
        reverse=True,
    )
    return [Standing(at, n, scores[n], first[n], reached[n]) for at, n in enumerate(order, 1)]


def champion(t: Tournament) -> int | None:
    """Who has the title. Nobody gets it by byes alone, or from a final that was voided."""
    if t.phase != "finished":
        return None
    best = ranking(t)[0].number
    won = [m for matches in t.rounds for m in matches if best in m.winners and len(m.seats) > 1]
    if t.knockout:
        earned = bool(won) and best in t.still_in and not won[-1].voided
    else:
        earned = any(not match.voided for match in won) and t.entrants[best].left != "banned"
    return best if earned else None
