"""Playing an imagined game on by `normal`'s rules of thumb."""

from collections.abc import Iterable

from bot.engine.review import Plan
from bot.games.swing.computers.chances import chance
from bot.games.swing.computers.normal import rule_of_thumb
from bot.games.swing.rules import DONE, REDRAW, SWING, State


def after_plan(state: State, player: int, plan: Plan) -> State:
    for move in plan:
        state, _ = SWING.apply(state, player, move, (move,))
    return state


def usual_plan(state: State, player: int) -> Plan:
    """What `normal` would do, up to and with the move that commits it."""
    plan: Plan = ()
    while True:
        legal = SWING.legal_moves(state, player)
        plan += (rule_of_thumb(SWING.view(state, player), legal),)
        if plan[-1] in (DONE, REDRAW):
            return plan
        state = after_plan(state, player, plan[-1:])


def after_a_move(state: State) -> State:
    player = state.waiting[0]
    legal = SWING.legal_moves(state, player)
    return SWING.apply(state, player, rule_of_thumb(SWING.view(state, player), legal), legal)[0]


def play_through(state: State, turn: int) -> State:
    """The game as the turn after this one begins."""
    while not state.outcome and state.turn <= turn:
        state = after_a_move(state)
    return state


def chances_after(deal: State, player: int, plans: Iterable[Plan], more_turns: int) -> list[float]:
    """The player's chance with each plan, once this turn and so many more have been played."""
    # Plans that differ only in their order, or in tags that come to nothing, soon meet again.
    met: dict[State, float] = {}
    chances = []
    for plan in plans:
        state = play_through(after_plan(deal, player, plan), deal.turn)
        if state not in met:
            met[state] = chance(play_through(state, deal.turn + more_turns), player)
        chances.append(met[state])
    return chances
