"""Skill ratings, by openskill's Plackett-Luce model. Only a win can raise one."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.tables.records import SeatResult

PROVISIONAL_GAMES = 10
FIRST_RATING = 1000
_POINTS_PER_MU = 15
# Cards are mostly luck, so one game says less than the model's default assumes.
_MODEL = PlackettLuce(beta=12.5)
_PLACES = {"won": 0, "lost": 1, "left": 2}


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The number shown. It leaves sigma out, or merely playing and losing would raise it."""
        return round(FIRST_RATING + (self.mu - _MODEL.mu) * _POINTS_PER_MU)


def rate(seats: Sequence[SeatResult], skills: Mapping[int, Skill]) -> dict[int, Skill]:
    """New skills by player number, for those whom this game rates. `skills` lists the people."""
    partners: dict[tuple[int, str], list[int]] = {}
    for player in skills:
        partners.setdefault((seats[player].team, seats[player].finish), []).append(player)
    sides = list(partners.values())
    rated: dict[int, Skill] = {}

    counted = [side for side in sides if seats[side[0]].finish != "void"]
    places = [_PLACES[seats[side[0]].finish] for side in counted]
    # Unless a person beat a person, those who stayed have shown nothing about each other.
    if _PLACES["won"] in places and len(set(places)) > 1:
        rated = _play(counted, places, skills)

    # A leaver comes last, behind void seats and other leavers too.
    for leaver in (player for player in skills if seats[player].finish == "left"):
        others = [rest for side in sides if (rest := [p for p in side if p != leaver])]
        if others:
            rated[leaver] = _play([*others, [leaver]], [0] * len(others) + [1], skills)[leaver]

    # The model would reward a weak player for sharing last place with a strong one.
    for player, skill in rated.items():
        bound = max if seats[player].finish == "won" else min
        rated[player] = skill._replace(mu=bound(skill.mu, skills[player].mu))
    return rated


def _play(
    sides: Sequence[Sequence[int]], places: Sequence[int], skills: Mapping[int, Skill]
) -> dict[int, Skill]:
    # The model adds up a team's skills, so a missing partner is taken to be one's equal.
    size = max(map(len, sides))
    teams = [[_MODEL.rating(*skills[p]) for p in islice(cycle(side), size)] for side in sides]
    after = _MODEL.rate(teams, ranks=list(places))
    return {
        player: Skill(new.mu, new.sigma)
        for side, team in zip(sides, after, strict=True)
        for player, new in zip(side, team, strict=False)
    }
