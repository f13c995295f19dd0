from bot.engine.computers import LEVELS, Advice
from bot.games.package import Entry, Package
from tests.crazy_eights.rules import CrazyEights
from tests.crazy_eights.screens import Screens


def computer(sight, random):
    return Advice(random.choice(sight.moves))


CRAZY_EIGHTS = Package(
    "crazy_eights",
    [Entry(CrazyEights(), dict.fromkeys(LEVELS, computer), Screens())],
    lambda state: {"hands": state.hands, "stock": state.stock, "pile": state.pile},
)
