"""Chooses a plan in a 1 v 1 by playing unlike plans three turns on, and judging the chances left.

Triggers pay off over several turns, which the score of a single Seduction cannot see.
"""

from random import Random

from bot.games.swing.computers.deals import Unseen, imagine
from bot.games.swing.computers.playing import chances_after, usual_plan
from bot.games.swing.computers.tactics import Moves, Ranking
from bot.games.swing.rules import DONE, View

DEALS = 16
# After so many deals, so many plans stay in.
KEPT = {4: 3, 8: 2}
# A plan further than this behind the best is not tried: one of the top three, or any other.
MARGIN, WIDE_MARGIN = 0.6, 0.8
# The chance that a point of the search's own score counts for.
TRUST = 0.03
# How far behind the best a plan is taken to be, if the search did not score it.
UNSCORED = -0.3


def best_in_a_duel(view: View, me: int, ranking: Ranking, pools: Unseen, random: Random) -> Moves:
    behind = {moves: score - ranking[0][0] for score, moves in ranking}
    usual = usual_plan(imagine(view, pools, random), me)[:-1]
    totals = dict.fromkeys([*_unlike_plans(view, behind), usual], 0.0)
    for number in range(1, DEALS + 1):
        if len(totals) == 1:
            break
        plans = [(*moves, DONE) for moves in totals]
        chances = chances_after(imagine(view, pools, random), me, plans, more_turns=2)
        for moves, chance in zip(totals, chances, strict=True):
            totals[moves] += chance + TRUST * max(-1, behind.get(moves, UNSCORED))
        if number in KEPT:
            totals = dict(sorted(totals.items(), key=lambda each: -each[1])[: KEPT[number]])
    return max(totals, key=totals.__getitem__)


def _unlike_plans(view: View, behind: dict[Moves, float]) -> list[Moves]:
    """The best three are often near copies, so a Top also tries each number of Seducers."""
    plans = [moves for moves in list(behind)[:3] if behind[moves] >= -MARGIN]
    if view.phase == "seduction":
        plans += [(), *[moves for moves in behind if moves and moves[0].verb == "all"][:1]]
        best_with: dict[int, Moves] = {}
        for moves in behind:
            if behind[moves] >= -WIDE_MARGIN:
                best_with.setdefault(sum(move.verb == "seduce" for move in moves), moves)
        plans += [best_with[count] for count in sorted(best_with) if count]
    return plans
