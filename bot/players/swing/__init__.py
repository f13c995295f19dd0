"""SWING!'s computers. Each call chooses one small move of a plan, and never takes one back."""

from bot.players import Computers
from bot.players.swing.easy import easy
from bot.players.swing.hard import hard
from bot.players.swing.normal import normal

COMPUTERS: Computers = {"easy": easy, "normal": normal, "hard": hard}
