"""Quick pictures for every tap: cached pieces that share one palette are pasted together.

A palette image has a quarter of the bytes to compress, and compressing is most of the cost.
"""

from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.panels.art.canvas import Canvas
from bot.panels.art.colors import (
    COLORLESS,
    FELT,
    GOLD,
    LOOKS,
    MIST,
    NIGHT,
    ROSE,
    SLATE,
    WHITE,
    Ink,
    blend,
)
from bot.panels.art.lettering import font


@cache
def _palette() -> Image.Image:
    """Every ink, and the shades that appear along the edges where two of them meet."""
    bright = [*(look.ink for look in LOOKS.values()), ROSE]
    ramps = [(SLATE, WHITE, 12), (NIGHT, GOLD, 12), (NIGHT, WHITE, 10), (FELT, WHITE, 10)]
    ramps += [(NIGHT, FELT, 6), (NIGHT, SLATE, 4), (SLATE, MIST, 4), (SLATE, GOLD, 6)]
    ramps += [(GOLD, WHITE, 3), (NIGHT, COLORLESS.ink, 6), (LOOKS["red-royal"].ink, GOLD, 6)]
    ramps += [(ink, WHITE, 8) for ink in bright] + [(ink, NIGHT, 6) for ink in bright]
    ramps += [(ink, FELT, 3) for ink in bright]
    inks = dict.fromkeys(blend(a, b, n / steps) for a, b, steps in ramps for n in range(steps + 1))
    image = Image.new("P", (1, 1))
    image.putpalette([level for ink in inks for level in ink])
    return image


def indexed(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None = None

    @classmethod
    def of(cls, canvas: Canvas) -> "Sprite":
        """Its edge is hard, so give it a dark outline, which hides that on a dark ground."""
        image = canvas.finish()
        return cls(indexed(image), image.getchannel("A").convert("1", dither=Image.Dither.NONE))

    def paste(self, onto: Image.Image, left: int, top: int) -> None:
        onto.paste(self.image, (left, top), self.mask)


@cache
def _shades(ink: Ink, ground: Ink) -> bytes:
    """The palette index for each coverage of a pixel by a letter."""
    levels = bytes(level for n in range(256) for level in blend(ground, ink, n / 255))
    return indexed(Image.frombytes("RGB", (256, 1), levels)).tobytes()


class _Letter(NamedTuple):
    coverage: Image.Image
    # From the pen, which rests on the line's middle.
    box: tuple[int, int, int, int]
    advance: int


# By letter, so that no pixels are kept for a player who has gone. The font bounds it.
@cache
def _letter(letter: str, size: int) -> _Letter:
    face = font(size)
    left, top, right, bottom = map(int, face.getbbox(letter, anchor="lm"))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), letter, 255, face, "lm")
    return _Letter(coverage, (left, top, right, bottom), round(face.getlength(letter)))


def write(
    onto: Image.Image,
    words: str,
    at: tuple[int, int],
    size: int,
    inks: tuple[Ink, Ink],
    align: float = 0,
) -> None:
    """In the first ink, on a flat ground of the second. `align` is 0 for left, 1 for right."""
    letters = [_letter(letter, size) for letter in words]
    top = min(letter.box[1] for letter in letters)
    bottom = max(letter.box[3] for letter in letters)
    pen = max(0, -letters[0].box[0])
    overhang = max(0, letters[-1].box[2] - letters[-1].advance)
    width = pen + sum(letter.advance for letter in letters) + overhang
    line = Image.new("L", (width, bottom - top))
    stamp = ImageDraw.Draw(line).bitmap
    for coverage, box, advance in letters:
        stamp((pen + box[0], box[1] - top), coverage, 255)
        pen += advance
    inked = Image.frombytes("P", line.size, line.tobytes().translate(_shades(*inks)))
    onto.paste(inked, (at[0] - round(width * align), at[1] + top))
