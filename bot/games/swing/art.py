"""SWING!: the Room with its meters, and single cards. Type, colour and abstract icons only."""

import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.games.swing.rules.cards import Card, CardType, catalogue
from bot.games.swing.rules.state import ORGASM, ROOM_CAP, Piece, View
from bot.games.swing.rules.text import numbers, rules_text, type_name
from bot.panels.art import icons
from bot.panels.art.canvas import Canvas, picture, png
from bot.panels.art.colors import GOLD, LOOKS, MIST, NIGHT, ROSE, SLATE, WHITE, blend
from bot.panels.art.lettering import name_tags, wrapped
from bot.panels.art.sprites import Sprite, indexed, write
from bot.panels.panel import Picture
from bot.wording import cache_by_language, say

TYPES = {
    "location": (LOOKS["green"].ink, icons.PIN),
    "guest": (LOOKS["red-royal"].ink, icons.HEART),
    "object": (LOOKS["blue"].ink, icons.GEM),
    "move": (LOOKS["purple"].ink, icons.BOLT),
}
WIDTH, STRIP_HEIGHT, TILE_HEIGHT = 600, 120, 52
NAME_SIZE = 26
CARD_WIDTH, CARD_HEIGHT = 480, 672


class Tile(NamedTuple):
    type: CardType
    # Prowess and Endurance, where it has them.
    figures: str
    tagged: bool


class Strip(NamedTuple):
    """All that the picture shows of one Host."""

    lit: bool
    meter: int
    inspiration: tuple[int, int]
    tiles: tuple[Tile, ...]


def accent_of(card: Card) -> int:
    return int.from_bytes(bytes(TYPES[card.type][0]))


def room_picture(view: View, labels: Sequence[str]) -> Picture:
    """From a spectator's view. The Top is lit, or the winners once the game is over."""
    lit = view.outcome.winners if view.outcome else (view.top,)
    strips = tuple(
        Strip(player in lit, seat.meter, (seat.left, seat.inspiration), _tiles(seat.room))
        for player, seat in enumerate(view.seats)
    )
    names, over = tuple(labels), view.outcome is not None
    alt = say("art.room", meters=", ".join(str(strip.meter) for strip in strips), full=ORGASM)
    return picture("room", (strips, names, over), alt, lambda: _draw_room(strips, names, over))


def _tiles(room: Sequence[Piece]) -> tuple[Tile, ...]:
    def tile(piece: Piece) -> Tile:
        card = catalogue()[piece.card]
        prowess = max(0, piece.prowess + piece.extra_prowess)
        endurance = max(0, piece.endurance + piece.extra_endurance)
        return Tile(card.type, f"{prowess}/{endurance}" * card.seduces, bool(piece.tag))

    return tuple(map(tile, room))


@cache_by_language()
def _strip(lit: bool, over: bool) -> Image.Image:
    canvas = Canvas(WIDTH, STRIP_HEIGHT, NIGHT)
    box = (6, 3, WIDTH - 6, STRIP_HEIGHT - 3)
    canvas.plate(box, 16, GOLD if lit else SLATE)
    canvas.plate(box, 16, SLATE, inset=3)
    if lit:
        canvas.plate((16, 13, 88, 45), 10, GOLD)
        canvas.text(say("art.won" if over else "art.top"), (52, 28), 22, NIGHT, within=62)
    canvas.icon(icons.PIN, (32, 80), 30, MIST)
    return indexed(canvas.finish())


@cache
def _meter(points: int) -> Image.Image:
    canvas = Canvas(296, 40, SLATE)
    for point in range(ORGASM):
        left = point * 8 + point // 6 * 3
        ink = NIGHT if point >= points else GOLD if points == ORGASM else ROSE
        canvas.plate((left, 6, left + 6, 34), 3, ink)
    canvas.text(str(points), (250, 31), 32, WHITE, "rs")
    canvas.text(f"/{ORGASM}", (252, 31), 22, MIST, "ls")
    return indexed(canvas.finish())


@lru_cache(maxsize=512)
def _tile(tile: Tile, width: int) -> Sprite:
    """A tagged card is hollow, which shows without colour too."""
    ink, icon = TYPES[tile.type]
    canvas = Canvas(width, TILE_HEIGHT, SLATE)
    box, marks = (0, 0, width, TILE_HEIGHT), MIST if tile.tagged else WHITE
    canvas.plate(box, 9, SLATE if tile.tagged else WHITE)
    canvas.plate(box, 9, NIGHT if tile.tagged else ink, inset=2)
    if tile.figures:
        canvas.icon(icon, (width / 2, 15), 17, marks)
        canvas.text(tile.figures, (width / 2, 36), 24, marks, within=width - 7)
    else:
        canvas.icon(icon, (width / 2, 26), 28, marks)
    return Sprite(indexed(canvas.finish()))


