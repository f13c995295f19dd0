"""A player's chances through one game, with the moments that the review tells of numbered."""

from collections.abc import Sequence
from itertools import pairwise

from bot.club.review import Point, Review
from bot.panels.art.canvas import Canvas, picture, png
from bot.panels.art.colors import GOLD, MIST, NIGHT, ROSE, SLATE, WHITE, blend
from bot.panels.panel import Picture
from bot.wording import say

WIDTH, HEIGHT = 600, 300
LEFT, RIGHT, TOP, BOTTOM = 100, 570, 28, 244
BADGE = 40
_INKS = {"mistake": ROSE, "find": (96, 216, 144)}


def chances_chart(review: Review, alt: str) -> Picture:
    line, numbered = tuple(review.line), tuple(moment.frame for moment in review.moments)
    labels = say("review.chart.start"), say("review.chart.end")
    shown = line, numbered, labels
    return picture("chances", shown, alt, lambda: _draw(*shown))


def _draw(line: Sequence[Point], numbered: Sequence[int], labels: Sequence[str]) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, NIGHT, zoom=2)
    first, last = line[0].turn, line[-1].turn

    def across(turn: int) -> float:
        return LEFT + (RIGHT - LEFT) * (turn - first) / max(1, last - first)

    def height(chance: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * chance

    path = [(across(point.turn), height(point.chance)) for point in line]
    canvas.area([(LEFT, BOTTOM), *path, (RIGHT, BOTTOM)], blend(NIGHT, GOLD, 0.14))
    for chance in (0, 0.5, 1):
        canvas.line([(LEFT, height(chance)), (RIGHT, height(chance))], 1.5, SLATE)
        canvas.text(f"{chance:.0%}", (LEFT - 14, height(chance)), 30, MIST, "rm", within=80)
    canvas.line(path, 4, GOLD)
    canvas.text(labels[0], (LEFT, 276), 30, MIST, "lm", within=84)
    canvas.text(labels[1], (RIGHT, 276), 30, MIST, "rm", within=84)
    steps = [(a, b, _INKS[b.cause]) for a, b in pairwise(line) if b.cause and b.frame in numbered]
    # Numbers sit in a row under the chart, pushed apart where their turns are close.
    spots: list[float] = []
    for at, (_, after, _) in enumerate(steps):
        least = spots[-1] + BADGE + 4 if spots else LEFT + 110
        most = RIGHT - 100 - (BADGE + 4) * (len(steps) - 1 - at)
        spots.append(min(most, max(least, across(after.turn))))
    for number, (spot, (before, after, ink)) in enumerate(zip(spots, steps, strict=True), 1):
        x = across(after.turn)
        canvas.line([(x, height(after.chance)), (x, BOTTOM), (spot, 260)], 2, ink)
        canvas.line([(x, height(before.chance)), (x, height(after.chance))], 9, ink)
        canvas.line([(x, height(after.chance))], 15, WHITE)
        canvas.line([(spot, 276)], BADGE, ink)
        canvas.text(str(number), (spot, 276), 28, NIGHT)
    return png(canvas.finish().convert("RGB"))
