"""Every game: its rules, its computer players and its face."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.engine import AnyGame
from bot.engine.computers import Computers
from bot.games.shedding import computers as shedding
from bot.games.shedding.rules.swap import SWAP
from bot.games.shedding.rules.switched_up import SWITCHED_UP
from bot.games.shedding.screens import SheddingScreens
from bot.games.swing import computers as swing
from bot.games.swing.rules import SWING
from bot.games.swing.screens import SCREENS as SWING_SCREENS
from bot.panels.game_screens import GameScreens


class Entry(NamedTuple):
    game: AnyGame
    computers: Computers
    screens: GameScreens[Any]


GAMES: Mapping[str, Entry] = {
    entry.game.key: entry
    for entry in (
        Entry(SWAP, shedding.COMPUTERS, SheddingScreens(SWAP.key)),
        Entry(SWITCHED_UP, shedding.COMPUTERS, SheddingScreens(SWITCHED_UP.key)),
        Entry(SWING, swing.COMPUTERS, SWING_SCREENS),
    )
}
