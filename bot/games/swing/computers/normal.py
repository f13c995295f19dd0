"""Rules of thumb that a person could follow.

Keep two to four Locations. Place the best Location and Introduce the dearest card, Guests first.
Seduce with whatever cannot be spent for nothing. Resist when the Guest lasts, or takes as good a
card with it, or the meter would fill. Debuff to remove a card, and Buff to win a contest.
Introduce a card with a trigger before the card that sets it off, and count it as bigger.
"""

from collections.abc import Sequence
from random import Random

from bot.engine import Move
from bot.engine.computers import Advice, Sight
from bot.games.swing.computers.reasons import explained, piece_at
from bot.games.swing.computers.triggers import as_if_tagged, fired_by, set_up
from bot.games.swing.rules import DONE, ORGASM, REDRAW, Card, Piece, View, catalogue
from bot.games.swing.rules.cards import TableEdit
from bot.games.swing.rules.meters import credited, receive
from bot.games.swing.rules.planning import seducible, tagged
from bot.games.swing.rules.seduction import Resolution, resolve


def normal(sight: Sight[View], random: Random) -> Advice:
    return explained(sight.view, rule_of_thumb(sight.view, sight.moves))


def rule_of_thumb(view: View, moves: Sequence[Move]) -> Move:
    assert view.player is not None
    if view.phase == "redraw":
        locations = sum(catalogue()[card].type == "location" for card in view.hand)
        return DONE if 2 <= locations <= 4 else REDRAW
    if view.phase == "seduction":
        return _seduce(view, view.player, moves) or _tag(view, view.player, moves)
    if view.phase == "resist":
        return _tag(view, view.player, moves)
    return _introduce(view, moves)


def size(piece: Piece | Card) -> int:
    card = catalogue()[piece.card] if isinstance(piece, Piece) else piece
    return piece.prowess + piece.endurance + (card.cost + 1 if card.when else 0)


def _introduce(view: View, moves: Sequence[Move]) -> Move:
    ranked = []
    for move in moves:
        if not move.args:
            continue
        card = catalogue()[move.args[0]]
        preference = 0
        if move.verb == "equip":
            preference = piece_at(view, move.args[1]).endurance
        elif move.verb == "replace":
            old = piece_at(view, move.args[1])
            preference = size(card) - size(old)
            if card.seduces and old.endurance == 0:
                preference -= catalogue()[old.card].cost
            if preference < 2:
                continue
        cost = card.cost
        if any(effect.do in ("grow", "recover") for effect in card.arrives):
            # It is better kept until it has something to count, or to take back.
            cost -= 2 * all(fired.card != card.id for fired in fired_by(view, move))
        rank = (card.inspiration, card.type == "guest", cost, size(card), preference)
        ranked.append((rank, move))
    return set_up(view, moves, max(ranked)[1]) if ranked else DONE


def _seduce(view: View, me: int, moves: Sequence[Move]) -> Move | None:
    cards, mode = catalogue(), view.rules.mode
    ready = {move.args[0] for move in moves if move.verb == "seduce"}
    if not ready:
        return None
    own = [piece for piece in as_if_tagged(me, view.seats[me].room, "seduce") if piece.endurance]

    def guests(host: int) -> list[Piece]:
        room = as_if_tagged(host, view.seats[host].room, "resist")
        return [piece for piece in room if cards[piece.card].type == "guest"]

    def sure_points(host: int) -> int:
        return max(0, sum(p.prowess for p in own) - sum(p.endurance for p in guests(host)))

    def appeal(host: int) -> tuple[bool, int, int]:
        """Never finish a meter for somebody else; otherwise build on our own share."""
        seat = receive(view.seats[host], me, sure_points(host), view.turn)
        if mode == "couples":
            return True, seat.meter, 0
        if seat.meter == ORGASM:
            return credited(mode, seat) == me, ORGASM, 0
        return True, dict(seat.received).get(me, 0), -len(guests(host))

    host = max(seducible(mode, view.seats, me), key=appeal)
    resisters = guests(host)
    all_in = view.seats[host].meter + sure_points(host) >= ORGASM or len(own) > 2 * len(resisters)

    def wasted(piece: Piece) -> bool:
        return any(r.prowess >= piece.endurance and r.endurance > piece.prowess for r in resisters)

    sent = [p for p in own if str(p.uid) in ready and p.prowess and (all_in or not wasted(p))]
    if len(sent) == len(ready) > 1:
        return Move.of("all", host)
    return Move.of("seduce", sent[0].uid, host) if sent else None


def _tag(view: View, me: int, moves: Sequence[Move]) -> Move:
    """The tag that most improves the preview, if any does."""
    tags = [move for move in moves if move.verb in ("resist", "use")]
    if not tags:
        return DONE
    rooms = [seat.room for seat in view.seats]
    own, best = rooms[me], DONE
    to_beat = _worth(view, me, resolve(view.rules.mode, view.top, rooms))
    for move in tags:
        rooms[me] = tagged(own, move)
        worth = _worth(view, me, resolve(view.rules.mode, view.top, rooms))
        if move.verb == "use" and view.top == me:
            worth += _edge(view, move)
        if worth > to_beat:
            best, to_beat = move, worth
    return best


def _edge(view: View, move: Move) -> float:
    """The Top's preview shows no resistance, so it misses what a Buff does for a Seducer."""
    card = catalogue()[piece_at(view, move.args[0]).card]
    if card.aim != "own_card" or piece_at(view, move.args[1]).tag != "seduce":
        return 0
    return sum(effect.endurance for effect in card.tagged if isinstance(effect, TableEdit)) / 4


def _worth(view: View, me: int, result: Resolution) -> float:
    """Cards count by their size and a point of Pleasure as a half, but an Orgasm is everything."""
    mode, seats = view.rules.mode, list(view.seats)
    worth = 0.0
    for giver, host, points, _ in result.gifts:
        was = seats[host].meter
        seats[host] = seat = receive(seats[host], giver, points, view.turn)
        # The nearer a meter is to full, the more each point matters.
        worth += (-1 if host == me else 1) * (seat.meter - was) * (0.5 + seat.meter / ORGASM)
        if was < seat.meter == ORGASM:
            ours = host != me if mode == "couples" else credited(mode, seat) == me
            worth += 100 if ours else -100 - (was + points - ORGASM) * 5
    for host, room in enumerate(result.rooms):
        for piece in room:
            value = size(piece) + 1 if piece.endurance else 1 + catalogue()[piece.card].cost / 2
            worth += value if host == me else -value
    return worth + sum(2 * cards for player, cards, _ in result.drawings if player == me)
