"""The one font, and players' names cut down to what it can draw in the room there is."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import ImageFont

import data
from bot.panels.text import cut, shortened
from bot.wording import cache_by_language, say

FONT = data.ROOT / "fonts" / "Lato-Black.ttf"
SMALLEST = 12


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # By path, FreeType maps one copy of the file for all sizes. Basic layout is the same anywhere.
    return ImageFont.truetype(str(FONT), size, layout_engine=ImageFont.Layout.BASIC)


def largest_size(words: str, size: int, within: float) -> int:
    while size > SMALLEST and font(size).getlength(words) > within:
        size -= 1
    return size


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    if letter == " ":
        return True
    if unicodedata.category(letter)[0] in "CMZ":
        return False
    face = font(SMALLEST)
    return bytes(face.getmask(letter)) != bytes(face.getmask("\U0010ffff"))


def _drawable(name: str) -> str:
    """Without emoji and ornaments; empty if too many of its letters would be lost as well."""
    # NFKC turns the decorative alphabets that nicknames use into ordinary letters.
    name = unicodedata.normalize("NFKC", name).replace("...", "…")
    kept = " ".join("".join(filter(_has_glyph, name)).split())
    letters = sum(map(str.isalnum, kept))
    return kept if letters and 2 * letters >= sum(map(str.isalnum, name)) else ""


@cache_by_language(2048)
def name_tags(labels: Sequence[str], size: int, within: int) -> tuple[str, ...]:
    """A different, drawable name for each player. `labels` must be hashable."""

    def fits(words: str) -> bool:
        return font(size).getlength(words) <= within

    names = [_drawable(label) or say("art.player", number=n) for n, label in enumerate(labels, 1)]
    tags = shortened(names, fits)
    return tuple(
        cut(f"{n}. {tag}", fits) if tags.count(tag) > 1 else tag for n, tag in enumerate(tags, 1)
    )


def wrapped(words: str, size: int, within: int) -> list[str]:
    rows: list[str] = []
    # Not at a no-break space, which French puts before its ! and ?.
    for word in filter(None, words.split(" ")):
        if rows and font(size).getlength(f"{rows[-1]} {word}") <= within:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows
