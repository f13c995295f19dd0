"""What the computers know of triggers."""

from collections.abc import Sequence
from typing import Literal

from bot.engine import Move
from bot.games.swing.rules import Card, Piece, View, catalogue
from bot.games.swing.rules.planning import extend_and_fire
from bot.games.swing.rules.state import Firing, Plan
from bot.games.swing.rules.triggers import buffs, sets_off, triggered


def fired_by(view: View, move: Move) -> Sequence[Firing]:
    """The triggers and pay-offs that a move from the hand would set off."""
    assert view.player is not None
    plan = Plan((), view.seats[view.player], view.hand)
    return triggered(extend_and_fire(plan, view.player, move)[1])


def set_up(view: View, moves: Sequence[Move], wanted: Move) -> Move:
    """The wanted move, or first a card that it would set off, if both can be paid for."""
    assert view.player is not None
    cards = catalogue()
    then = cards[wanted.args[0]]
    firsts = [
        move
        for move in moves
        if move.verb == "introduce"
        and sets_off(card := cards[move.args[0]], "arrival", then)
        and not sets_off(then, "arrival", card)
        and card.cost + then.cost <= view.seats[view.player].left
    ]
    return max(firsts, key=lambda move: cards[move.args[0]].cost, default=wanted)


def next_to_set_off(view: View, card: Card) -> Card | None:
    """A card in the hand that could still be played after this one, and would set it off."""
    assert view.player is not None
    seat = view.seats[view.player]
    others = list(view.hand)
    others.remove(card.id)
    for other in map(catalogue().__getitem__, others):
        room = other.cost + card.cost <= seat.left and not (other.inspiration and seat.placed)
        if room and view.phase == "foreplay" and sets_off(card, "arrival", other):
            return other
    return None


def as_if_tagged(
    player: int, room: Sequence[Piece], tag: Literal["seduce", "resist"]
) -> Sequence[Piece]:
    """The pieces, with the Buffs that triggers would give each for Seducing, or for resisting."""
    cards = catalogue()
    if not any((when := cards[piece.card].when) and when.on == tag for piece in room):
        return room
    pieces = {piece.uid: piece for piece in room}
    for uid, buff in buffs(player, [piece._replace(tag=tag) for piece in room]):
        if (piece := pieces[uid]).endurance:
            pieces[uid] = piece._replace(
                prowess=piece.prowess + buff.prowess, endurance=piece.endurance + buff.endurance
            )
    return list(pieces.values())
