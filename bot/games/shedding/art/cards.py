"""The cards of the two shedding games."""

from functools import cache

from bot.games.shedding.rules.deck import load_deck
from bot.panels.art import icons
from bot.panels.art.canvas import Box, Canvas
from bot.panels.art.colors import MIST, NIGHT, SLATE, WHITE, Ink, blend, look
from bot.panels.art.sprites import Sprite
from bot.wording import cache_by_language, say

WIDTH, HEIGHT = 124, 168


def _blank(canvas: Canvas, box: Box, border: Ink, ink: Ink) -> None:
    canvas.plate(box, 15, NIGHT)
    canvas.plate(box, 15, border, inset=2)
    canvas.plate(box, 15, ink, inset=7)


@cache_by_language()
def face(game: str, card: str) -> Sprite:
    deck = load_deck(game)
    kind = deck.kind_of[card]
    ink, shape, _, trim = look(kind.color)
    canvas = Canvas(WIDTH, HEIGHT)
    _blank(canvas, (0, 0, WIDTH, HEIGHT), trim if kind.color else WHITE, ink)
    middle = WIDTH / 2
    if kind.color:
        canvas.area([(7, 104), (117, 44), (117, 84), (7, 144)], blend(ink, WHITE, 1 / 8))
        canvas.icon(shape, (WIDTH - 26, 26), 24, trim)
    # A card that is not simply named after its kind comes from a standard deck, as "10H".
    if card != kind.name:
        canvas.text(card[:-1], (14, 26), 28, trim, "lm")
        canvas.icon(icons.SUITS[card[-1]], (27 + 16 * len(card[:-1]), 27), 21, trim)
    elif kind.color:
        canvas.icon(shape, (26, 26), 24, trim)
    else:
        for place, color in enumerate(deck.colors):
            canvas.icon(look(color).shape, (24.5 + 25 * place, 27), 21, look(color).ink)
    if kind.effect == "plain":
        canvas.icon(shape, (middle, 94), 84, trim)
    else:
        canvas.icon(icons.EFFECTS[kind.effect], (middle, 83), 72, trim)
        title = say(f"art.effect.{game}.{kind.effect}")
        canvas.text(title, (middle, 139), 24, trim, within=WIDTH - 24)
    return Sprite.of(canvas)


@cache
def draw_pile() -> Sprite:
    canvas = Canvas(84, 120)
    for lift in (8, 4, 0):
        _blank(canvas, (0, lift, 84, 112 + lift), WHITE, SLATE)
    canvas.icon(icons.SPARKLE, (42, 40), 34, MIST)
    for corner in ((21, 22), (63, 22), (21, 58), (63, 58)):
        canvas.icon(icons.SPARKLE, corner, 14, MIST)
    return Sprite.of(canvas)
