from typing import Any

from bot.games.package import Entry, Package
from bot.games.swing import rules
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.screens import SCREENS


def _transcribe(state: rules.State) -> dict[str, Any]:
    return {
        "hands": state.hands,
        "libraries": state.libraries,
        "rooms": [[(piece.card, *piece.equipped) for piece in seat.room] for seat in state.seats],
        "locations": [seat.locations for seat in state.seats],
        "laundry": [seat.laundry for seat in state.seats],
        "meters": [seat.meter for seat in state.seats],
    }


SWING = Package(
    "swing",
    [Entry(rules.SWING, COMPUTERS, SCREENS)],
    _transcribe,
    has_dealer=False,
    on_by_default=False,
    check_data=lambda: [rules.catalogue(), rules.starters()],
    extension="cogs.swing",
)
