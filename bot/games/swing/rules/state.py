"""A game of SWING! at one moment, and the part of it that one player sees.

These tuples are saved by position: only add fields at the end, with a default.
"""

from functools import cache
from typing import Literal, NamedTuple

from bot.engine import Luck, Move, Outcome
from bot.games.swing.rules.cards import Hashtag

ORGASM = 24
OPENING_HAND = 7
REFILL_HAND = 8
ROOM_CAP = 6
ROUND_LIMIT = 30

Mode = Literal["monogamous", "triad", "couples", "orgy"]
# The free-for-alls.
CROWDS = ("triad", "orgy")

# The Top and Switch phases hold no decision, so a game never rests in them.
Phase = Literal[
    "redraw",  # everyone keeps or redraws their opening hand
    "foreplay",  # the Top places and Introduces
    "answer",  # the Bottoms' half of Foreplay
    "seduction",  # the Top tags
    "resist",  # the Seduced Bottoms' half of Seduction
    "aftercare",
    "over",
]


class Rules(NamedTuple):
    mode: Mode = "monogamous"
    refill: bool = False
    # Games saved before there were sets have the first.
    card_set: int = 1


class Piece(NamedTuple):
    """A Guest, a Move or a stand-alone Object in the Room."""

    # Unique in the game, and at least 10. See `host_of`.
    uid: int
    card: str
    # With equipment and without lost Endurance. Both are 0 on a card that cannot Seduce.
    prowess: int = 0
    endurance: int = 0
    hashtags: tuple[Hashtag, ...] = ()
    equipped: tuple[str, ...] = ()
    # What it is tagged to do; empty while untagged.
    tag: Literal["", "seduce", "resist", "use"] = ""
    # A player's number, or a piece's uid.
    target: int | None = None
    # What is left of this turn's Buffs and Debuffs, once the Seduction has resolved.
    extra_prowess: int = 0
    extra_endurance: int = 0


class Seat(NamedTuple):
    """What everyone can see of a Host."""

    room: tuple[Piece, ...] = ()
    locations: tuple[str, ...] = ()
    laundry: tuple[str, ...] = ()
    # What the Locations give each turn, and how much of that is still unspent.
    inspiration: int = 0
    left: int = 0
    placed: bool = False
    meter: int = 0
    # The meter's points as (giver, points), the latest giver last.
    received: tuple[tuple[int, int], ...] = ()
    orgasm_turn: int | None = None
    # Pieces Introduced so far, from which uids are made.
    introduced: int = 0


class Plan(NamedTuple):
    """Moves that nobody else has seen, and the seat and hand that they would leave."""

    moves: tuple[Move, ...]
    seat: Seat
    hand: tuple[str, ...]


class State(NamedTuple):
    """Everything is listed by player. Hands are sorted, and a Library's top card is last."""

    rules: Rules
    luck: Luck
    seats: tuple[Seat, ...]
    hands: tuple[tuple[str, ...], ...]
    libraries: tuple[tuple[str, ...], ...]
    plans: tuple[Plan | None, ...]
    top: int
    phase: Phase
    waiting: tuple[int, ...]
    turn: int = 0
    question: int = 0
    outcome: Outcome | None = None


class Gift(NamedTuple):
    """Pleasure on its way to a meter."""

    giver: int
    receiver: int
    points: int
    card: str


class Firing(NamedTuple):
    """One effect of an arrival or a trigger, as it turned out."""

    player: int
    card: str
    do: str
    # The card that grew, was Buffed or came back from the Laundry.
    target: str = ""
    prowess: int = 0
    endurance: int = 0
    # Points of Pleasure, or cards drawn, and for whom.
    amount: int = 0
    who: str = ""


class Clash(NamedTuple):
    """How one Seducer fares, after Buffs and Debuffs."""

    seducer: Piece
    resister: Piece | None
    points: int


class Preview(NamedTuple):
    """What the plan and the tags in sight would do, if nobody else answered."""

    meters: tuple[int, ...]
    gifts: tuple[Gift, ...] = ()
    clashes: tuple[Clash, ...] = ()
    # Bound for the Laundry, used Moves included.
    leaving: tuple[Piece, ...] = ()
    # What the plan or the Seduction would set off.
    triggers: tuple[Firing, ...] = ()


class View(NamedTuple):
    """The player's own seat and hand are as their plan would leave them."""

    rules: Rules
    player: int | None
    phase: Phase
    turn: int
    top: int
    seats: tuple[Seat, ...]
    hand_counts: tuple[int, ...]
    library_counts: tuple[int, ...]
    hand: tuple[str, ...]
    # The player's own Library, sorted: they know their deck, but not its order.
    library: tuple[str, ...]
    plan: tuple[Move, ...]
    # This player owes a decision. Nothing says whether anyone else does.
    asked: bool
    # During Seduction, and whenever a planned arrival would add to a meter or set off a trigger.
    preview: Preview | None
    outcome: Outcome | None

    def piece(self, uid: int) -> Piece | None:
        return next((piece for piece in self.seats[host_of(uid)].room if piece.uid == uid), None)


def host_of(uid: int) -> int:
    """Each Host numbers their own pieces, so a uid tells nothing of anyone else's plan."""
    return uid % 10


@cache
def going_left(first: int, players: int) -> tuple[int, ...]:
    """Everyone, starting with `first`."""
    return (*range(first, players), *range(first))


def teams(mode: Mode) -> tuple[tuple[int, ...], ...]:
    return ((0, 2), (1, 3)) if mode == "couples" else ()


def opponents(mode: Mode, player: int, players: int) -> tuple[int, ...]:
    """Going left. Partners sit opposite."""
    return going_left(player, players)[1 :: 2 if mode == "couples" else 1]
