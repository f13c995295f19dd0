"""How good a position is at the end of a turn, roughly as the log-odds of winning.

The weights are rounded from a logistic regression on 1 v 1 games between computers.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.games.swing import ORGASM, Card, Mode, Piece, Seat, catalogue, opponents
from bot.games.swing.meters import verdict

WIN = 12.0
CARD_IN_HAND = 0.25
_HASHTAGS = {"afterglow": 0.25, "smooth": 0.12, "hard_to_get": 0.1, "tease": 0.06, "plus_one": 0.08}


class Force(NamedTuple):
    worth: float
    prowess: int
    # The Endurance that can resist, and the points that tags can add to the Host's own meter.
    guard: int
    own_points: int


def card_worth(card: Card, body: Card | Piece) -> float:
    """What a card adds to a Room, with the numbers and Hashtags of `body`."""
    if card.tagged:
        return 0.12 + 0.15 * card.cost
    hashtags = sum(_HASHTAGS.get(hashtag, 0) for hashtag in body.hashtags)
    return 0.14 * body.prowess + 0.1 * body.endurance + hashtags + 0.1 * (card.type == "guest")


@lru_cache(maxsize=1024)
def _force_of(piece: Piece) -> Force:
    card = catalogue()[piece.card]
    own_points = sum(
        effect.points
        for effect in card.tagged
        if effect.do == "pleasure" and effect.who in ("you", "both")
    )
    guard = piece.endurance if card.type == "guest" else 0
    return Force(card_worth(card, piece), piece.prowess, guard, own_points)


def _force(room: Sequence[Piece]) -> Force:
    return Force(*map(sum, zip(*map(_force_of, room), strict=True))) if room else Force(0, 0, 0, 0)


def judge(
    mode: Mode, seats: Sequence[Seat], hand_counts: Sequence[int], top: int, turn: int, me: int
) -> float:
    """The position for `me`, as this Top's turn ends."""
    if any(seat.meter == ORGASM for seat in seats) and (outcome := verdict(mode, seats, turn)):
        if me not in outcome.winners:
            return -WIN
        return WIN / 3 if len(outcome.winners) == len(seats) else WIN
    players = len(seats)
    forces = [_force(seat.room) for seat in seats]
    standings = []
    for player, seat in enumerate(seats):
        force, up_next = forces[player], player == (top + 1) % players
        races = [
            _race(force, _meter_for(mode, player, seats[other]), forces[other].guard, up_next)
            for other in opponents(mode, player, players)
        ]
        standing = force.worth + CARD_IN_HAND * hand_counts[player] + 0.3 * min(seat.inspiration, 5)
        if mode == "couples":
            standing += sum(races) / 2
        else:
            standing += max(races)
            if force.own_points >= ORGASM - _meter_for(mode, player, seat):
                standing += 4 if up_next else 0.8
        standings.append(standing)
    theirs = [standings[other] for other in opponents(mode, me, players)]
    if mode == "couples":
        return sum(standings) - 2 * sum(theirs)
    return standings[me] - (max(theirs) + sum(theirs) / len(theirs)) / 2


def _meter_for(mode: Mode, player: int, seat: Seat) -> int:
    """Where the most Pleasure earns the credit, another Host's lead must be made up first."""
    if mode not in ("triad", "orgy") or not seat.received:
        return seat.meter
    shares = dict(seat.received)
    return seat.meter - max(shares.values()) + shares.get(player, 0)


def _race(force: Force, meter: int, guard: int, up_next: bool) -> float:
    """How near this Room is to filling that meter."""
    full, left = meter / ORGASM, max(1, ORGASM - meter)
    through = min(1, max(0, force.prowess - guard) / left) if meter < ORGASM else 1
    worth = 0.7 * full + 0.5 * min(1.5, force.prowess / left) - 0.04 * min(guard, 12) * full
    if up_next:
        return worth + 1.9 * full**6 + through + 1.2 * (through == 1)
    return worth + 1.1 * full**6 + 0.5 * through + 0.2 * (through == 1)
