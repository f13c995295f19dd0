"""Why a move is worth making, read from the position, so that a hint is true of any level."""

from collections.abc import Sequence

from bot.engine import Move
from bot.engine.computers import Advice
from bot.games.swing.computers.triggers import fired_by, next_to_set_off
from bot.games.swing.rules import DONE, ORGASM, REDRAW, Gift, Piece, View, catalogue, host_of
from bot.games.swing.rules.meters import after_gifts, credited
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.rules.planning import tagged
from bot.games.swing.rules.seduction import resolve


def explained(view: View, move: Move) -> Advice:
    cards = catalogue()
    if view.phase == "redraw":
        count = sum(cards[card].type == "location" for card in view.hand)
        key = "swing.advice.redraw" if move == REDRAW else "swing.advice.keep"
        return Advice(move, key, {"count": count})
    if move == DONE:
        return Advice(move, f"swing.advice.done.{view.phase}")
    if move.verb in FROM_HAND and (advice := _for_a_trigger(view, move)):
        return advice
    if move.verb == "place":
        return Advice(move, "swing.advice.place")
    if move.verb in ("introduce", "equip", "replace"):
        card = cards[move.args[0]]
        why = move.verb if move.verb != "introduce" else "seducer" if card.seduces else "trick"
        if view.phase == "answer" and move.verb != "replace":
            why = "spare"
        return Advice(move, f"swing.advice.introduce.{why}", {"card": card.name})
    if move.verb == "all":
        return Advice(move, "swing.advice.all", {"who": int(move.args[0])})
    piece = piece_at(view, move.args[0])
    if move.verb == "seduce":
        host = int(move.args[1])
        guarded = any(cards[other.card].type == "guest" for other in view.seats[host].room)
        key = "swing.advice.seduce.guarded" if guarded else "swing.advice.seduce.open"
        return Advice(move, key, {"card": cards[piece.card].name, "who": host})
    return _answer_or_trick(view, move, piece)


def _for_a_trigger(view: View, move: Move) -> Advice | None:
    cards = catalogue()
    card = cards[move.args[0]]
    if card.when and (then := next_to_set_off(view, card)):
        return Advice(move, "swing.advice.first", {"card": card.name, "other": then.name})
    for fired in fired_by(view, move):
        if fired.card != card.id or card.when:
            why, other = "sets_off", fired.card
        else:
            why, other = "recovers" if fired.do == "recover" else "pays_off", fired.target
        return Advice(move, f"swing.advice.{why}", {"card": card.name, "other": cards[other].name})
    return Advice(move, "swing.advice.trigger", {"card": card.name}) if card.when else None


def _answer_or_trick(view: View, move: Move, piece: Piece) -> Advice:
    cards, me = catalogue(), host_of(piece.uid)
    rooms = [seat.room for seat in view.seats]
    rooms[me] = tagged(rooms[me], move)
    result = resolve(view.rules.mode, view.top, rooms)
    leaving = {gone.uid for gone, _ in result.departures}
    card = cards[piece.card]
    facts: dict[str, object] = {"card": card.name}
    if move.verb == "resist" or card.aim in ("own_card", "their_card"):
        target = piece_at(view, move.args[1])
        facts["target"] = cards[target.card].name
    if move.verb == "resist":
        if target.uid in leaving:
            why = "trade" if piece.uid in leaving else "win"
        else:
            why = "shield" if piece.uid in leaving else "hold"
        set_off = [f.card for f in result.triggers if f.player == me and f.do != "buff"]
        if why == "shield" and set_off:
            why, facts["other"] = "sets_off", cards[set_off[0]].name
        return Advice(move, f"swing.advice.resist.{why}", facts)
    if card.pleases_self and _finishes_self(view, me, result.gifts):
        why = "finish"
    elif card.aim == "their_card" and target.uid in leaving:
        why = "remove"
    else:
        why = card.aim
    return Advice(move, f"swing.advice.use.{why}", facts)


def _finishes_self(view: View, me: int, gifts: Sequence[Gift]) -> bool:
    mode, seat = view.rules.mode, after_gifts(view.seats, gifts, view.turn)[me]
    return mode != "couples" and seat.meter == ORGASM and credited(mode, seat) == me


def piece_at(view: View, uid: str) -> Piece:
    piece = view.piece(int(uid))
    assert piece is not None
    return piece
