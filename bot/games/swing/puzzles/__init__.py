"""Puzzles of SWING!: win this turn, whatever they answer."""

from bot.games.swing.puzzles.rules import PUZZLES

__all__ = ["PUZZLES"]
