"""One moment of SWING! as one player knew it, tried out on deals that fit what they had seen."""

from collections.abc import Sequence
from random import Random

from bot.engine.computers import Sight
from bot.engine.review import Plan, Remark
from bot.games.swing.computers.chances import chance
from bot.games.swing.computers.deals import imagine, unseen
from bot.games.swing.computers.playing import chances_after, usual_plan
from bot.games.swing.computers.spending import spendings
from bot.games.swing.computers.tactics import Tactics
from bot.games.swing.review import remarks
from bot.games.swing.rules import DONE, REDRAW, State, View

_DEALS_FOR_A_CHANCE = 12
# How many of the hard computer's plans are tried, and the work allowed for finding them.
_SEARCHED, _SEARCH_BUDGET = 2, 3000


class SwingPosition:
    deals = 4

    def __init__(self, sight: Sight[View]) -> None:
        self._view = view = sight.view
        assert view.player is not None
        self._me = view.player
        self._unseen = unseen(view, sight.events)

    def chance(self, random: Random) -> float:
        chances = [chance(self._imagine(random), self._me) for _ in range(_DEALS_FOR_A_CHANCE)]
        return sum(chances) / len(chances)

    def plans(self, random: Random) -> Sequence[Plan]:
        view, deal = self._view, self._imagine(random)
        usual = usual_plan(deal, self._me)
        if view.phase == "redraw":
            return usual, ((DONE,) if usual == (REDRAW,) else (REDRAW,))
        if view.phase in ("seduction", "resist"):
            tactics = Tactics(view, self._me)
            tactics.budget = _SEARCH_BUDGET
            ranking = tactics.ranking()
        else:
            ranking = spendings(view, self._me)
        return usual, *((*moves, DONE) for _, moves in ranking[:_SEARCHED])

    def try_out(self, plans: Sequence[Plan], random: Random) -> Sequence[float]:
        return chances_after(self._imagine(random), self._me, plans, more_turns=1)

    def merit(self, better: Plan, worse: Plan) -> Remark:
        return remarks.merit(self._imagine(Random(0)), self._me, better, worse)

    def drawback(self, better: Plan, worse: Plan) -> Remark | None:
        return remarks.drawback(self._imagine(Random(0)), self._me, better, worse)

    def _imagine(self, random: Random) -> State:
        return imagine(self._view, self._unseen, random)
