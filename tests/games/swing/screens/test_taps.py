"""How many taps it takes to play the Top's turns as a `normal` computer would. Run with -s."""

from collections import Counter
from heapq import heappop, heappush
from random import Random
from statistics import mean, median

import pytest

from bot.engine import Setup
from bot.engine.computers import Sight
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.rules import DONE, SWING
from bot.games.swing.screens import SCREENS
from bot.panels.game_screens import Look, MakeMoves
from bot.screens.table import hand_panel
from bot.tables.table import Person
from tests.games.swing.screens.support import MODES, NAMES, after, choices
from tests.tables.room import Room, play, rig


def plan_for(state, player, random):
    """A whole phase's moves. Moves and Objects come first, as the panel advises."""
    plan, phase = [], state.phase
    while not plan or (plan[-1] != DONE and phase != "redraw"):
        sight = Sight(SWING.view(state, player), SWING.legal_moves(state, player), ())
        plan.append(COMPUTERS["normal"](sight, random).move)
        state = after(state, player, plan[-1])
    return sorted(plan, key=lambda move: phase == "seduction" and move.verb != "use")


def offers(runner, person, focus=""):
    return list(choices(hand_panel(runner.view, SCREENS, person.id, focus, "", "").blocks))


def taps_to(move, runner, person):
    """By the shortest way, through menus, page turns and choices of target."""
    queue, seen, on_the_way = [(0, "")], set(), ("main", f"pick {move.args[0]} ")
    while True:
        taps, focus = heappop(queue)
        if focus == "?":
            return taps
        for control, cost in offers(runner, person, focus) if focus not in seen else ():
            if isinstance(control, MakeMoves) and control.moves[0] == move:
                heappush(queue, (taps + cost, "?"))
            elif isinstance(control, Look) and control.focus.startswith(on_the_way):
                heappush(queue, (taps + cost, control.focus))
        seen.add(focus)


async def enter(runner, person, player, plan):
    """Plays it on the real panel, story and all, and gives the taps that it took."""
    goal, taps = after(runner.table.state, player, *plan), 0
    for move in plan:
        for control, cost in offers(runner, person) if move.verb in ("all", "seduce") else ():
            moves = control.moves if isinstance(control, MakeMoves) else ()
            if moves[1:] and after(runner.table.state, player, *moves) == goal:
                await play(runner, person, *map(str, moves))
                return taps + cost
        taps += 1 if move == DONE else taps_to(move, runner, person)
        await play(runner, person, str(move))
    return taps


async def taps_in_turns(mode, seeds, decks=()):
    taps, people = Counter(), [Person(at, name.label) for at, name in enumerate(NAMES, 1)]
    for game in seeds:
        random = Random(game)
        runner = await Room(game).start(people[: MODES[mode]], "swing", mode=mode)
        dealt, _ = SWING.start(Setup(MODES[mode], str(game), {"mode": mode}, decks=decks))
        await rig(runner, lambda _, dealt=dealt: dealt)
        while not SWING.outcome(state := runner.table.state):
            player = SWING.waiting_on(state)[0]
            person = people[runner.table.seats[player].user_id - 1]
            plan = plan_for(state, player, random)
            if state.turn and player == state.top:
                taps[game, state.turn] += await enter(runner, person, player, plan)
            else:
                await play(runner, person, *map(str, plan))
    return list(taps.values())


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "games"), [("monogamous", 12), ("couples", 3), ("orgy", 4)])
async def test_a_typical_turn_as_top_takes_few_taps(mode, games):
    counts = await taps_in_turns(mode, range(games))
    within = sum(count <= 6 for count in counts) / len(counts)
    print(
        f"\n{mode}: {len(counts)} turns, median {median(counts)}, mean {mean(counts):.1f},",
        f"{within:.0%} within 6, most {max(counts)}",
    )
    assert median(counts) <= (4 if mode == "monogamous" else 6)
