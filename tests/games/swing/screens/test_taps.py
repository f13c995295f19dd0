"""How many taps it takes to play the Top's turns as a `normal` computer would. Run with -s."""

from collections import Counter
from random import Random
from statistics import mean, median

import pytest

from bot.engine import Setup
from bot.engine.computers import Sight
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.rules import DONE, SWING
from bot.games.swing.screens import SCREENS
from tests.games.swing.screens.support import MODES, after, buttons, holder, moves_of


def plan_for(state, player, random):
    """A whole phase's moves. Moves and Objects come first, as the panel advises."""
    plan, phase = [], state.phase
    while not plan or (plan[-1] != DONE and phase != "redraw"):
        sight = Sight(SWING.view(state, player), SWING.legal_moves(state, player), ())
        plan.append(COMPUTERS["normal"](sight, random).move)
        state = after(state, player, plan[-1])
    return sorted(plan, key=lambda move: phase == "seduction" and move.verb != "use")


def taps_for(state, player, plan):
    """One for each button, page turn and choice of target, by the shortest way."""
    goal, taps = after(state, player, *plan), 0
    for move in plan:
        shortcuts = [
            m for m in map(moves_of, buttons(SCREENS.hand(holder(state, player)))) if m[1:]
        ]
        if any(after(state, player, *moves) == goal for moves in shortcuts):
            return taps + 1
        shown, taps = buttons(SCREENS.hand(holder(state, player))), taps + 1
        while not any(moves_of(button)[:1] == [move] for button in shown):
            foci = {b.control.focus for b in shown if b.control.action == "look"}
            shown = [b for f in foci for b in buttons(SCREENS.hand(holder(state, player, focus=f)))]
            taps += 1
        state = after(state, player, move)
    return taps


def taps_in_turns(mode, seeds, decks=()):
    taps = Counter()
    for game in seeds:
        random = Random(game)
        state, _ = SWING.start(Setup(MODES[mode], str(game), {"mode": mode}, decks=decks))
        while not SWING.outcome(state):
            player = SWING.waiting_on(state)[0]
            plan = plan_for(state, player, random)
            if state.turn and player == state.top:
                taps[game, state.turn] += taps_for(state, player, plan)
            state = after(state, player, *plan)
    return list(taps.values())


@pytest.mark.parametrize(("mode", "games"), [("monogamous", 40), ("couples", 8), ("orgy", 8)])
def test_a_typical_turn_as_top_takes_six_taps_or_fewer(mode, games):
    counts = taps_in_turns(mode, range(games))
    within = sum(count <= 6 for count in counts) / len(counts)
    print(
        f"\n{mode}: {len(counts)} turns, median {median(counts)}, mean {mean(counts):.1f},",
        f"{within:.0%} within 6, most {max(counts)}",
    )
    assert median(counts) <= 6
