"""House rules in words, from the house.toml in each game's wording."""

from collections.abc import Iterable, Mapping

from bot.engine import AnyGame
from bot.panels.controls import Control
from bot.panels.panel import Menu, Option
from bot.wording import say


def rule_label(rule: str, value: str) -> str:
    return say(f"house.{rule}.{value}.label")


def changed_rules(game: AnyGame, rules: Mapping[str, str]) -> list[str]:
    """The rules that differ from the printed game."""
    return [
        rule_label(rule, rules[rule])
        for rule, values in game.house_rules.items()
        if rules[rule] != values[0] and rule != game.mode_rule
    ]


def rule_menu(control: Control, rule: str, values: Iterable[str], chosen: str) -> Menu:
    """A menu of one rule's values."""
    options = tuple(
        Option(
            rule_label(rule, value),
            value,
            say(f"house.{rule}.{value}.about"),
            None,
            value == chosen,
        )
        for value in values
    )
    return Menu(control, rule_label(rule, chosen), options)
