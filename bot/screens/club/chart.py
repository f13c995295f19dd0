"""A player's rating, game by game."""

from collections.abc import Sequence

from bot.panels.art.canvas import Canvas, picture, png
from bot.panels.art.colors import GOLD, MIST, NIGHT, SLATE, blend
from bot.panels.panel import Picture
from bot.wording import say

WIDTH, HEIGHT = 600, 240
LEFT, RIGHT, TOP, BOTTOM = 84, 500, 28, 188
MOST_POINTS = 200
MOST_DOTS = 25


def rating_chart(ratings: Sequence[int]) -> Picture:
    """From one or more ratings, oldest first."""
    shown = tuple(ratings)
    alt = say("art.chart", first=shown[0], last=shown[-1], low=min(shown), high=max(shown))
    return picture("rating", shown, alt, lambda: _draw(shown))


def _gridlines(low: int, high: int) -> range:
    """Two to five round numbers that span the ratings."""
    steps = (unit * 10**power for power in range(1, 12) for unit in (1, 2, 5))
    step = next(step for step in steps if 3 * step >= high - low)
    return range(low // step * step, (high // step + 1) * step + 1, step)


def _draw(ratings: tuple[int, ...]) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, NIGHT, zoom=2)
    grid = _gridlines(min(ratings), max(ratings))

    def height(rating: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (rating - grid[0]) / (grid[-1] - grid[0])

    ratings = ratings if len(ratings) > 1 else ratings * 2
    last = len(ratings) - 1
    games = [*range(0, last, 1 + last // MOST_POINTS), last]
    points = [(LEFT + (RIGHT - LEFT) * game / last, height(ratings[game])) for game in games]
    canvas.area([(LEFT, BOTTOM), *points, (RIGHT, BOTTOM)], blend(NIGHT, GOLD, 0.14))
    for rating in grid:
        canvas.line([(LEFT, height(rating)), (RIGHT, height(rating))], 1.5, SLATE)
        canvas.text(str(rating), (LEFT - 14, height(rating)), 22, MIST, "rm", within=66)
    canvas.line(points, 4, GOLD)
    for point in points if len(points) <= MOST_DOTS else points[-1:]:
        canvas.line([point], 11, GOLD)
    canvas.text(str(ratings[-1]), (RIGHT + 14, points[-1][1]), 30, GOLD, "lm", within=80)
    canvas.text(say("art.earlier"), (LEFT, 216), 22, MIST, "lm")
    canvas.text(say("art.now"), (RIGHT, 216), 22, MIST, "rm")
    return png(canvas.finish().convert("RGB"))
