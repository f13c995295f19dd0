"""Computer players for SWAP! and Switched Up!."""

from bot.players import Computers
from bot.players.shedding.easy import easy
from bot.players.shedding.hard import hard
from bot.players.shedding.normal import normal

COMPUTERS: Computers = {"easy": easy, "normal": normal, "hard": hard}
