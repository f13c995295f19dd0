"""Computers against computers, with no table and no Discord."""

from bot.host.simulate.match import Match, Result, play
from bot.host.simulate.running import results
from bot.host.simulate.tally import Tally

__all__ = ["Match", "Result", "Tally", "play", "results"]
