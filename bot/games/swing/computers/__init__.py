"""SWING!'s computers. Each call chooses one small move of a plan, and never takes one back."""

from bot.engine.computers import Computers
from bot.games.swing.computers.easy import easy
from bot.games.swing.computers.hard import hard
from bot.games.swing.computers.normal import normal

COMPUTERS: Computers = {"easy": easy, "normal": normal, "hard": hard}
