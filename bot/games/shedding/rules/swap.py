"""SWAP!, by Big Deal and Patch Games."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from bot.games.shedding.rules import SheddingGame
from bot.wording import Refusal


class Swap(SheddingGame):
    key = "swap"
    house_rules = MappingProxyType(
        {
            "hand_size": ("10", "7", "5"),
            "wild_switch": ("false", "true"),
            "swap_seats": ("false", "true"),
            "false_slap": ("off", "draw", "skip", "pot"),
            "slap": ("reaction", "button", "luck"),
        }
    )
    neutral_rules = frozenset({"slap"})
    may_keep_drawn_card = False

    def seats(self, rules: Mapping[str, str]) -> range:
        return range(2, 11)

    def check(self, rules: Mapping[str, str], players: int) -> None:
        super().check(rules, players)
        if rules["false_slap"] != "off" and self.withheld(rules, players):
            raise Refusal("shedding.false_slap_needs_races")

    def withheld(self, rules: Mapping[str, str], players: int) -> Sequence[str]:
        return ("false_slap",) if players == 2 or rules["slap"] == "luck" else ()

    def suggestions(self, players: int) -> Mapping[str, str]:
        if players == 2:
            return {"wild_switch": "true"}
        return {"hand_size": "7"} if players >= 7 else {}


SWAP = Swap()
