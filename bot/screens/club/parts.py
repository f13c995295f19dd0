"""Pieces that the club's panels share."""

from collections.abc import Callable, Mapping

from bot.club.totals import Totals
from bot.engine import AnyGame
from bot.panels.controls import Control
from bot.panels.panel import Button, Row, row
from bot.wording import say

ACCENT = 0xFCCC50


def tabs(
    labels: Mapping[str, str], chosen: str, control_of: Callable[[str], Control]
) -> Row | None:
    """A button for each value, the chosen one lit. A lone value needs none."""
    if len(labels) < 2:
        return None
    return row(
        *(
            Button(label, control_of(value), "primary" if value == chosen else "secondary")
            for value, label in labels.items()
        )
    )


def pager(page: int, more: bool, control_of: Callable[[int], Control]) -> Row | None:
    if not page and not more:
        return None
    return row(
        Button(say("common.previous"), control_of(page - 1), disabled=not page),
        Button(say("common.next"), control_of(page + 1), disabled=not more),
    )


def play_command(game: AnyGame) -> str:
    return f"`/{game.key} play`" if game.adults_only else "`/play`"


def rating_text(totals: Totals) -> str:
    return (
        say("stats.provisional", rating=totals.rating) if totals.provisional else str(totals.rating)
    )


def record_text(totals: Totals) -> str:
    wins, games = say("stats.wins", count=totals.wins), say("stats.games", count=totals.games)
    return say("stats.record", wins=wins, games=games)
