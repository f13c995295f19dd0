"""SWING! on screen. Only ever shown behind the age gate."""

from bot.ui.swing.face import FACE

__all__ = ["FACE"]
