"""Every game: its rules, its computer players and its face."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.engine import AnyGame
from bot.games.swap import SWAP
from bot.games.swing import SWING
from bot.games.switched_up import SWITCHED_UP
from bot.players import Computers, shedding, swing
from bot.ui.face import Face
from bot.ui.shedding import SheddingFace
from bot.ui.swing import FACE as SWING_FACE


class Entry(NamedTuple):
    game: AnyGame
    computers: Computers
    face: Face[Any]


GAMES: Mapping[str, Entry] = {
    entry.game.key: entry
    for entry in (
        Entry(SWAP, shedding.COMPUTERS, SheddingFace(SWAP.key)),
        Entry(SWITCHED_UP, shedding.COMPUTERS, SheddingFace(SWITCHED_UP.key)),
        Entry(SWING, swing.COMPUTERS, SWING_FACE),
    )
}
