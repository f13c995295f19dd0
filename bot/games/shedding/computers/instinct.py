"""How a search plays its own later turns: the move that leaves the best position, by the judge."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.games.shedding.computers.judge import Feature, Weights, color_features, hand_features
from bot.games.shedding.computers.packing import SIZE, SWAPPING, Card
from bot.games.shedding.computers.playout import Playout

# Log odds that count as certain.
_WON = 30.0


class Choice(NamedTuple):
    """A whole turn: a card or none, the seat whose hand it brings, and any colour named."""

    card: Card | None
    other: int
    color: int | None = None


class Option(NamedTuple):
    log_odds: float
    choice: Choice
    features: list[Feature]


def options(playout: Playout, weights: Weights) -> list[Option]:
    """Begin the turn, drawing if need be, and judge each card with each of its targets."""
    hands, seat, packing = playout.hands, playout.seat, playout.packing
    playable = packing.on_color[playout.color]
    found = []
    if not hands[seat] & playable.any:
        playout.draw_for(seat)
        if packing.may_keep or not hands[seat] & playable.any:
            found.append(_judge(playout, weights, None, seat))
    for card in playable.cards:
        if hands[seat] & card.mask:
            for other in targets(card, seat, len(hands)):
                found.append(_judge(playout, weights, card, other))
    return found


def targets(card: Card, seat: int, seats: int) -> Iterable[int]:
    """The seats whose hand a card can take, or just its own if it trades nothing."""
    if card.effect == "super":
        return {(seat + 1) % seats, (seat - 1) % seats}
    if card.effect in SWAPPING:
        return (other for other in range(seats) if other != seat)
    return (seat,)


def follow(playout: Playout, weights: Weights, choice: Choice) -> None:
    """Finish the turn, naming a colour that was left open once the new hand is seen."""
    seat, (card, other, color) = playout.seat, choice
    owed = card is not None and playout.play(card, other)
    playout.end_turn(seat)
    if color is None and owed:
        mine, following = playout.hands[playout.me], playout.hands[playout.seat]
        colors = range(len(playout.packing.colors))
        _, color, _ = _best_color(playout, weights, mine, following, colors)
    if color is not None:
        playout.color = color


def _judge(playout: Playout, weights: Weights, card: Card | None, other: int) -> Option:
    """Judge a move by what its player can foresee: cards that luck moves change only sizes."""
    hands, seat, packing = playout.hands[:], playout.seat, playout.packing
    effect = card.effect if card else "plain"
    me, colors = seat, [playout.color]
    if card:
        hands[seat] -= card.unit + (effect == "slap" and hands[seat] & SIZE > 1)
        if not hands[seat] & SIZE:
            return Option(_WON, Choice(card, other), [])
    if effect == "change":
        colors = [color for color in range(len(packing.colors)) if color != playout.color]
    elif effect == "super":
        turn = 1 if other == (seat + 1) % len(hands) else -1
        hands = hands[turn:] + hands[:turn]
    elif effect in SWAPPING:
        colors = list(range(len(packing.colors)))
        if packing.swap_seats:
            me = other
        else:
            hands[seat], hands[other] = hands[other], hands[seat]
        if effect == "swap2":
            hands[other] += 2
    mine = hands.pop(me)
    following = seat + (me > seat)
    rivals = hands[following:] + hands[:following]
    features = hand_features(packing, mine, rivals, effect)
    for_color, color, more = _best_color(playout, weights, mine, rivals[0], colors)
    choice = Choice(card, other, color if effect == "change" else None)
    return Option(_total(weights, features) + for_color, choice, features + more)


def _best_color(
    playout: Playout, weights: Weights, mine: int, following: int, colors: Iterable[int]
) -> tuple[float, int, list[Feature]]:
    judged = []
    for color in colors:
        features = color_features(playout.packing, mine, following, color)
        judged.append((_total(weights, features), color, features))
    return max(judged)


def _total(weights: Weights, features: list[Feature]) -> float:
    total = 0.0
    for feature in features:
        total += weights.get(feature, 0.0)
    return total
