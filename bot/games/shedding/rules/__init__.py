"""The core that SWAP! and Switched Up! share: match the colour, and be first to run out."""

from bot.games.shedding.rules.deck import Deck, Effect, Kind, load_deck
from bot.games.shedding.rules.game import DRAW, KEEP, SheddingGame
from bot.games.shedding.rules.state import Phase, Rules, State, View

__all__ = [
    "DRAW",
    "KEEP",
    "Deck",
    "Effect",
    "Kind",
    "Phase",
    "Rules",
    "SheddingGame",
    "State",
    "View",
    "load_deck",
]
