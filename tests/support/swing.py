"""What tests of SWING! need to know about a state's insides."""

from collections import Counter

from bot.engine import Luck
from bot.games.swing.rules import SWING
from bot.games.swing.rules.game import cards_of

TABLES = {
    "monogamous": (SWING, 2, {}),
    "triad-refill": (SWING, 3, {"mode": "triad", "refill": "true"}),
    "couples": (SWING, 4, {"mode": "couples"}),
    "orgy": (SWING, 6, {"mode": "orgy"}),
}


def all_cards(state):
    """Each owner's cards, wherever they are."""
    return [Counter(cards_of(state, player)) for player in range(len(state.seats))]


def scramble(state, player, rng):
    """Deal again all that a player, or a spectator, cannot see. Others' plans are dropped."""
    hands, libraries = list(state.hands), list(state.libraries)
    for owner, hand in enumerate(state.hands):
        hidden = [*libraries[owner], *(() if owner == player else hand)]
        rng.shuffle(hidden)
        if owner != player:
            hands[owner], hidden = tuple(sorted(hidden[: len(hand)])), hidden[len(hand) :]
        libraries[owner] = tuple(hidden)
    return state._replace(
        luck=Luck(str(rng.random())),
        hands=tuple(hands),
        libraries=tuple(libraries),
        plans=tuple(plan if owner == player else None for owner, plan in enumerate(state.plans)),
    )
