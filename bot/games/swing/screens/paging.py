"""Long lists in a private panel, a page at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from bot.games.swing.rules import View
from bot.panels.game_screens import Holder
from bot.panels.panel import Button
from bot.wording import say

Item = TypeVar("Item")


class Focus(NamedTuple):
    """Written `pick lumberjack 0`: a screen, what it is about, and a page of its list."""

    screen: str = "main"
    subject: str = "-"
    page: int = 0

    @classmethod
    def parse(cls, text: str) -> "Focus":
        match text.split(" "):
            case [screen, subject, page] if page.isdecimal():
                return cls(screen, subject, int(page))
        return cls()

    def __str__(self) -> str:
        return f"{self.screen} {self.subject} {self.page}"


class Page(NamedTuple):
    """Where a page stands in its list, and the way to its neighbours."""

    number: str | None
    buttons: Sequence[Button]


def open_page(
    holder: Holder[View], focus: Focus, items: Sequence[Item], fits: Callable[[list[Item]], bool]
) -> tuple[list[Item], Page]:
    """The page that the focus names, or the last. Each holds an item, if there is any."""
    pages: list[list[Item]] = [[]]
    for item in items:
        if pages[-1] and not fits([*pages[-1], item]):
            pages.append([])
        pages[-1].append(item)
    at, count = min(focus.page, len(pages) - 1), len(pages)
    number = say("swing_hand.page", page=at + 1, pages=count) if count > 1 else None
    return pages[at], Page(number, list(_turning(holder, focus, at, count)))


def _turning(holder: Holder[View], focus: Focus, at: int, pages: int) -> Iterator[Button]:
    # The leading 0 keeps these controls apart from a tab that leads to the same page.
    for key, page in (("common.previous", at - 1), ("common.next", at + 1)):
        if 0 <= page < pages:
            yield Button(say(key), holder.look(f"{focus.screen} {focus.subject} 0{page}"))
