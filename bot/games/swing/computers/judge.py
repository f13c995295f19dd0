"""How good a position is at the end of a turn, roughly as the log-odds of winning.

The weights are rounded from logistic regressions on games between computers: one set for two
sides, and one for a crowd.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from bot.games.swing.rules import ORGASM, Card, Mode, Piece, Seat, catalogue, opponents
from bot.games.swing.rules.meters import verdict
from bot.games.swing.rules.state import CROWDS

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
    skills = sum(_HASHTAGS.get(hashtag, 0) for hashtag in body.hashtags)
    if card.when:
        skills += 0.2 + 0.08 * card.cost
    return 0.14 * body.prowess + 0.1 * body.endurance + skills + 0.1 * (card.type == "guest")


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


def room_force(room: Sequence[Piece]) -> Force:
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
    forces = [room_force(seat.room) for seat in seats]
    if mode in CROWDS:
        standings = [
            _standing_in_a_crowd(seats, forces, hand_counts[p], p, (p - top - 1) % players)
            for p in range(players)
        ]
        return standings.pop(me) - log(sum(map(exp, standings)))
    worth = 0.0
    for player, seat in enumerate(seats):
        force, up_next = forces[player], player == (top + 1) % players
        rivals = opponents(mode, player, players)
        standing = force.worth + CARD_IN_HAND * hand_counts[player] + 0.3 * min(seat.inspiration, 5)
        for other in rivals:
            standing += _race(force, seats[other].meter, forces[other].guard, up_next) / len(rivals)
        if mode != "couples" and force.own_points >= ORGASM - seat.meter:
            standing += 4 if up_next else 0.8
        worth += -standing if me in rivals else standing
    return worth


def _standing_in_a_crowd(
    seats: Sequence[Seat], forces: Sequence[Force], hand: int, player: int, wait: int
) -> float:
    """Here the most Pleasure earns the credit, so what counts is one's best share of a meter."""
    chances = []
    for other, seat in enumerate(seats):
        if other != player:
            shares = dict(seat.received)
            share = shares.pop(player, 0)
            rival = max(shares.values(), default=0)
            chances.append((2 * share - max(share, rival) + seat.meter / 2, share, rival, other))
    _, share, rival, target = max(chances)
    force, guard, left = forces[player], forces[target].guard, max(1, ORGASM - seats[target].meter)
    standing = 0.7 * force.worth + 0.1 * hand + 0.24 * min(seats[player].inspiration, 5)
    standing += (1.8 * share - 0.5 * rival - 0.65 * seats[player].meter) / ORGASM
    standing -= 0.38 * wait + 0.13 * guard
    if share + left < rival:
        return standing
    full, through = 1 - left / ORGASM, min(1, max(0, force.prowess - guard) / left)
    standing += (2.1 if share > rival else 1.3) * full + 0.4 * min(1.5, force.prowess / left)
    if wait:
        return standing + 1.25 * through
    return standing + 2.4 * full**6 + 3.4 * through + 0.7 * (through == 1)


def _race(force: Force, meter: int, guard: int, up_next: bool) -> float:
    """How near this Room is to filling that meter."""
    full, left = meter / ORGASM, max(1, ORGASM - meter)
    through = min(1, max(0, force.prowess - guard) / left) if meter < ORGASM else 1
    worth = 0.7 * full + 0.5 * min(1.5, force.prowess / left) - 0.04 * min(guard, 12) * full
    if up_next:
        return worth + 1.9 * full**6 + through + 1.2 * (through == 1)
    return worth + 1.1 * full**6 + 0.5 * through + 0.2 * (through == 1)
