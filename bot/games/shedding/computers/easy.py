"""The easy computer: any playable card, each copy as likely as the next, then any choice."""

from random import Random

from bot.engine import UNDO
from bot.engine.computers import Advice, Sight
from bot.games.shedding.rules import View, load_deck


def easy(sight: Sight[View], random: Random) -> Advice:
    view, moves = sight.view, sight.moves
    if len(moves) == 1:
        return Advice(moves[0], "advice.only")
    if view.phase == "play":
        move_of = load_deck(view.game).move_of
        moves = [move_of[card] for card in view.hand if move_of[card] in moves]
    else:
        moves = [move for move in moves if move != UNDO]
    return Advice(random.choice(moves), "advice.random")
