"""How SWAP! and Switched Up! look."""

from bot.ui.shedding.face import SheddingFace

__all__ = ["SheddingFace"]
