"""How a deck did against the starters, and how far that can be trusted."""

from collections.abc import Mapping
from math import ceil, floor, sqrt

from bot.games.swing.screens.cards import ACCENT
from bot.games.swing.screens.decks import NAME_LENGTH
from bot.panels.controls import Control
from bot.panels.panel import Button, Panel, panel, row
from bot.panels.text import lines, plain
from bot.wording import say

# Standard deviations that hold 95% of results.
_Z = 1.96


def likely_range(wins: int, games: int) -> tuple[int, int]:
    """Wilson's interval in percent, rounded outwards. It holds near 0% and 100% too."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0, floor(100 * (middle - margin))), min(100, ceil(100 * (middle + margin)))


def _figures(wins: int, games: int) -> dict[str, float]:
    low, high = likely_range(wins, games)
    return {"wins": wins, "games": games, "share": wins / games, "low": low, "high": high}


def waiting(name: str, games: int) -> Panel:
    text = say("swing_builder.trial.waiting", name=plain(name, NAME_LENGTH), games=games)
    return panel(text, accent=ACCENT)


def report(name: str, wins: Mapping[str, int], games_each: int, back: Control) -> Panel:
    """`wins` is by the name of the starter."""
    overall = _figures(sum(wins.values()), games_each * len(wins))
    verdict = "better" if overall["low"] > 50 else "worse" if overall["high"] < 50 else "even"
    text = lines(
        say("swing_builder.trial.title", name=plain(name, NAME_LENGTH), **overall),
        say(f"swing_builder.trial.{verdict}"),
        say("swing_builder.trial.margin", **overall),
        *(
            say("swing_builder.trial.against", name=rival, **_figures(won, games_each))
            for rival, won in wins.items()
        ),
    )
    method = say("swing_builder.trial.method", games=games_each)
    return panel(text, method, row(Button(say("common.back"), back)), accent=ACCENT)


def failed(back: Control) -> Panel:
    text = say("swing_builder.trial.failed")
    return panel(text, row(Button(say("common.back"), back)), accent=ACCENT)
