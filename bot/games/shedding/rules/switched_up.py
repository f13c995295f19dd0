"""Switched Up!, by Justin Huneke."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.games.shedding.rules import SheddingGame


class SwitchedUp(SheddingGame):
    key = "switchedup"
    house_rules = MappingProxyType({"hand_size": ("10", "7", "5")})
    may_keep_drawn_card = True

    def seats(self, rules: Mapping[str, str]) -> range:
        return range(2, 3)


SWITCHED_UP = SwitchedUp()
