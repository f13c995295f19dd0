"""Searches the ways to spend a Host's Inspiration."""

from collections.abc import Sequence

from bot.engine import Move
from bot.games.swing.computers.judge import CARD_IN_HAND, card_worth
from bot.games.swing.computers.tactics import Moves, Ranking
from bot.games.swing.rules import View, catalogue
from bot.games.swing.rules.planning import extend_and_fire, options
from bot.games.swing.rules.state import Firing, Plan
from bot.games.swing.rules.triggers import triggered

BEAM = 8


def spendings(view: View, me: int) -> Ranking:
    """Ways to finish this phase, the best first."""
    # The order of a plan's moves matters only through how many triggers they set off.
    scores: dict[tuple[Moves, int], tuple[float, Moves]] = {((), 0): (0, ())}
    beam = [(0.0, Plan((), view.seats[me], view.hand), 0)]
    while beam:
        steps = []
        for score, plan, triggers in beam:
            for move in options(view.rules.mode, view.phase, view.top, view.seats, me, plan):
                longer, firings = extend_and_fire(plan, me, move)
                key = tuple(sorted(longer.moves)), triggers + len(triggered(firings))
                if key not in scores and (gain := _gain(view, plan, move, firings)) > 0:
                    scores[key] = score + gain, longer.moves
                    steps.append((score + gain, longer, key[1]))
        beam = sorted(steps, key=lambda step: -step[0])[:BEAM]
    return sorted(scores.values(), key=lambda entry: -entry[0])


def _gain(view: View, plan: Plan, move: Move, firings: Sequence[Firing]) -> float:
    cards = catalogue()
    card = cards[move.args[0]]
    gain = card_worth(card, card)
    for fired in firings:
        if fired.do == "draw":
            gain += CARD_IN_HAND * fired.amount * (1 if fired.who == "you" else -1)
        elif fired.do == "pleasure":
            gain += 0.1 * fired.amount
        elif fired.do == "recover":
            gain += CARD_IN_HAND
        else:
            gain += 0.14 * fired.prowess + 0.1 * fired.endurance
    if view.top == view.player and card.type != "guest":
        # A Bottom may Introduce it too, with Inspiration that no Guest could use.
        gain *= 0.5
    if move.verb in ("equip", "replace"):
        other = next(piece for piece in plan.seat.room if piece.uid == int(move.args[1]))
        if move.verb == "replace":
            return gain - card_worth(cards[other.card], other) - 0.1
        gain += 0.01 * other.endurance + 0.02 * ("smooth" in other.hashtags)
    return gain
