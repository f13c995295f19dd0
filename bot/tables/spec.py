"""How a table came to open, and what that means for its seats."""

from dataclasses import dataclass
from typing import Literal

Origin = Literal["command", "rematch", "challenge", "tournament"]


@dataclass(frozen=True, slots=True)
class TableSpec:
    origin: Origin = "command"
    # Whatever the origin needs to know the table by when it ends. It must name no person.
    reference: str = ""
    # Nobody but those dealt in may take a seat, or ask for one in the next game.
    reserved: bool = False
    hints: bool = True
    # Someone who never taps is out at their second timeout, and the last person left need not
    # play on against computers.
    forfeits: bool = False
