"""All that the rest of Slapdeck knows of a game. Each game's `package.py` fills one in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.engine import AnyGame, Event, Outcome
from bot.engine.computers import Computers
from bot.engine.puzzles import AnyPuzzles
from bot.engine.review import Reviewer
from bot.panels.game_screens import GameScreens


class Entry(NamedTuple):
    game: AnyGame
    computers: Computers
    screens: GameScreens[Any]


class Package(NamedTuple):
    # Its folder under data/.
    folder: str
    # Several, if they share their code.
    entries: Sequence[Entry]
    # A state as a transcript shows it, with nothing hidden.
    transcribe: Callable[[Any], Mapping[str, Any]]
    has_dealer: bool = True
    on_by_default: bool = True
    # What the simulator counts beside wins. The phrase `simulate.KEY` reports the totals.
    figures: Callable[[Outcome, Sequence[Event]], Mapping[str, int]] | None = None
    # Loads its data files. Raises OSError, ValueError or KeyError at a damaged one.
    check_data: Callable[[], object] = tuple
    # By the game's key. Each has its days in `puzzles/KEY.txt`, in the data folder.
    puzzles: Mapping[str, AnyPuzzles] = {}
    # What to upload: a function that draws each PNG, by the emoji's name.
    emoji: Callable[[], Mapping[str, Callable[[], bytes]]] = dict
    # The English of names and texts in its data files, by the key that `translated` is given.
    phrases: Callable[[], Mapping[str, str]] = dict
    # The module of its own slash commands, loaded only while the game is switched on.
    extension: str | None = None
    # Judges a player's chances and decisions. Without one, its games offer no Review.
    reviewer: Reviewer | None = None
