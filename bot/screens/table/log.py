"""The Log: a whole game as one seat saw it, a page at a time."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.engine import Event, seen_by
from bot.panels.controls import Control
from bot.panels.game_screens import GameScreens, Names
from bot.panels.panel import Button, Panel, panel, row
from bot.panels.text import length, lines
from bot.screens.story import tell
from bot.wording import say

# Beyond any game's last page.
NEWEST = 10**6
# About a phone's screen.
PAGE_LINES, PAGE_TEXT = 10, 1200


def log_button(control: Control) -> Button:
    return Button(say("hand.log"), control)


def log_panel(
    title: str,
    screens: GameScreens[Any],
    history: Sequence[Event],
    names: Names,
    reader: int,
    page: int,
    turn_to: Callable[[int], Control],
    back: Button | None = None,
) -> Panel:
    pages = _paged(tell(screens, seen_by(history, reader), names, reader))
    at = max(0, min(page, len(pages) - 1))
    return panel(
        lines(title, say("hand.log_page", page=at + 1, pages=len(pages)), *pages[at]),
        row(
            Button(say("hand.earlier"), turn_to(at - 1), disabled=at == 0),
            Button(say("hand.later"), turn_to(at + 1), disabled=at == len(pages) - 1),
            back,
        ),
    )


def _paged(told: Sequence[str]) -> list[list[str]]:
    """Counted from the start, so that later moves never shift a page."""
    pages: list[list[str]] = [[]]
    for line in told:
        if len(pages[-1]) == PAGE_LINES or length(lines(*pages[-1], line)) > PAGE_TEXT:
            pages.append([])
        pages[-1].append(f"- {line}")
    return pages
