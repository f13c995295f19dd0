"""The chance of winning an imagined deal, with every hand open and everyone playing as `normal`.

It uses the hard computer's features, with weights of its own: see `fit`.
"""

from collections.abc import Sequence

from bot.games.shedding.computers.judge import (
    Feature,
    Weights,
    chance,
    color_features,
    hand_features,
    weights_name,
)
from bot.games.shedding.computers.packing import HELD
from bot.games.shedding.computers.playout import Playout
from bot.games.shedding.computers.rivals import rival_turn
from bot.games.shedding.rules import Rules


def chances_name(game: str, players: int, rules: Rules) -> str:
    # Two players are advised to turn wild_switch on, and it changes their game the most.
    wild = "-wild" if rules.wild_switch and players == 2 else ""
    return f"chances-{weights_name(game, players)}{wild}"


def features(playout: Playout, seat: int) -> list[Feature]:
    """For the player in this seat, whose turn has just ended."""
    hands = [hand | HELD for hand in playout.hands]
    mine = hands.pop(seat)
    following = playout.seat - (playout.seat > seat)
    rivals = hands[following:] + hands[:following]
    return hand_features(playout.packing, mine, rivals, "plain") + color_features(
        playout.packing, mine, rivals[0], playout.color
    )


def judged(weights: Weights, found: Sequence[Feature]) -> float:
    return chance(sum([weights.get(feature, 0.0) for feature in found]))


def play_on(playout: Playout, weights: Weights, turns: int, luck: Sequence[int]) -> float:
    """The chance of `playout.me` after so many more turns of their own. `luck` is by turn."""
    for playout.luck in luck:
        if playout.winner is not None or not turns:
            break
        turns -= playout.seat == playout.me
        rival_turn(playout, careful=True, as_normal=True)
    if playout.winner is not None:
        return float(playout.winner == playout.me)
    return judged(weights, features(playout, playout.me))
