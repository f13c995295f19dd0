"""How much processor time a hard computer's searches take."""

import time
from random import Random
from statistics import mean

from bot.engine import UNDO, Setup, seen_by
from bot.engine.capabilities import racers
from bot.engine.computers import Sight
from bot.games.registry import GAMES

SEARCHES = 200
TABLES: tuple[tuple[str, int, dict[str, str]], ...] = (
    ("switchedup", 2, {}),
    ("swap", 2, {}),
    ("swap", 4, {}),
    ("swap", 10, {}),
    ("swing", 2, {}),
    ("swing", 4, {"mode": "couples"}),
    ("swing", 6, {"mode": "orgy"}),
)


def timings(key: str, players: int, rules: dict[str, str]) -> list[float]:
    """Seconds for each decision that offered a choice, in games between hard computers."""
    game, computers, _ = GAMES[key]
    random = Random(key)
    seconds: list[float] = []
    while len(seconds) < SEARCHES:
        state, dealt = game.start(Setup(players, str(random.random()), rules))
        events = list(dealt)
        while not game.outcome(state):
            if racers(game, state):
                state, happened = game.finish_race(state, ())
            else:
                player = game.waiting_on(state)[0]
                moves = game.legal_moves(state, player)
                sight = Sight(game.view(state, player), moves, seen_by(events, player))
                started = time.process_time()
                move = computers["hard"](sight, random).move
                if len(set(moves) - {UNDO}) > 1:
                    seconds.append(time.process_time() - started)
                state, happened = game.apply(state, player, move)
            events += happened
    return seconds


if __name__ == "__main__":
    for key, players, rules in TABLES:
        seconds = timings(key, players, rules)
        print(
            f"{key}, {players} players: mean {mean(seconds) * 1000:.0f} ms, "
            f"longest {max(seconds) * 1000:.0f} ms, of {len(seconds)} searches"
        )
