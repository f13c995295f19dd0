"""Skill ratings, by openskill's Plackett-Luce model. Only a win can raise one."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.club.repeats import History, weights
from bot.tables.records import SeatResult

PROVISIONAL_GAMES = 10
FIRST_RATING = 1000
_POINTS_PER_MU = 15
# Cards are mostly luck, so one game says less than the model's default assumes.
_MODEL = PlackettLuce(beta=12.5)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The number shown. It leaves sigma out, or merely playing and losing would raise it."""
        return round(FIRST_RATING + (self.mu - _MODEL.mu) * _POINTS_PER_MU)

    def towards(self, other: "Skill", share: float) -> "Skill":
        return Skill(*(old + (new - old) * share for old, new in zip(self, other, strict=True)))


def rate(
    seats: Sequence[SeatResult], skills: Mapping[int, Skill], history: History | None = None
) -> dict[int, tuple[Skill, float]]:
    """New skills by player number, for those whom this game rates, and its weight for each.

    `skills` lists the people who were dealt in.
    """
    winners: dict[int, list[int]] = {}
    losers: dict[int, list[int]] = {}
    for player in skills:
        if seats[player].finish != "void":
            teams = winners if seats[player].finish == "won" else losers
            teams.setdefault(seats[player].team, []).append(player)

    rated: dict[int, Skill] = {}
    # Unless a person beat a person, those who stayed have shown nothing about each other.
    if winners and losers:
        sides = [*winners.values(), *losers.values()]
        after = _play([[skills[player] for player in side] for side in sides], len(winners))
        for side, team in zip(sides, after, strict=True):
            for player, skill in zip(side, team, strict=False):
                # The model would reward a weak player for sharing last place with a strong one.
                bound = max if seats[player].finish == "won" else min
                rated[player] = skill._replace(mu=bound(skill.mu, skills[player].mu))

    # The losers share the cost of a game. A leaver bears it alone, as in a game of two against
    # the table's average, in which void seats and other leavers count.
    for player, skill in skills.items():
        others = [other for number, other in skills.items() if number != player]
        if seats[player].finish == "left" and others:
            average = Skill(*map(fmean, zip(*others, strict=True)))
            _, (beaten,) = _play([[average], [skill]], winners=1)
            rated[player] = min(beaten, rated.get(player, beaten))
    shares = weights(history or {}, seats, list(skills))
    # Leaving always costs in full, or it would be a cheap way out against a regular opponent.
    shares = {p: 1.0 if seats[p].finish == "left" else shares.get(p, 1.0) for p in rated}
    return {p: (skills[p].towards(rated[p], share), share) for p, share in shares.items()}


def _play(sides: Sequence[Sequence[Skill]], winners: int) -> list[list[Skill]]:
    """Rate one game, which the first `winners` sides won."""
    # The model adds up a team's skills, so a missing partner is taken to be one's equal.
    size = max(map(len, sides))
    teams = [[_MODEL.rating(*skill) for skill in islice(cycle(side), size)] for side in sides]
    after = _MODEL.rate(teams, ranks=[int(n >= winners) for n in range(len(sides))])
    return [[Skill(new.mu, new.sigma) for new in team] for team in after]
