"""How the tags in the Room resolve. It uses only public facts, so it also makes the previews."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.games.swing.rules.cards import Draw, Pleasure, TableEdit, catalogue
from bot.games.swing.rules.state import (
    Clash,
    Firing,
    Gift,
    Mode,
    Piece,
    Seat,
    going_left,
    host_of,
    opponents,
)
from bot.games.swing.rules.triggers import Reactions, buffs

Room = Sequence[Piece]


class Departure(NamedTuple):
    piece: Piece
    why: Literal["space", "used", "debuff", "spent"]


class Drawing(NamedTuple):
    player: int
    cards: int
    card: str


class Resolution(NamedTuple):
    """Gifts are in the order in which they reach the meters."""

    rooms: Sequence[tuple[Piece, ...]]
    clashes: Sequence[Clash]
    gifts: Sequence[Gift]
    departures: Sequence[Departure]
    drawings: Sequence[Drawing]
    triggers: Sequence[Firing]


def beyond_the_room(
    mode: Mode, players: int, firings: Iterable[Firing], them: int | None = None
) -> tuple[list[Gift], list[Drawing]]:
    """What these effects do to meters and hands."""
    gifts, drawings = [], []
    for player, card, do, _, _, _, amount, who in firings:
        if who == "opponents":
            hosts = opponents(mode, player, players)
        elif who == "you" or them is None:
            hosts = (player,)
        else:
            hosts = (them, player) if who == "both" else (them,)
        if do == "pleasure":
            gifts += [Gift(player, host, amount, card) for host in hosts]
        elif do == "draw":
            drawings += [Drawing(host, amount, card) for host in hosts]
    return gifts, drawings


def _when_tagged(piece: Piece) -> list[Firing]:
    return [
        Firing(
            host_of(piece.uid),
            piece.card,
            effect.do,
            amount=effect.points if effect.do == "pleasure" else effect.cards,
            who=effect.who,
        )
        for effect in catalogue()[piece.card].tagged
        if isinstance(effect, Pleasure | Draw)
    ]


def host_aimed_at(piece: Piece) -> int | None:
    """The opponent whom a tagged Move or Object names, or whose card it names."""
    if piece.target is None or catalogue()[piece.card].aim == "own_card":
        return None
    return host_of(piece.target)


def resolve(mode: Mode, top: int, rooms: Sequence[Room]) -> Resolution:
    return _resolve(mode, top, tuple(map(tuple, rooms)))


# A computer's choice, the preview of it and the real thing all ask the same question.
@lru_cache(maxsize=128)
def _resolve(mode: Mode, top: int, rooms: tuple[Room, ...]) -> Resolution:
    cards, players = catalogue(), len(rooms)
    pieces = {piece.uid: piece for player in going_left(top, players) for piece in rooms[player]}
    used = [piece for piece in pieces.values() if piece.tag == "use"]
    departures = [Departure(piece, "used") for piece in used if cards[piece.card].type == "move"]

    reactive = {host_of(uid) for uid, piece in pieces.items() if cards[piece.card].when}
    order = [player for player in going_left(top, players) if player in reactive]
    boosts = [boost for player in order for boost in buffs(player, rooms[player])]
    buffers = _buff_and_debuff(pieces, used, rooms, boosts)
    if used:
        departures += [
            Departure(piece, "debuff")
            for piece in pieces.values()
            if piece.endurance and piece.endurance + piece.extra_endurance <= 0
        ]
    for piece, _ in departures:
        del pieces[piece.uid]

    clashes = _clashes(list(pieces.values()))
    for seducer, resister, _ in clashes:
        if resister:
            for piece, other in ((seducer, resister), (resister, seducer)):
                damage = prowess_of(other)
                if damage >= endurance_of(piece):
                    departures.append(Departure(pieces.pop(piece.uid), "spent"))
                elif damage:
                    absorbed = min(damage, buffers.get(piece.uid, 0))
                    pieces[piece.uid] = piece._replace(
                        endurance=piece.endurance - damage + absorbed,
                        extra_endurance=piece.extra_endurance - absorbed,
                    )

    gifts = [
        Gift(top, seducer.target, points, seducer.card)
        for seducer, _, points in clashes
        if points and seducer.target is not None
    ]
    drawings = []
    for piece in used:
        given, drawn = beyond_the_room(mode, players, _when_tagged(piece), host_aimed_at(piece))
        gifts += given
        drawings += drawn
    after = [tuple([pieces[p.uid] for p in room if p.uid in pieces]) for room in rooms]
    triggers = [fired for _, fired in boosts]
    for player in order:
        if gone := [piece for piece, _ in departures if host_of(piece.uid) == player]:
            reactions = Reactions(player, Seat(after[player]))
            for piece in gone:
                reactions.to_departure(piece)
            after[player] = reactions.seat.room
            given, drawn = beyond_the_room(mode, players, reactions.firings)
            gifts += given
            drawings += drawn
            triggers += reactions.firings
    return Resolution(after, clashes, gifts, departures, drawings, triggers)


def prowess_of(piece: Piece) -> int:
    return max(0, piece.prowess + piece.extra_prowess)


def endurance_of(piece: Piece) -> int:
    return piece.endurance + piece.extra_endurance


def _buff_and_debuff(
    pieces: dict[int, Piece],
    used: Sequence[Piece],
    rooms: Sequence[Room],
    boosts: Sequence[tuple[int, Firing]],
) -> dict[int, int]:
    """Change the pieces. Returns each one's Buffed Endurance, which takes damage first."""
    changes = [
        (piece.uid, 0, 1)
        for piece in pieces.values()
        if piece.tag == "resist" and "hard_to_get" in piece.hashtags
    ]
    changes += [(uid, fired.prowess, fired.endurance) for uid, fired in boosts]
    for piece in used:
        for effect in catalogue()[piece.card].tagged:
            if not isinstance(effect, TableEdit):
                continue
            if effect.do == "rally":
                own = rooms[host_of(piece.uid)]
                changes += [(p.uid, effect.prowess, effect.endurance) for p in own if p.endurance]
            elif piece.target is not None:
                sign = 1 if effect.do == "buff" else -1
                changes.append((piece.target, sign * effect.prowess, sign * effect.endurance))
    buffers: dict[int, int] = {}
    for uid, prowess, endurance in changes:
        piece = pieces[uid]
        pieces[uid] = piece._replace(
            extra_prowess=piece.extra_prowess + prowess,
            extra_endurance=piece.extra_endurance + endurance,
        )
        buffers[uid] = buffers.get(uid, 0) + max(0, endurance)
    return buffers


def _clashes(pieces: Sequence[Piece]) -> list[Clash]:
    seducing = [piece for piece in pieces if piece.tag == "seduce"]
    resisters = {piece.target: piece for piece in pieces if piece.tag == "resist"}
    hosts = [piece.target for piece in seducing]
    clashes = []
    for seducer in seducing:
        if "plus_one" in seducer.hashtags and hosts.count(seducer.target) > 1:
            seducer = seducer._replace(extra_prowess=seducer.extra_prowess + 1)
        points = prowess_of(seducer)
        if resister := resisters.get(seducer.uid):
            points = max(0, points - endurance_of(resister)) + ("tease" in seducer.hashtags)
        clashes.append(Clash(seducer, resister, points))
    return clashes
