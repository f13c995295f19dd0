"""Long lists in a private panel, a page at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.games.swing.rules import View
from bot.panels.game_screens import Holder
from bot.panels.panel import Button
from bot.wording import say

PAGE_ENTRIES, PAGE_TEXT = 10, 1000


class Entry(NamedTuple):
    """A line of a list, and its button if it can be chosen."""

    line: str
    button: Button | None = None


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


def paged(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """At least one page, even of nothing."""
    page: list[Entry] = []
    for entry in entries:
        length = sum(len(other.line) for other in (*page, entry))
        if page and (len(page) == PAGE_ENTRIES or length > PAGE_TEXT):
            yield page
            page = []
        page.append(entry)
    yield page


def page_lines(page: Sequence[Entry], offering: bool) -> Iterator[str]:
    """Says in words which cards can be played, for those who cannot see the buttons."""
    yield from (entry.line for entry in page if entry.button)
    rest = [entry.line for entry in page if not entry.button]
    if offering and rest:
        yield say("swing_hand.not_now")
    yield from (f"-# {line}" if offering else line for line in rest)


def turning(holder: Holder[View], focus: Focus, at: int, pages: int) -> Iterator[Button]:
    # The leading 0 keeps these controls apart from a tab that leads to the same page.
    for key, page in (("common.previous", at - 1), ("common.next", at + 1)):
        if 0 <= page < pages:
            yield Button(say(key), holder.look(f"{focus.screen} {focus.subject} 0{page}"))
