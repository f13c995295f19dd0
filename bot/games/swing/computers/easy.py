"""Plays at random."""

from random import Random

from bot.engine import UNDO, Move
from bot.engine.computers import Advice, Sight
from bot.games.swing.rules import View
from bot.games.swing.rules.moves import FROM_HAND


def easy(sight: Sight[View], random: Random) -> Advice:
    """Any playable card (each copy counts) or stopping, then any of that card's choices."""
    choices: dict[str, list[Move]] = {}
    for move in sight.moves:
        if move != UNDO and move.verb != "all":
            choices.setdefault(move.args[0] if move.args else move.verb, []).append(move)
    cards = list(choices.values())
    copies = [
        sight.view.hand.count(moves[0].args[0]) if moves[0].verb in FROM_HAND else 1
        for moves in cards
    ]
    return Advice(random.choice(random.choices(cards, copies)[0]))
