"""What a Host may plan in each phase. A plan changes only that Host's own seat and hand."""

from collections.abc import Iterator, Sequence

from bot.engine import Move
from bot.games.swing.rules.cards import Card, catalogue
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.rules.state import (
    ORGASM,
    ROOM_CAP,
    Firing,
    Mode,
    Phase,
    Piece,
    Plan,
    Seat,
    opponents,
)
from bot.games.swing.rules.triggers import Reactions, recovered


def options(
    mode: Mode, phase: Phase, top: int, seats: Sequence[Seat], player: int, plan: Plan
) -> Iterator[Move]:
    """Every move that could be added to this plan."""
    if phase == "seduction":
        return _seductions(mode, seats, player, plan.seat)
    if phase == "resist":
        return _answers(top, seducers(seats[top], player), plan.seat)
    return _introductions(phase, plan.seat, plan.hand)


def seducers(top: Seat, bottom: int) -> list[Piece]:
    return [piece for piece in top.room if piece.tag == "seduce" and piece.target == bottom]


def seducible(mode: Mode, seats: Sequence[Seat], player: int) -> list[int]:
    return [
        other
        for other in opponents(mode, player, len(seats))
        if mode != "couples" or seats[other].meter < ORGASM
    ]


def in_season(card: Card, phase: Phase) -> bool:
    """Whether this phase allows such a card to be placed or Introduced."""
    if phase == "answer":
        return card.type in ("object", "move") or "surprise" in card.hashtags
    return phase == "foreplay" or (phase == "aftercare" and card.type in ("guest", "object"))


def rivals_for_space(card: Card, seat: Seat) -> list[Piece]:
    """The pieces that count towards the same cap as this card."""
    cards, guest = catalogue(), card.type == "guest"
    return [piece for piece in seat.room if (cards[piece.card].type == "guest") == guest]


def _introductions(phase: Phase, seat: Seat, hand: Sequence[str]) -> Iterator[Move]:
    cards = catalogue()
    for held in dict.fromkeys(hand):
        card = cards[held]
        if card.cost > seat.left or not in_season(card, phase):
            continue
        if card.type == "location":
            if not seat.placed:
                yield Move("place", (held,))
        elif card.equips:
            for piece in seat.room:
                if cards[piece.card].type == "guest":
                    yield Move("equip", (held, str(piece.uid)))
        elif len(seat.room) < ROOM_CAP or len(rivals := rivals_for_space(card, seat)) < ROOM_CAP:
            yield Move("introduce", (held,))
        else:
            for piece in rivals:
                yield Move("replace", (held, str(piece.uid)))


def _seductions(mode: Mode, seats: Sequence[Seat], top: int, seat: Seat) -> Iterator[Move]:
    hosts = seducible(mode, seats, top)
    ready = [piece for piece in seat.room if piece.endurance and not piece.tag]
    for host in map(str, hosts):
        if len(ready) > 1:
            yield Move("all", (host,))
        for piece in ready:
            yield Move("seduce", (str(piece.uid), host))
    theirs = [piece for other in opponents(mode, top, len(seats)) for piece in seats[other].room]
    yield from _uses(seat, seat.room, theirs, hosts)


def _answers(top: int, aimed: Sequence[Piece], seat: Seat) -> Iterator[Move]:
    if not aimed:
        return
    cards = catalogue()
    resisting = [piece for piece in seat.room if piece.tag == "resist"]
    resisted = {piece.target for piece in resisting}
    for piece in seat.room:
        if not piece.tag and cards[piece.card].type == "guest":
            for seducer in aimed:
                if seducer.uid not in resisted:
                    yield Move("resist", (str(piece.uid), str(seducer.uid)))
    yield from _uses(seat, resisting, aimed, [top])


def _uses(
    seat: Seat, own: Sequence[Piece], theirs: Sequence[Piece], hosts: Sequence[int]
) -> Iterator[Move]:
    for piece in seat.room:
        if piece.tag or piece.endurance or not catalogue()[piece.card].tagged:
            continue
        aim = catalogue()[piece.card].aim
        if aim == "nothing":
            yield Move("use", (str(piece.uid),))
            continue
        if aim == "own_card":
            targets = [other.uid for other in own if other.endurance]
        elif aim == "their_card":
            targets = [p.uid for p in theirs if p.endurance and "smooth" not in p.hashtags]
        else:
            targets = list(hosts)
        for target in targets:
            yield Move("use", (str(piece.uid), str(target)))


def extend(plan: Plan, player: int, move: Move) -> Plan:
    """Add a move that is known to be legal."""
    return extend_and_fire(plan, player, move)[0]


def extend_and_fire(plan: Plan, player: int, move: Move) -> tuple[Plan, Sequence[Firing]]:
    """The longer plan, and the effects that the move sets off."""
    moves, seat, hand = plan
    if move.verb not in FROM_HAND:
        return Plan((*moves, move), seat._replace(room=tagged(seat.room, move)), hand), ()
    card, at = catalogue()[move.args[0]], hand.index(move.args[0])
    reactions = Reactions(player, seat)
    if move.verb == "replace":
        gone = next(piece for piece in seat.room if piece.uid == int(move.args[1]))
        room = tuple(piece for piece in seat.room if piece is not gone)
        laundry = (*seat.laundry, gone.card, *gone.equipped)
        reactions.seat = seat._replace(room=room, laundry=laundry)
        reactions.to_departure(gone)
    before = reactions.seat
    reactions.seat = _introduce(before, player, move)
    reactions.to_arrival(card, reactions.seat.room[-1].uid if card.seduces else None, before)
    hand = recovered(hand[:at] + hand[at + 1 :], reactions.firings)
    return Plan((*moves, move), reactions.seat, hand), reactions.firings


def tagged(room: Sequence[Piece], move: Move) -> tuple[Piece, ...]:
    """The room after one of the moves that tag."""
    first = int(move.args[0])
    if move.verb == "all":
        return tuple(
            piece._replace(tag="seduce", target=first)
            if piece.endurance and not piece.tag
            else piece
            for piece in room
        )
    target = int(move.args[1]) if len(move.args) > 1 else None
    return tuple(
        piece._replace(tag=move.verb, target=target) if piece.uid == first else piece  # type: ignore[arg-type]
        for piece in room
    )


def _introduce(seat: Seat, player: int, move: Move) -> Seat:
    card = catalogue()[move.args[0]]
    if move.verb == "place":
        return seat._replace(
            locations=(*seat.locations, card.id),
            inspiration=seat.inspiration + card.inspiration,
            left=seat.left + card.inspiration,
            placed=True,
        )
    room, left = seat.room, seat.left - card.cost
    if move.verb == "equip":
        uid = int(move.args[1])
        room = tuple(_equip(piece, card) if piece.uid == uid else piece for piece in room)
        return seat._replace(room=room, left=left)
    number = seat.introduced + 1
    piece = Piece(number * 10 + player, card.id, card.prowess, card.endurance, card.hashtags)
    return seat._replace(room=(*room, piece), left=left, introduced=number)


def _equip(guest: Piece, card: Card) -> Piece:
    return guest._replace(
        prowess=guest.prowess + card.prowess,
        endurance=guest.endurance + card.endurance,
        hashtags=tuple(dict.fromkeys(guest.hashtags + card.hashtags)),
        equipped=(*guest.equipped, card.id),
    )
