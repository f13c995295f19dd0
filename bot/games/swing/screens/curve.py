"""A deck's cost curve: how many of its cards cost 1, 2, 3 and so on."""

from collections import Counter
from collections.abc import Mapping

from bot.games.swing.rules import catalogue
from bot.panels.art.canvas import Canvas, picture, png
from bot.panels.art.colors import GOLD, MIST, NIGHT, ROSE, SLATE, WHITE
from bot.panels.panel import Picture
from bot.wording import say

WIDTH, HEIGHT = 600, 150
LEFT, FLOOR, TALLEST = 92, 114, 78
# So that the first few cards do not make full bars.
LEAST_SCALE = 12


def curve(copies: Mapping[str, int]) -> tuple[int, ...]:
    """From cost 1 to the dearest card's. Locations are free, and are left out."""
    cards = catalogue()
    costs = Counter(cards[key].cost for key in Counter(copies).elements() if key in cards)
    return tuple(costs[cost] for cost in range(1, max(c.cost for c in cards.values()) + 1))


def curve_words(copies: Mapping[str, int]) -> str:
    bars = enumerate(curve(copies), 1)
    steps = [say("swing_builder.curve.bar", cost=cost, cards=n) for cost, n in bars if n]
    return ", ".join(steps) or say("swing_builder.curve.flat")


def curve_picture(copies: Mapping[str, int]) -> Picture:
    bars = curve(copies)
    alt = say("swing_builder.curve.alt", bars=curve_words(copies))
    return picture("curve", bars, alt, lambda: _draw(bars))


def _draw(bars: tuple[int, ...]) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, NIGHT, zoom=2)
    pitch, scale = (WIDTH - LEFT - 10) / len(bars), TALLEST / max(LEAST_SCALE, *bars)
    canvas.text(say("swing_builder.curve.cards"), (12, FLOOR - 20), 24, MIST, "lm", LEFT - 16)
    canvas.text(say("swing_builder.curve.cost"), (12, FLOOR + 18), 24, GOLD, "lm", LEFT - 16)
    for place, count in enumerate(bars):
        left, top = LEFT + place * pitch, FLOOR - max(4, count * scale)
        canvas.plate((left + 5, top, left + pitch - 5, FLOOR), 2, ROSE if count else SLATE)
        canvas.text(str(count), (left + pitch / 2, top - 17), 26, WHITE if count else MIST)
        canvas.text(str(place + 1), (left + pitch / 2, FLOOR + 18), 26, GOLD)
    return png(canvas.finish())
