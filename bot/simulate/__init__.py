"""Computers against computers, with no table and no Discord."""

from bot.simulate.match import Match, Result, play
from bot.simulate.running import results
from bot.simulate.tally import Tally

__all__ = ["Match", "Result", "Tally", "play", "results"]
