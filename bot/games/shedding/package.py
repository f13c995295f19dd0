from typing import Any

from bot.games.package import Entry, Package
from bot.games.shedding.art.emoji import emoji_images
from bot.games.shedding.computers import COMPUTERS
from bot.games.shedding.puzzles import SheddingPuzzles
from bot.games.shedding.review.position import SheddingPosition
from bot.games.shedding.rules import State, load_deck
from bot.games.shedding.rules.swap import SWAP
from bot.games.shedding.rules.switched_up import SWITCHED_UP
from bot.games.shedding.screens import SheddingScreens

_GAMES = (SWAP, SWITCHED_UP)


def _transcribe(state: State) -> dict[str, Any]:
    seating = {"seating": state.seating} if state.rules.swap_seats else {}
    piles = {"hands": state.hands, "draw": state.draw, "discard": state.discard}
    return {**piles, "color": state.color, **seating}


SHEDDING = Package(
    "shedding",
    [Entry(game, COMPUTERS, SheddingScreens(game.key)) for game in _GAMES],
    _transcribe,
    check_data=lambda: [load_deck(game.key) for game in _GAMES],
    puzzles={game.key: SheddingPuzzles(game) for game in _GAMES},
    emoji=emoji_images,
    reviewer=SheddingPosition,
)
