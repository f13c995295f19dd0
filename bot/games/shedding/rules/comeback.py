"""How far behind a winner once was."""

from collections.abc import Sequence

from bot.engine import Event
from bot.games.shedding.rules.events import Dealt, Drew, Played, SuperSwapped, Swapped, Took
from bot.games.shedding.rules.state import left_of


def furthest_behind(events: Sequence[Event], winner: int, players: int) -> int:
    """The most cards by which the winner ever trailed the leader, between moves."""
    counts, seating, worst = [0] * players, list(range(players)), 0
    for event in events:
        match event:
            case Dealt(size=size):
                counts = [size] * players
            case Played(player):
                worst = max(worst, counts[winner] - min(counts))
                counts[player] -= 1
            case Drew(player):
                counts[player] += 1
            case Took(player, giver):
                counts[player] += 1
                counts[giver] -= 1
            case Swapped(player, target, seats=seats):
                counts[player], counts[target] = counts[target], counts[player]
                if seats:
                    seating = [{player: target, target: player}.get(p, p) for p in seating]
            case SuperSwapped(direction=direction):
                back = -1 if direction == "left" else 1
                counts = [counts[left_of(tuple(seating), p, back)] for p in range(players)]
    return worst
