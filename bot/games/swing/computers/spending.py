"""Searches the ways to spend a Host's Inspiration."""

from bot.engine import Move
from bot.games.swing.computers.judge import CARD_IN_HAND, card_worth
from bot.games.swing.computers.tactics import Moves, Ranking
from bot.games.swing.rules import View, catalogue
from bot.games.swing.rules.planning import extend, options
from bot.games.swing.rules.state import Plan

BEAM = 8


def spendings(view: View, me: int) -> Ranking:
    """Ways to finish this phase, the best first."""
    scores: dict[Moves, tuple[float, Moves]] = {(): (0, ())}
    beam = [(0.0, Plan((), view.seats[me], view.hand))]
    while beam:
        steps = []
        for score, plan in beam:
            for move in options(view.rules.mode, view.phase, view.top, view.seats, me, plan):
                key = tuple(sorted((*plan.moves, move)))
                if key not in scores and (gain := _gain(view, plan, move)) > 0:
                    scores[key] = score + gain, (*plan.moves, move)
                    steps.append((score + gain, extend(plan, me, move)))
        beam = sorted(steps, key=lambda step: -step[0])[:BEAM]
    return sorted(scores.values(), key=lambda entry: -entry[0])


def _gain(view: View, plan: Plan, move: Move) -> float:
    cards = catalogue()
    card = cards[move.args[0]]
    gain = card_worth(card, card)
    for effect in card.arrives:
        if effect.do == "draw":
            gain += CARD_IN_HAND * effect.cards * (1 if effect.who == "you" else -1)
        elif effect.do == "pleasure":
            gain += 0.1 * effect.points
    if view.top == view.player and card.type != "guest":
        # A Bottom may Introduce it too, with Inspiration that no Guest could use.
        gain *= 0.5
    if move.verb in ("equip", "replace"):
        other = next(piece for piece in plan.seat.room if piece.uid == int(move.args[1]))
        if move.verb == "replace":
            return gain - card_worth(cards[other.card], other) - 0.1
        gain += 0.01 * other.endurance + 0.02 * ("smooth" in other.hashtags)
    return gain
