"""Players' names as a table shows them: safe, and each one different."""

from collections.abc import Iterable

from bot.panels.game_screens import Name, Names
from bot.panels.text import NAME_LENGTH, look, plain, shortened, tidy
from bot.wording import ENGLISH, cache_by_language, in_language, say

ROBOT = "🤖"
# With a no-break space, so that a phone keeps the mark beside its name.
_MARK = f"{ROBOT}\u00a0"


def names_of(players: Iterable[tuple[str, bool]]) -> Names:
    """From each player's own name, and whether a computer plays their seat."""
    return _names(tuple(players))


def unmarked(name: Name) -> str:
    """The person, rather than the computer in their seat."""
    return name.text.removeprefix(_MARK)


@cache_by_language(1024)
def _names(players: tuple[tuple[str, bool], ...]) -> Names:
    names: list[Name] = []
    taken: set[str] = set()
    key = "lobby.computer_names"
    local = dict(zip(in_language(ENGLISH, say, key).split(), say(key).split(), strict=False))
    players = tuple((local.get(name, name) if robot else name, robot) for name, robot in players)
    # Only the bot may mark a computer.
    whole = [
        tidy(given.replace(ROBOT, ""), len(given)) if given else say("common.anonymous")
        for given, _ in players
    ]
    short = shortened(whole, lambda name: len(name) <= NAME_LENGTH)
    for base, (_, by_computer) in zip(short, players, strict=True):
        label, copy = base, 1
        while look(label) in taken:
            copy += 1
            label = f"{base} ({copy})"
        taken.add(look(label))
        mark = _MARK if by_computer else ""
        names.append(Name(mark + plain(label, NAME_LENGTH + 5), mark + label))
    return tuple(names)
