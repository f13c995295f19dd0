"""Pleasure Meters: who filled them, and who has therefore won."""

from collections.abc import Iterable, Sequence

from bot.engine import Outcome
from bot.games.swing.rules.state import CROWDS, ORGASM, ROUND_LIMIT, Gift, Mode, Seat, teams


def receive(seat: Seat, giver: int, points: int, turn: int) -> Seat:
    """Points past a full meter are lost, and count for nobody."""
    points = min(points, ORGASM - seat.meter)
    if not points:
        return seat
    received = dict(seat.received)
    received[giver] = received.pop(giver, 0) + points
    meter = seat.meter + points
    return seat._replace(
        meter=meter, received=tuple(received.items()), orgasm_turn=turn if meter == ORGASM else None
    )


def after_gifts(seats: Sequence[Seat], gifts: Iterable[Gift], turn: int) -> list[Seat]:
    after = list(seats)
    for giver, host, points, _ in gifts:
        after[host] = receive(after[host], giver, points, turn)
    return after


def credited(mode: Mode, seat: Seat) -> int:
    """Who is credited with this full meter."""
    if mode in CROWDS:
        return max(reversed(seat.received), key=lambda share: share[1])[0]
    return seat.received[-1][0]


def given(seats: Sequence[Seat]) -> list[int]:
    """The Pleasure that each Host has given to others."""
    totals = [0] * len(seats)
    for host, seat in enumerate(seats):
        for giver, points in seat.received:
            if giver != host:
                totals[giver] += points
    return totals


def verdict(mode: Mode, seats: Sequence[Seat], turn: int) -> Outcome | None:
    """How the game stands at the Switch that ends this turn."""
    everyone, pairs = tuple(range(len(seats))), teams(mode)
    if all(seat.orgasm_turn == turn for seat in seats):
        return Outcome(everyone, "perfect_performance", pairs)
    full = [host for host in everyone if seats[host].meter == ORGASM]
    if pairs:
        winners = {
            player
            for ours, theirs in (pairs, pairs[::-1])
            if all(host in full for host in theirs)
            for player in ours
        }
    else:
        winners = {credited(mode, seats[host]) for host in full}
    if winners:
        return Outcome(tuple(sorted(winners)), "orgasm", pairs)
    if turn < ROUND_LIMIT * len(seats):
        return None
    totals = given(seats)
    sides = {side: sum(totals[p] for p in side) for side in pairs or [(p,) for p in everyone]}
    winners = {p for side, total in sides.items() if total == max(sides.values()) for p in side}
    return Outcome(tuple(sorted(winners)), "round_limit", pairs)