def _draw_room(strips: tuple[Strip, ...], labels: tuple[str, ...], over: bool) -> bytes:
    image = _strip(False, over).resize((WIDTH, STRIP_HEIGHT * len(strips)))
    tags = name_tags(labels, NAME_SIZE, 186)
    for player, strip in enumerate(strips):
        top = player * STRIP_HEIGHT
        image.paste(_strip(strip.lit, over), (0, top))
        write(image, tags[player], (98 if strip.lit else 20, top + 29), NAME_SIZE, (WHITE, SLATE))
        image.paste(_meter(min(strip.meter, ORGASM)), (290, top + 10))
        left, inspiration = strip.inspiration
        write(image, f"{left}/{inspiration}", (48, top + 80), 22, (MIST, SLATE))
        pitch = 468 // max(ROOM_CAP, len(strip.tiles))
        for place, tile in enumerate(strip.tiles):
            _tile(tile, pitch - 3).paste(image, 118 + place * pitch, top + 55)
    return png(image)


def card_picture(card: Card) -> Picture:
    alt = say("art.card", name=card.name, type=type_name(card))
    return picture("card", card.model_dump_json(), alt, lambda: _draw_card(card))


def _ornament(canvas: Canvas, card: Card, middle: tuple[float, float]) -> None:
    """Rings of petals around the type's icon, arranged differently for each card."""
    ink, icon = TYPES[card.type]
    luck = random.Random(card.id)
    petals = luck.choice((8, 10, 12, 14, 16))
    canvas.line([middle], 250, blend(ink, NIGHT, 0.25))
    for ring, (radius, size) in enumerate(((108, 30), (82, 20))):
        petal = luck.choice((icons.DROP, icons.SPARKLE, icons.DIAMOND, icons.HEART, icons.CIRCLE))
        for place in range(petals):
            turn = (place + ring / 2) / petals
            at = (
                middle[0] + radius * math.sin(turn * math.tau),
                middle[1] - radius * math.cos(turn * math.tau),
            )
            shade = GOLD if ring else blend(ink, WHITE, 0.45)
            canvas.icon(icons.turned(petal, 360 * turn), at, size * (1 - petals / 60), shade)
    canvas.icon(icon, middle, 104, WHITE)


def _draw_card(card: Card) -> bytes:
    ink, _ = TYPES[card.type]
    canvas = Canvas(CARD_WIDTH, CARD_HEIGHT, zoom=2)
    box, middle = (0, 0, CARD_WIDTH, CARD_HEIGHT), CARD_WIDTH / 2
    for inset, layer in ((0, NIGHT), (3, GOLD), (8, NIGHT)):
        canvas.plate(box, 30, layer, inset)
    canvas.text(card.name, (middle, 50), 42, WHITE, within=CARD_WIDTH - 56)
    canvas.plate((22, 88, CARD_WIDTH - 22, 366), 18, ink)
    _ornament(canvas, card, (middle, 227))

    canvas.plate((32, 98, 112, 178), 16, NIGHT)
    price = f"+{card.inspiration}" if card.inspiration else str(card.cost)
    canvas.text(price, (72, 126), 44, GOLD)
    canvas.text(
        say("art.gives" if card.inspiration else "art.cost"), (72, 161), 20, MIST, within=72
    )
    canvas.text(type_name(card).upper(), (28, 396), 28, GOLD, "lm", within=280)
    does = rules_text(card, reminders=True)
    if card.seduces:
        figures = numbers(card.prowess, card.endurance)
        canvas.text(figures, (CARD_WIDTH - 28, 396), 40, WHITE, "rm")
        does = does.removeprefix(figures).lstrip(". ")
    canvas.line([(28, 426), (CARD_WIDTH - 28, 426)], 2, SLATE)

    for size in range(30, 11, -2):
        rules = wrapped(does, size, CARD_WIDTH - 60)
        flavour = wrapped(card.flavour, size - 2, CARD_WIDTH - 60)
        if (len(rules) + len(flavour)) * size * 1.2 <= 196:
            break
    gap = 14 if rules else 0
    top = 542 - ((len(rules) + len(flavour) - 1) * size * 1.2 + gap) / 2
    for row, words in enumerate(rules):
        canvas.text(words, (middle, top + row * size * 1.2), size, WHITE, within=CARD_WIDTH - 60)
    for row, words in enumerate(flavour, start=len(rules)):
        canvas.text(
            words, (middle, top + gap + row * size * 1.2), size - 2, MIST, within=CARD_WIDTH - 60
        )
    return png(canvas.finish())
