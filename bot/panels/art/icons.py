"""Shapes as round-ended strokes in a square from -1 to 1, so they scale and can be outlined."""

import math
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    width: float
    filled: bool = False


Icon: TypeAlias = tuple[Stroke, ...]


def line(width: float, *points: Point) -> Icon:
    return (Stroke(points, width),)


def solid(*points: Point, rounding: float = 0.2) -> Icon:
    return (Stroke((*points, points[0]), rounding, filled=True),)


def _polar(radius: float, degrees: float, y: float = 0) -> Point:
    """Clockwise from the top."""
    angle = math.radians(degrees)
    return radius * math.sin(angle), y - radius * math.cos(angle)


def turned(icon: Icon, degrees: float) -> Icon:
    turn = complex(*_polar(1, degrees + 90))

    def move(point: Point) -> Point:
        moved = complex(*point) * turn
        return moved.real, moved.imag

    return tuple(stroke._replace(points=tuple(map(move, stroke.points))) for stroke in icon)


def _around(icon: Icon, copies: int) -> Icon:
    return tuple(stroke for n in range(copies) for stroke in turned(icon, 360 * n / copies))


def _star(tips: int, outer: float, inner: float, y: float = 0) -> Icon:
    corners = (_polar(inner if n % 2 else outer, 180 * n / tips, y) for n in range(2 * tips))
    return solid(*corners, rounding=0.14)


TRIANGLE = solid((0, -0.78), (0.88, 0.72), (-0.88, 0.72), rounding=0.24)
DIAMOND = solid((0, -0.92), (0.8, 0), (0, 0.92), (-0.8, 0), rounding=0.16)
SQUARE = solid((-0.66, -0.66), (0.66, -0.66), (0.66, 0.66), (-0.66, 0.66), rounding=0.26)
CIRCLE = line(1.76, (0, 0))
STAR = _star(5, 0.96, 0.44, y=0.08)
SPARKLE = _star(4, 0.94, 0.28)
CROWN = solid(
    (-0.9, -0.46), (-0.42, 0), (0, -0.74), (0.42, 0), (0.9, -0.46), (0.7, 0.66), (-0.7, 0.66)
)

SWAP = _around(
    line(0.32, (-0.74, -0.42), (0.4, -0.42))
    + solid((0.34, -0.82), (0.9, -0.42), (0.34, -0.02), rounding=0.1),
    2,
)
CAROUSEL = _around(
    line(0.28, *(_polar(0.68, degrees) for degrees in range(-54, 1, 9)))
    + turned(solid((0, -0.98), (0.42, -0.64), (0, -0.34), rounding=0.08), 2),
    3,
)
DROP = solid((0, -0.9), (0.48, -0.06), (-0.48, -0.06), rounding=0.1) + line(1.26, (0, 0.3))
HAND = (
    line(0.27, (-0.36, 0.1), (-0.44, -0.68))
    + line(0.27, (-0.03, 0.1), (-0.04, -0.85))
    + line(0.27, (0.28, 0.1), (0.35, -0.72))
    + line(0.25, (0.52, 0.3), (0.71, -0.4))
    + line(0.3, (-0.26, 0.66), (-0.8, 0.08))
    + solid((-0.2, 0.2), (0.32, 0.2), (0.24, 0.64), (-0.08, 0.64), rounding=0.62)
)

HEART = (
    line(1.02, (-0.43, -0.34))
    + line(1.02, (0.43, -0.34))
    + solid((-0.77, -0.02), (0, -0.3), (0.77, -0.02), (0, 0.84), rounding=0.1)
)
_STEM = solid((0, 0.1), (0.28, 0.9), (-0.28, 0.9), rounding=0.06)
SPADE = (
    line(0.9, (-0.43, 0.2))
    + line(0.9, (0.43, 0.2))
    + solid((-0.72, -0.08), (0, -0.9), (0.72, -0.08), (0, 0.2), rounding=0.1)
    + _STEM
)
CLUB = line(0.86, (0, -0.5)) + line(0.86, (-0.48, 0.2)) + line(0.86, (0.48, 0.2)) + _STEM
CLUB += line(0.5, (0, 0))

SUITS = {"H": HEART, "D": DIAMOND, "S": SPADE, "C": CLUB}
EFFECTS = {"slap": HAND, "change": DROP, "super": CAROUSEL, "swap": SWAP, "swap2": SWAP}

PIN = line(0.34, *(_polar(0.5, degrees, -0.28) for degrees in range(0, 361, 15))) + solid(
    (-0.48, 0.1), (0, 0.22), (0.48, 0.1), (0, 0.9), rounding=0.1
)
GEM = solid((-0.5, -0.66), (0.5, -0.66), (0.9, -0.16), (0, 0.82), (-0.9, -0.16), rounding=0.12)
BOLT = solid(
    (0.3, -0.92), (0.1, -0.2), (0.62, -0.2), (-0.3, 0.92), (-0.1, 0.2), (-0.62, 0.2), rounding=0.1
)
