"""The contract that every game meets. Pure: no Discord, database, asyncio or clock."""

from bot.engine.events import Event, Secret, seen_by
from bot.engine.game import AnyGame, Game, Outcome, Setup, Step, Turn
from bot.engine.luck import Luck
from bot.engine.moves import UNDO, Move

__all__ = [
    "UNDO",
    "AnyGame",
    "Event",
    "Game",
    "Luck",
    "Move",
    "Outcome",
    "Secret",
    "Setup",
    "Step",
    "Turn",
    "seen_by",
]
