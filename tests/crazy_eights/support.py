"""What the contract suite needs of Crazy Eights, and its registration for one test."""

from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from bot.engine import Luck
from bot.games import registry
from bot.wording import english
from tests.crazy_eights.package import CRAZY_EIGHTS

GAME = CRAZY_EIGHTS.entries[0].game
TABLES = {"eights-duel": (GAME, 2, {}), "eights-full": (GAME, 5, {"eights_hand": "7"})}


def all_cards(state):
    return Counter(card for pile in (*state.hands, state.stock, state.pile) for card in pile)


def scramble(state, player, random):
    """The same position to this player, with all that they cannot see dealt again."""
    others = [hand for seat, hand in enumerate(state.hands) if seat != player]
    hidden = [card for pile in (state.stock, *others) for card in pile]
    random.shuffle(hidden)
    hands = tuple(
        hand if seat == player else tuple(hidden.pop() for _ in hand)
        for seat, hand in enumerate(state.hands)
    )
    return state._replace(hands=hands, stock=tuple(hidden), luck=Luck("another"))


@contextmanager
def registered():
    """As if it had its line in the registry, and its folder under data/."""
    with (
        patch.dict(registry.GAMES),
        patch.dict(registry.PACKAGES),
        patch.object(english, "FOLDERS", [*english.FOLDERS, Path(__file__).parent]),
    ):
        registry.register(CRAZY_EIGHTS)
        english.catalogue.cache_clear()
        try:
            yield
        finally:
            english.catalogue.cache_clear()
