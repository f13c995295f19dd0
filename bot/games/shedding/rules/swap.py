"""SWAP!, by Big Deal and Patch Games."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import cast

from bot.engine import Step
from bot.engine.capabilities import Racing, SlapStyle, TableSizeRules
from bot.games.shedding.rules import SheddingGame
from bot.games.shedding.rules.events import (
    FalseSlap,
)
from bot.games.shedding.rules.play import Play
from bot.games.shedding.rules.state import State
from bot.wording import Refusal


class Swap(SheddingGame, Racing[State], TableSizeRules):
    key = "swap"
    house_rules = MappingProxyType(
        {
            "hand_size": ("10", "7", "5"),
            "wild_switch": ("false", "true"),
            "swap_seats": ("false", "true"),
            "false_slap": ("off", "draw", "skip", "pot"),
            "slap": ("reaction", "button", "luck"),
            "handicap": ("false", "true"),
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
        return ("false_slap", "handicap") if players == 2 or rules["slap"] == "luck" else ()

    def suggestions(self, players: int) -> Mapping[str, str]:
        if players == 2:
            return {"wild_switch": "true"}
        return {"hand_size": "7"} if players >= 7 else {}

    def slap_style(self, rules: Mapping[str, str]) -> SlapStyle:
        return cast(SlapStyle, rules["slap"])

    def evens_out(self, rules: Mapping[str, str]) -> bool:
        return rules["handicap"] == "true"

    def punishes_false_slaps(self, rules: Mapping[str, str]) -> bool:
        return rules["false_slap"] != "off"

    def racers(self, state: State) -> tuple[int, ...]:
        if state.phase != "race":
            return ()
        return tuple(player for player in state.seating if player != state.active)

    def finish_race(self, state: State, order: Sequence[int]) -> Step[State]:
        racers = self.racers(state)
        if not racers or len(set(order)) != len(order) or not set(order) <= set(racers):
            raise Refusal("engine.illegal")
        return Play(self.deck, state).finish_race(racers, order)

    def false_slap(self, state: State, player: int) -> Step[State] | None:
        penalty = state.rules.false_slap
        slap_on_top = self.deck.kind_of[state.discard[-1]].effect == "slap"
        if penalty == "off" or state.phase != "play" or slap_on_top or player in state.owing:
            return None
        state = state._replace(owing=(*state.owing, player), pot=state.pot + (penalty == "pot"))
        return state, [FalseSlap(player, penalty)]


SWAP = Swap()
