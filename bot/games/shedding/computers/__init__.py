"""Computer players for SWAP! and Switched Up!."""

from bot.engine.computers import Computers
from bot.games.shedding.computers.easy import easy
from bot.games.shedding.computers.hard import hard
from bot.games.shedding.computers.normal import normal

COMPUTERS: Computers = {"easy": easy, "normal": normal, "hard": hard}
