"""How a search expects the others to play: much as `normal` does, but now and then at random."""

from bot.games.shedding.computers.normal import MISSING_IS_WORTH, gain_wanted
from bot.games.shedding.computers.packing import BYTE, SIZE, SWAPS, Card
from bot.games.shedding.computers.playout import Playout

_CARELESS_ONE_TURN_IN = 4


def rival_turn(playout: Playout, careful: bool = False, as_normal: bool = False) -> None:
    """A `careful` player never plays at random. `as_normal` is for `play_and_name`."""
    hands, seat, packing = playout.hands, playout.seat, playout.packing
    playable = packing.on_color[playout.color].any
    may_keep = False
    if not hands[seat] & playable:
        playout.draw_for(seat)
        may_keep = packing.may_keep
    if hands[seat] & playable:
        careless = not (careful or playout.roll(_CARELESS_ONE_TURN_IN))
        card, other = (_at_random if careless else _sensibly)(playout, may_keep)
        if card:
            play_and_name(playout, card, other, careless, as_normal)
    playout.end_turn(seat)


def play_and_name(
    playout: Playout, card: Card, other: int, careless: bool = False, as_normal: bool = False
) -> None:
    """Play a card, and name any colour that it calls for.

    `as_normal` is slower and truer: ties fall at random, and cards just drawn stay unseen.
    """
    rest = playout.hands[playout.seat] - card.unit
    holder = playout.seat if playout.packing.swap_seats else other
    if playout.play(card, other):
        given = rest if as_normal else playout.hands[holder]
        changes = card.effect == "change"
        playout.color = _color(playout, None if changes else given, careless, as_normal)


def _color(playout: Playout, given: int | None, careless: bool, random_ties: bool) -> int:
    """The colour to name after giving a hand away, or else to change to."""
    hand, shifts = playout.hands[playout.seat], playout.packing.color_shifts
    colors: list[int] = [
        *range(playout.color + (given is None), len(shifts)),
        *range(playout.color),
    ]
    if careless:
        return colors[playout.roll(len(colors))]
    liking = [hand >> shift & BYTE for shift in shifts]
    if given is not None:
        for color, shift in enumerate(shifts):
            liking[color] += 0 if given >> shift & BYTE else MISSING_IS_WORTH
    best = max(colors, key=liking.__getitem__)
    if not random_ties or best == playout.color:
        return best
    tied = [color for color in colors if liking[color] == liking[best]]
    return tied[playout.roll(len(tied))]


def _at_random(playout: Playout, may_keep: bool) -> tuple[Card | None, int]:
    hands, seat = playout.hands, playout.seat
    if may_keep and playout.roll(2):
        return None, seat
    playable = playout.packing.on_color[playout.color]
    # The bytes of a number add up to its remainder by 255.
    card = playout.any_of(playable.cards, hands[seat], (hands[seat] & playable.any) % BYTE)
    away = (1, -1)[playout.roll(2)] if card.effect == "super" else 1 + playout.roll(len(hands) - 1)
    return card, (seat + away) % len(hands)


def _sensibly(playout: Playout, may_keep: bool) -> tuple[Card | None, int]:
    hands, seat, packing = playout.hands, playout.seat, playout.packing
    hand, playable = hands[seat], packing.on_color[playout.color]
    left = (hand & SIZE) - 1
    trade, other, gain = 0, seat, -SIZE
    if hand & playable.super:
        after, before = (seat + 1) % len(hands), (seat - 1) % len(hands)
        other = before if hands[before] & SIZE <= hands[after] & SIZE else after
        trade, gain = hand & playable.super, left - (hands[other] & SIZE)
    if hand >> SWAPS & BYTE:
        for each, theirs in enumerate(hands):
            if each != seat and left - (theirs & SIZE) > gain:
                trade, other, gain = hand & playable.swap, each, left - (theirs & SIZE)
        if hand & playable.swap2:
            trade, gain = hand & playable.swap2, gain + 2
    plain, change = hand & playable.plain, hand & playable.change
    if plain and change:
        held = [hand >> shift & BYTE for shift in packing.color_shifts]
        plain = 0 if max(held) > held[playout.color] else plain
    cards = hand & playable.slap or plain or change
    slap_wins = left == 1 and hand & playable.slap
    if trade and not slap_wins and (gain >= gain_wanted(len(hands)) or not (cards or may_keep)):
        cards = trade
    return (packing.one_of(cards) if cards else None), other
