"""Players' names as a table shows them: safe, and each one different."""

from collections.abc import Iterable
from functools import lru_cache

from bot.ui.face import Name, Names
from bot.ui.text import NAME_LENGTH, plain, tidy
from bot.wording import say

ROBOT = "🤖"
# With a no-break space, so that a phone keeps the mark beside its name.
_MARK = f"{ROBOT}\u00a0"


def names_of(players: Iterable[tuple[str, bool]]) -> Names:
    """From each player's own name, and whether a computer plays their seat."""
    return _names(tuple(players))


def unmarked(name: Name) -> str:
    """The person, rather than the computer in their seat."""
    return name.text.removeprefix(_MARK)


@lru_cache(maxsize=1024)
def _names(players: tuple[tuple[str, bool], ...]) -> Names:
    names: list[Name] = []
    taken: set[str] = set()
    for given, by_computer in players:
        # Only the bot may mark a computer.
        base = label = tidy(given.replace(ROBOT, "")) if given else say("common.anonymous")
        copy = 1
        while label.casefold() in taken:
            copy += 1
            label = f"{base} ({copy})"
        taken.add(label.casefold())
        mark = _MARK if by_computer else ""
        names.append(Name(mark + plain(label, NAME_LENGTH + 5), mark + label))
    return tuple(names)
