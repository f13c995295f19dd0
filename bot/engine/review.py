"""What a game provides so that it can be reviewed. Like a computer, it is handed only a `Sight`.

A chance is that of winning if everyone plays on as the `normal` computer would.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias

from bot.engine.computers import Sight
from bot.engine.moves import Move

# One decision: a player's moves up to the one that others see, or that ends their say.
Plan: TypeAlias = tuple[Move, ...]


class Remark(NamedTuple):
    """The key and facts of a phrase. A fact called `who` is a player's number."""

    key: str
    facts: Mapping[str, object] = {}


class Position(Protocol):
    """One moment of a game, as one player knew it."""

    # How many imagined deals make a first look at a decision.
    deals: int

    def chance(self, random: Random) -> float:
        """The player's chance, at the start of anyone's turn."""

    def plans(self, random: Random) -> Sequence[Plan]:
        """The plans worth trying, with the `normal` computer's first."""

    def try_out(self, plans: Sequence[Plan], random: Random) -> Sequence[float]:
        """The chance that each plan leaves, on one imagined deal and with the same luck."""

    def merit(self, better: Plan, worse: Plan) -> Remark:
        """Something true of the cards that speaks for the better plan."""

    def drawback(self, better: Plan, worse: Plan) -> Remark | None:
        """Likewise against the worse one, if anything stands out."""


Reviewer: TypeAlias = Callable[[Sight[Any]], Position]
