"""True things about the cards that tell a better plan from a worse one.

The states here are imagined, and only what is in plain sight or in the player's hand is read.
"""

from collections import Counter

from bot.engine.review import Plan, Remark
from bot.games.swing.computers.playing import after_a_move, after_plan
from bot.games.swing.computers.reasons import explained
from bot.games.swing.rules import DONE, SWING, Seat, State, catalogue, opponents


def merit(state: State, me: int, better: Plan, worse: Plan) -> Remark:
    """The hint's reason for the first move that the worse plan lacks, or else for stopping."""
    at = next((at for at, move in enumerate(better) if move not in worse), len(better) - 1)
    if better[at] == DONE and (early := _first_reordered(better, worse)) is not None:
        at = early
    advice = explained(SWING.view(after_plan(state, me, better[:at]), me), better[at])
    return Remark(advice.reason, advice.facts)


def _first_reordered(better: Plan, worse: Plan) -> int | None:
    if len(better) < len(worse):
        return None
    return next((at for at, move in enumerate(worse) if move != better[at]), None)


def drawback(state: State, me: int, better: Plan, worse: Plan) -> Remark | None:
    if state.phase == "redraw":
        return None
    if state.phase in ("seduction", "resist"):
        return _against_tags(state, me, better, worse)
    good, bad = (
        SWING.view(after_plan(state, me, plan[:-1]), me).seats[me] for plan in (better, worse)
    )
    if good.placed and not bad.placed:
        return Remark("swing_review.no_location")
    if bad.left > good.left:
        return Remark("swing_review.unspent", {"count": bad.left})
    if (lacking := sum(p.prowess for p in good.room) - sum(p.prowess for p in bad.room)) > 0:
        return Remark("swing_review.less_prowess", {"count": lacking})
    return None


def _against_tags(state: State, me: int, better: Plan, worse: Plan) -> Remark | None:
    good, bad = (_resolved(state, me, plan) for plan in (better, worse))
    taken = bad[me].meter - good[me].meter
    if state.phase == "resist" and taken > 0:
        return Remark("swing_review.lets_through", {"count": taken})
    if lost := Counter(bad[me].laundry) - Counter(good[me].laundry):
        card = max((catalogue()[card] for card in lost), key=lambda card: card.cost)
        key = "swing_review.loses" if state.phase == "resist" else "swing_review.risks"
        return Remark(key, {"card": card.name})
    for host in opponents(state.rules.mode, me, len(good)):
        if (less := good[host].meter - bad[host].meter) > 0:
            return Remark("swing_review.gives_less", {"who": host, "count": less})
        if spared := Counter(good[host].laundry) - Counter(bad[host].laundry):
            card = catalogue()[next(iter(spared))]
            return Remark("swing_review.spares", {"who": host, "card": card.name})
    return None


def _resolved(state: State, me: int, plan: Plan) -> tuple[Seat, ...]:
    """The seats once the Seduction is over, the others having answered by rule of thumb."""
    turn, state = state.turn, after_plan(state, me, plan)
    while state.phase == "resist" and state.turn == turn:
        state = after_a_move(state)
    return state.seats
