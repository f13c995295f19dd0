from collections.abc import Sequence
from typing import Any

from bot.engine import Event, Outcome
from bot.games.package import Entry, Package
from bot.games.swing import rules
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.puzzles import PUZZLES
from bot.games.swing.review.position import SwingPosition
from bot.games.swing.rules.events import FirstTop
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


def _figures(outcome: Outcome, events: Sequence[Event]) -> dict[str, int]:
    first_top = next(event.player for event in events if isinstance(event, FirstTop))
    return {
        "perfect_performances": outcome.reason == "perfect_performance",
        "round_limit_games": outcome.reason == "round_limit",
        "first_top_wins": first_top in outcome.winners,
    }


def _phrases() -> dict[str, str]:
    found = {}
    for card in rules.catalogue().values():
        found[f"swing_card.{card.id}.name"] = card.english_name
        found[f"swing_card.{card.id}.flavour"] = card.english_flavour
    for deck in rules.starters().values():
        found[f"swing_starter.{deck.key}.name"] = deck.name
        found[f"swing_starter.{deck.key}.blurb"] = deck.english_blurb
    return found


SWING = Package(
    "swing",
    [Entry(rules.SWING, COMPUTERS, SCREENS)],
    _transcribe,
    puzzles={rules.SWING.key: PUZZLES},
    has_dealer=False,
    on_by_default=False,
    figures=_figures,
    check_data=lambda: [rules.catalogue(), rules.starters()],
    phrases=_phrases,
    extension="cogs.swing",
    reviewer=SwingPosition,
)
