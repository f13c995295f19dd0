"""The easy computer: any playable card, each copy as likely as the next, then any choice."""

from random import Random

from bot.engine import UNDO
from bot.games.shedding import View, load_deck
from bot.players import Advice, Sight


def easy(sight: Sight[View], random: Random) -> Advice:
    view, moves = sight.view, sight.moves
    if len(moves) == 1:
        return Advice(moves[0], "advice.only")
    if view.phase == "play":
        kind_of = load_deck(view.game).kind_of
        plays = {move.args[0]: move for move in moves}
        moves = [plays[name] for card in view.hand if (name := kind_of[card].name) in plays]
    else:
        moves = [move for move in moves if move != UNDO]
    return Advice(random.choice(moves), "advice.random")
