"""How SWAP! and Switched Up! look."""

from bot.games.shedding.screens.table import SheddingScreens

__all__ = ["SheddingScreens"]
