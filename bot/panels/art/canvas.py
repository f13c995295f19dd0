"""Smooth drawing, by painting large and shrinking. Too slow for every tap: see `sprites`."""

import hashlib
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from PIL import Image, ImageDraw

from bot.panels.art.colors import Ink
from bot.panels.art.icons import Icon, Point
from bot.panels.art.lettering import font, largest_size
from bot.panels.panel import Picture
from bot.wording import in_language, language

Box: TypeAlias = tuple[float, float, float, float]

# Raise this when the art changes, so that Discord is sent the new pictures and emoji.
VERSION = 1


class Canvas:
    def __init__(self, width: int, height: int, ground: Ink | None = None, zoom: int = 3) -> None:
        self._zoom = zoom
        size = (width * zoom, height * zoom)
        self._image = Image.new("RGBA", size, (*ground, 255) if ground else (0, 0, 0, 0))
        self._pen = ImageDraw.Draw(self._image)

    def plate(self, box: Box, radius: float, ink: Ink, inset: float = 0) -> None:
        left, top, right, bottom = (edge * self._zoom for edge in box)
        inset *= self._zoom
        corners = (left + inset, top + inset, right - inset - 1, bottom - inset - 1)
        self._pen.rounded_rectangle(corners, max(0, radius * self._zoom - inset), ink)

    def area(self, points: Sequence[Point], ink: Ink) -> None:
        self._pen.polygon([(x * self._zoom, y * self._zoom) for x, y in points], ink)

    def line(self, points: Sequence[Point], width: float, ink: Ink) -> None:
        """With round ends and corners, so one point is a dot."""
        path = [(x * self._zoom, y * self._zoom) for x, y in points]
        thickness = max(1, round(width * self._zoom))
        self._pen.line(path, ink, thickness)
        for point in path:
            self._pen.circle(point, (thickness - 1) / 2, ink)

    def icon(self, icon: Icon, at: Point, size: float, ink: Ink, grow: float = 0) -> None:
        """Centred. Drawn first with `grow`, it outlines itself."""
        half = size / 2
        for stroke in icon:
            points = [(at[0] + x * half, at[1] + y * half) for x, y in stroke.points]
            if stroke.filled:
                self.area(points, ink)
            self.line(points, stroke.width * half + 2 * grow, ink)

    def text(
        self, words: str, at: Point, size: int, ink: Ink, anchor: str = "mm", within: float = 9999
    ) -> None:
        """Made smaller, if need be, to fit `within` this width."""
        face = font(largest_size(words, size, within) * self._zoom)
        self._pen.text((at[0] * self._zoom, at[1] * self._zoom), words, ink, face, anchor)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._zoom)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def picture(title: str, shown: object, alt: str, draw: Callable[[], bytes]) -> Picture:
    """Named by a digest of what it shows, so it is uploaded again only when that changes."""
    digest = hashlib.blake2s(ascii((VERSION, language(), shown)).encode(), digest_size=6)
    # It is drawn later, when another language may be being spoken.
    return Picture(f"{title}-{digest.hexdigest()}.png", alt, partial(in_language, language(), draw))
