"""A one-on-one position on a line: `CARD SET|PHASE|SOLVER|RIVAL`. The solver is the Top.

A Host is `METER;INSPIRATION LEFT;PLACED;HAND;LOCATIONS;LAUNDRY;ROOM`. A card in the Room is its id,
followed by `:PROWESS:ENDURANCE` unless those are as printed, and by `+ID` for each that it wears.
`ID*3` is three in a row.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import cast

from bot.engine import Luck
from bot.engine.puzzles import RIVAL, SOLVER
from bot.games.swing.rules import Phase, Piece, Rules, Seat, State, catalogue, pool

# Enough that no Library runs out within a turn.
_LIBRARY = 40


def write(state: State) -> str:
    hosts = (_write_host(state.seats[p], state.hands[p]) for p in (state.top, 1 - state.top))
    return "|".join((str(state.rules.card_set), state.phase, *hosts))


def read(text: str) -> State:
    card_set, phase, *hosts = text.split("|")
    (own, hand), (theirs, their_hand) = map(_read_host, hosts, (SOLVER, RIVAL))
    # Every draw is a Location, which comes too late to be placed. So luck never helps.
    blank = next(card.id for card in pool(int(card_set)).values() if card.basic)
    return State(
        rules=Rules(card_set=int(card_set)),
        luck=Luck("puzzle"),
        seats=(own, theirs),
        hands=(hand, their_hand),
        libraries=((blank,) * _LIBRARY,) * 2,
        plans=(None, None),
        top=SOLVER,
        phase=cast(Phase, phase),
        waiting=(SOLVER,),
        turn=1,
    )


def _write_host(seat: Seat, hand: Iterable[str]) -> str:
    piles = (hand, sorted(seat.locations), seat.laundry, map(_write_piece, seat.room))
    return ";".join((str(seat.meter), str(seat.left), str(int(seat.placed)), *map(_packed, piles)))


def _read_host(text: str, player: int) -> tuple[Seat, tuple[str, ...]]:
    meter, left, placed, *piles = text.split(";")
    hand, locations, laundry, room = map(_unpacked, piles)
    seat = Seat(
        room=tuple(_read_piece(word, at * 10 + player) for at, word in enumerate(room, 1)),
        locations=locations,
        laundry=laundry,
        inspiration=sum(catalogue()[card].inspiration for card in locations),
        left=int(left),
        placed=placed == "1",
        meter=int(meter),
        received=((1 - player, int(meter)),),
        introduced=len(room),
    )
    return seat, hand


def _write_piece(piece: Piece) -> str:
    card = catalogue()[piece.card]
    printed = (piece.prowess, piece.endurance) == (card.prowess, card.endurance)
    figures = "" if printed else f":{piece.prowess}:{piece.endurance}"
    return "+".join((card.id + figures, *piece.equipped))


def _read_piece(word: str, uid: int) -> Piece:
    first, *worn = word.split("+")
    name, *figures = first.split(":")
    card = catalogue()[name]
    prowess, endurance = map(int, figures) if figures else (card.prowess, card.endurance)
    hashtags = dict.fromkeys(tag for each in (name, *worn) for tag in catalogue()[each].hashtags)
    return Piece(uid, name, prowess, endurance, tuple(hashtags), tuple(worn))


def _packed(words: Iterable[str]) -> str:
    runs = ((word, len(list(run))) for word, run in groupby(words))
    return " ".join(word if copies == 1 else f"{word}*{copies}" for word, copies in runs)


def _unpacked(text: str) -> tuple[str, ...]:
    runs = (run.partition("*") for run in text.split())
    return tuple(word for word, _, copies in runs for _ in range(int(copies or 1)))
