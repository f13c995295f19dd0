"""Every game, by its key. A new one needs only a `register` line at the end."""

from collections.abc import Callable

from bot.games.package import Entry, Package
from bot.games.shedding.package import SHEDDING
from bot.games.swing.package import SWING

GAMES: dict[str, Entry] = {}
PACKAGES: dict[str, Package] = {}


def register(package: Package) -> None:
    for entry in package.entries:
        GAMES[entry.game.key], PACKAGES[entry.game.key] = entry, package


def emoji_images() -> dict[str, Callable[[], bytes]]:
    return {name: draw for each in PACKAGES.values() for name, draw in each.emoji().items()}


register(SHEDDING)
register(SWING)
