"""A shedding game at one moment, and the part of it that one player sees."""

from typing import Literal, NamedTuple

from bot.engine import Luck

Phase = Literal[
    "play",  # play a card, or draw
    "keep",  # play or keep the card just drawn
    "target",  # whom to swap with
    "direction",  # which way a SUPER SWAP goes
    "change",  # which other colour to change to
    "color",  # name any colour, after a swap or a colourless first card
    "race",
    "over",
]


class Rules(NamedTuple):
    """The house rules that matter after the deal. Saved by position: only add at the end."""

    wild_switch: bool = False
    swap_seats: bool = False
    false_slap: Literal["off", "draw", "skip", "pot"] = "off"


class State(NamedTuple):
    """Hands are listed by player and kept sorted. Each pile's top card is last."""

    rules: Rules
    luck: Luck
    hands: tuple[tuple[str, ...], ...]
    draw: tuple[str, ...]
    discard: tuple[str, ...]
    # None only until the dealer names the first colour.
    color: str | None
    # Who sits in each seat, going left.
    seating: tuple[int, ...]
    active: int
    phase: Phase = "play"
    turn: int = 1
    question: int = 0
    # A playable card just drawn, and a card whose choice is owed. Both are still in the hand.
    drawn: str | None = None
    picked: str | None = None
    # Under swap_seats, who now sits where this turn's SWAP was played from.
    traded_with: int | None = None
    # Those with a false slap still to answer for, and the cheese doodles paid so far.
    owing: tuple[int, ...] = ()
    pot: int = 0


class View(NamedTuple):
    game: str
    rules: Rules
    player: int | None
    hand: tuple[str, ...]
    counts: tuple[int, ...]
    draw_count: int
    discard: tuple[str, ...]
    color: str | None
    seating: tuple[int, ...]
    active: int
    # To others, a choice that is still private looks like "play".
    phase: Phase
    turn: int
    drawn: str | None
    picked: str | None
    traded_with: int | None
    owing: tuple[int, ...]
    pot: int


def left_of(seating: tuple[int, ...], player: int, seats: int = 1) -> int:
    return seating[(seating.index(player) + seats) % len(seating)]


def next_player(seating: tuple[int, ...], player: int, traded_with: int | None) -> int:
    """Who sits left of the seat where the turn began, passing its player if they moved there."""
    following = left_of(seating, player if traded_with is None else traded_with)
    return left_of(seating, following) if following == player else following
