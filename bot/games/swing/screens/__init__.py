"""SWING! on screen. Only ever shown behind the age gate."""

from bot.games.swing.screens.table import SCREENS

__all__ = ["SCREENS"]
