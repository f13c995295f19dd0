"""The inks of every picture, and the look of each card colour."""

from typing import NamedTuple, TypeAlias

from bot.panels.art import icons
from bot.panels.art.icons import Icon

Ink: TypeAlias = tuple[int, int, int]

WHITE = (252, 250, 244)
NIGHT = (16, 20, 32)
SLATE = (44, 52, 76)
MIST = (168, 180, 204)
FELT = (16, 68, 76)
GOLD = (252, 204, 80)
ROSE = (244, 92, 148)


class Look(NamedTuple):
    ink: Ink
    shape: Icon
    # The same shape in Unicode, for when the application's emoji are missing.
    stand_in: str
    trim: Ink = WHITE


LOOKS = {
    "red": Look((228, 56, 64), icons.TRIANGLE, "🔺"),
    "blue": Look((40, 120, 236), icons.DIAMOND, "🔷"),
    "green": Look((28, 156, 84), icons.SQUARE, "🟩"),
    "purple": Look((152, 80, 220), icons.CIRCLE, "🟣"),
    "black": Look((56, 56, 64), icons.SQUARE, "🔳"),
    "red-royal": Look((156, 20, 60), icons.CROWN, "👑", GOLD),
    "black-royal": Look((28, 24, 40), icons.STAR, "⭐", GOLD),
}
COLORLESS = Look((244, 236, 216), icons.SWAP, "🔀", NIGHT)

# A black stripe would vanish in the dark theme.
_ACCENTS = {"black": (128, 132, 144), "black-royal": (176, 140, 48), None: GOLD}


def look(color: str | None) -> Look:
    return LOOKS[color] if color else COLORLESS


def accent(color: str | None) -> int:
    """The stripe beside a panel while this colour is in force."""
    return int.from_bytes(bytes(_ACCENTS.get(color) or look(color).ink))


def blend(first: Ink, second: Ink, share: float) -> Ink:
    """`first`, moved this share of the way to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
