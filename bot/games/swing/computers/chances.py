"""The chance of winning an imagined deal as a turn begins, with everyone playing as `normal`.

Each side has a list of features. Their weighted sum is its standing, and a softmax of the
standings gives the chances. `review.fit` learns the weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp

import data
from bot.games.swing.computers.judge import Force, card_worth, room_force
from bot.games.swing.rules import ORGASM, Mode, Seat, State, catalogue, opponents, teams
from bot.games.swing.rules.state import CROWDS

WEIGHTS = data.ROOT / "swing/computers/chances.json"


def course(mode: Mode) -> str:
    return "crowd" if mode in CROWDS else mode


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights


def sides(state: State) -> Sequence[tuple[int, ...]]:
    return teams(state.rules.mode) or [(player,) for player in range(len(state.seats))]


def chance(state: State, me: int) -> float:
    if state.outcome:
        return float(me in state.outcome.winners)
    weights = _weights()[course(state.rules.mode)]
    odds = [
        exp(sum([weights.get(name, 0.0) * value for name, value in side.items()]))
        for side in features(state)
    ]
    return next(odds[at] for at, side in enumerate(sides(state)) if me in side) / sum(odds)


def features(state: State) -> list[dict[str, float]]:
    """By side. Partners' features add up."""
    forces = [room_force(seat.room) for seat in state.seats]
    found = []
    for side in sides(state):
        total: dict[str, float] = {}
        for player in side:
            for name, value in _of_host(state, forces, player).items():
                total[name] = total.get(name, 0.0) + value
        found.append(total)
    return found


def _of_host(state: State, forces: Sequence[Force], player: int) -> dict[str, float]:
    seats, mode = state.seats, state.rules.mode
    seat, force = seats[player], forces[player]
    wait = (player - state.top) % len(seats)
    rivals = opponents(mode, player, len(seats))
    hand, coming = _of_hand(seat, state.hands[player])
    target = max(rivals, key=lambda other: _appeal(mode, seats[other], player))
    meter, guard = seats[target].meter, forces[target].guard
    full, left, prowess = meter / ORGASM, max(1, ORGASM - meter), force.prowess + coming
    through = min(1, max(0, prowess - guard) / left)
    race = {
        "to move": 1.0,
        "full": full,
        "full squared": full**2,
        "nearly full": full**6,
        "reach": min(1.5, prowess / left),
        "reach by guard": min(1, prowess / (left + guard)) ** 2,
        "through": through,
        "all through": float(through == 1),
        "their guard": min(guard, 16) / 8 * full,
        "unguarded": full * (not guard),
        "finishes self": float(0 < ORGASM - seat.meter <= force.own_points),
        "pleases self": min(1, force.own_points / max(1, ORGASM - seat.meter)),
    }
    if mode in CROWDS:
        shares = dict(seats[target].received)
        share = shares.pop(player, 0)
        rival = max(shares.values(), default=0)
        credit = share + left >= rival
        race = {name: value * credit for name, value in race.items()}
        race |= {"share": share / ORGASM, "rival's share": rival / ORGASM}
        race["leads"] = full * (share > rival)
    guests = sum(catalogue()[piece.card].type == "guest" for piece in seat.room)
    standing = {
        "room": force.worth,
        "prowess": force.prowess / 8,
        "guard": force.guard / 8,
        "guests": guests / 2,
        "inspiration": min(seat.inspiration, 6) / 3,
        **hand,
    }
    # What is built matters less as the end comes nearer.
    late = max(each.meter for each in seats) / ORGASM
    return {
        **standing,
        **{f"late {name}": value * late for name, value in standing.items()},
        **{f"{name} {min(wait, 2)}": value for name, value in race.items()},
        "wait": wait / 2,
        "own meter": seat.meter / ORGASM,
        "all meters": sum(seats[other].meter for other in rivals) / ORGASM,
        "finished": sum(seats[other].meter == ORGASM for other in rivals),
    }


def _appeal(mode: Mode, seat: Seat, player: int) -> float:
    """How likely this is the meter that the player will fill."""
    if mode not in CROWDS:
        return seat.meter % ORGASM - (seat.meter == ORGASM)
    shares = dict(seat.received)
    share = shares.pop(player, 0)
    return 2 * share - max([share, *shares.values()]) + seat.meter / 2


def _of_hand(seat: Seat, hand: Sequence[str]) -> tuple[dict[str, float], int]:
    """A hand's features, and the Prowess that it can add in one turn."""
    cards = sorted((catalogue()[card] for card in hand), key=lambda card: -card.cost)
    locations = sorted((card.inspiration for card in cards if card.inspiration), reverse=True)
    purse, soon = seat.inspiration + sum(locations[:1]), seat.inspiration + sum(locations[:3])
    now = later = beyond = 0.0
    prowess = 0
    for card in cards:
        if card.inspiration:
            continue
        worth = card_worth(card, card)
        if card.cost <= purse:
            purse, now, prowess = purse - card.cost, now + worth, prowess + card.prowess
        elif card.cost <= soon:
            later += worth
        else:
            beyond += worth
    found = {"playable": now, "playable soon": min(later, 4), "too dear": beyond}
    return found | {"inspiration soon": min(soon, 5) / 3, "cards": len(cards) / 4}, prowess
