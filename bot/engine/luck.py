"""Randomness that is saved with a game, so that a restart changes no shuffle."""

from random import Random
from typing import NamedTuple


class Luck(NamedTuple):
    """A secret seed, and how many times it has been used."""

    seed: str
    used: int = 0

    def roll(self) -> tuple[Random, "Luck"]:
        """A generator for one shuffle or pick, and the luck to keep afterwards."""
        # Random hashes a text seed with SHA-512, so one shuffle tells nothing of the next.
        return Random(f"{self.seed}/{self.used}"), Luck(self.seed, self.used + 1)

    def __repr__(self) -> str:
        return "Luck(hidden)"
