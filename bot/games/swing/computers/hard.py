"""Searches for the best few plans, then plays each on through deals that fit what it has seen."""

from functools import lru_cache
from math import tanh
from random import Random

from bot.engine import Move
from bot.engine.computers import Advice, Sight
from bot.games.swing.computers.deals import Unseen, imagine, unseen
from bot.games.swing.computers.duel import best_in_a_duel
from bot.games.swing.computers.judge import WIN, judge
from bot.games.swing.computers.normal import rule_of_thumb
from bot.games.swing.computers.playing import after_plan
from bot.games.swing.computers.reasons import explained
from bot.games.swing.computers.spending import spendings
from bot.games.swing.computers.tactics import Moves, Tactics
from bot.games.swing.computers.triggers import set_up
from bot.games.swing.rules import DONE, SWING, State, View, catalogue
from bot.games.swing.rules.play import untagged
from bot.games.swing.rules.state import CROWDS

FINALISTS = 3
# A plan further than this behind the best is not worth playing on.
MARGIN = 0.3
DEALS = 10
# No new deal is begun once this many legal moves have been weighed, as happens in a full Room.
BUDGET = 2500
# How much the search's own score still counts beside the deals'.
TRUST = 0.5
_TAGGING = ("seduction", "resist")


def hard(sight: Sight[View], random: Random) -> Advice:
    return explained(sight.view, _choose(sight))


def _choose(sight: Sight[View]) -> Move:
    view, moves, events = sight
    assert view.player is not None
    if view.phase == "redraw":
        return rule_of_thumb(view, moves)
    if places := [move for move in moves if move.verb == "place"]:
        return set_up(view, moves, max(places, key=lambda move: _location_rank(view, move)))
    if not any(move.args for move in moves):
        return DONE
    pools = unseen(view, events)
    if view.phase in _TAGGING:
        # Carry on with the plan chosen as the phase began, unless a person has strayed from it.
        plan = _best_plan(_before_tagging(view, view.player), pools)
        if plan[: len(view.plan)] == view.plan:
            return (*plan, DONE)[len(view.plan)]
    return (*_best_plan(view, pools), DONE)[0]


def _location_rank(view: View, move: Move) -> tuple[int, bool]:
    card = catalogue()[move.args[0]]
    return card.inspiration, not card.basic


def _before_tagging(view: View, me: int) -> View:
    seats = list(view.seats)
    seats[me] = seats[me]._replace(room=untagged(seats[me]).room)
    return view._replace(seats=tuple(seats), plan=(), preview=None)


@lru_cache(maxsize=64)
def _best_plan(view: View, pools: Unseen) -> Moves:
    """A pure function of what is known, so that each move of one plan finds it in the cache."""
    me = view.player
    assert me is not None
    ranking = Tactics(view, me).ranking() if view.phase in _TAGGING else spendings(view, me)
    best = ranking[0][0]
    if len(ranking) == 1 or abs(best) >= WIN:
        return ranking[0][1]
    random = Random(f"{view.turn} {view.phase} {view.hand} {view.library}")
    # Set 1 has no triggers, and its seeds must give the games that they always have.
    if view.rules.mode == "monogamous" and view.rules.card_set > 1:
        return best_in_a_duel(view, me, ranking, pools, random)
    finalists = [entry for entry in ranking[:FINALISTS] if entry[0] >= best - MARGIN]
    if len(finalists) == 1:
        return finalists[0][1]
    totals, budget = {moves: 0.0 for _, moves in finalists}, BUDGET
    for _ in range(DEALS):
        deal = imagine(view, pools, random)
        for score, moves in finalists:
            worth, work = _play_on(deal, me, moves)
            totals[moves] += worth + TRUST * score
            budget -= work
        if budget <= 0:
            break
    return max(totals, key=totals.__getitem__)


def _play_on(state: State, me: int, moves: Moves) -> tuple[float, int]:
    """The plan's worth after rules of thumb have played on for a while, and the work done."""
    # In a crowd any Host may take the credit, so each of them gets a turn.
    crowd = state.rules.mode in CROWDS
    last_turn, work = state.turn + (len(state.seats) - 1 if crowd else 1), 0
    state = after_plan(state, me, (*moves, DONE))
    while not state.outcome and state.turn <= last_turn:
        player = state.waiting[0]
        legal = SWING.legal_moves(state, player)
        state, _ = SWING.apply(state, player, rule_of_thumb(SWING.view(state, player), legal))
        work += len(legal) + len(state.seats)
    hands = [len(hand) for hand in state.hands]
    top, turn = state.top, state.turn
    if not state.outcome:
        top, turn = (top - 1) % len(hands), turn - 1
    # Squashed, so that one lucky deal cannot outweigh the rest.
    return 3 * tanh(judge(state.rules.mode, state.seats, hands, top, turn, me) / 3), work
