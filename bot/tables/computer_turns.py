"""Asking a table's computers: for a move of their own, or for a hint."""

from bot.engine import Move
from bot.engine.computers import Advice
from bot.tables import turns
from bot.tables.ports import Ports
from bot.tables.view import TableView


async def plan(ports: Ports, view: TableView, player: int) -> list[Move]:
    """Moves made on a copy until there is something to show, to be played as one."""
    game, state = view.game, view.table.state
    computers, level = ports.games[game.key].computers, view.table.seats[player].plays_as
    moves: list[Move] = []
    while player in game.waiting_on(state):
        sight = turns.sight(game, state, view.history, player)
        seed = f"{ports.random.getrandbits(64):x}"
        move = None
        with turns.despite_faults(game):
            move = (await ports.thinker.advise(computers, level, sight, seed)).move
        moves.append(turns.checked(game, state, player, move))
        state, events = game.apply(state, player, moves[-1])
        if events:
            break
    return moves


async def hint(ports: Ports, view: TableView, player: int) -> Advice:
    table = view.table
    sight = turns.sight(view.game, table.state, view.history, player)
    # Asking twice gives the same advice.
    seed = f"{table.id}/{table.seats[player].decision}"
    return await ports.thinker.advise(ports.games[table.game].computers, "hard", sight, seed)
