"""Computer players. They are handed a `Sight`, never the state, so they cannot cheat."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from bot.engine import Event, Move

View = TypeVar("View")

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


class Sight(NamedTuple, Generic[View]):
    """All that one seat knows when it must decide. Its events are its whole memory."""

    view: View
    moves: Sequence[Move]
    events: Sequence[Event]


class Advice(NamedTuple):
    """A move, and the key and facts of a phrase that says why.

    A fact called `who` is a player's number; whoever shows the phrase puts in their name.
    """

    move: Move
    reason: str = ""
    facts: Mapping[str, object] = {}


# A module-level function, so that it can be sent to another process.
Computer: TypeAlias = Callable[[Sight[Any], Random], Advice]
Computers: TypeAlias = Mapping[Level, Computer]
