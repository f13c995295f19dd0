"""The table of a shedding game: the piles, the colour in force and the seats around them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.games.shedding.art import cards
from bot.games.shedding.rules.deck import load_deck
from bot.games.shedding.rules.state import View
from bot.panels.art import icons
from bot.panels.art.canvas import Canvas, picture, png
from bot.panels.art.colors import FELT, GOLD, MIST, NIGHT, SLATE, WHITE, blend, look
from bot.panels.art.lettering import name_tags
from bot.panels.art.sprites import Sprite, indexed, write
from bot.panels.panel import Picture
from bot.wording import cache_by_language, say

# A phone shows this at about half size, so no lettering that matters is under 22 pixels.
WIDTH = 600
SEAT_WIDTH, SEAT_HEIGHT = 170, 70
BANNER_WIDTH, BANNER_HEIGHT = 224, 52
NAME_SIZE = 24
LONGEST_FAN = 10


class Scene(NamedTuple):
    """All that the picture shows, and so nothing private."""

    game: str
    top: str
    color: str | None
    draw_count: int
    labels: tuple[str, ...]
    counts: tuple[int, ...]
    seating: tuple[int, ...]
    # Whose turn it is, or who has won.
    lit: int | None


def shedding_picture(view: View, labels: Sequence[str]) -> Picture:
    """`labels` are the players' names, by player, without markdown."""
    lit: int | None = view.active
    if view.phase == "over":
        lit = view.counts.index(0) if 0 in view.counts else None
    top, color = view.discard[-1], view.color
    scene = Scene(
        view.game, top, color, view.draw_count, tuple(labels), view.counts, view.seating, lit
    )
    alt = say(
        "art.table",
        card=_card_name(view.game, top),
        color=_color_name(color),
        counts=", ".join([str(view.counts[player]) for player in view.seating]),
    )
    return picture("table", scene, alt, lambda: png(_draw(scene)))


def _color_name(color: str | None) -> str:
    return say(f"shedding.color.{color}") if color else say("art.no_color")


@cache_by_language()
def _card_name(game: str, card: str) -> str:
    _, color, effect = load_deck(game).kind_of[card]
    return say(f"shedding.card.{game}.{effect}", color=color and _color_name(color))


def _height(players: int) -> int:
    return max(264, (players + 1) // 2 * (SEAT_HEIGHT + 4) + 16)


@cache
def _places(players: int) -> list[tuple[int, int]]:
    """Clockwise from the top left, as play goes."""

    def column(left: int, seats: int) -> list[tuple[int, int]]:
        pitch = min(SEAT_HEIGHT + 22, (_height(players) - 16) // seats)
        top = (_height(players) - pitch * (seats - 1) - SEAT_HEIGHT) // 2
        return [(left, top + pitch * row) for row in range(seats)]

    first, *others = column(8, players // 2)
    return [first, *column(WIDTH - 8 - SEAT_WIDTH, (players + 1) // 2), *reversed(others)]


@cache_by_language()
def _banner(color: str | None) -> Sprite:
    ink, shape, _, trim = look(color)
    canvas = Canvas(BANNER_WIDTH, BANNER_HEIGHT)
    box = (0, 0, BANNER_WIDTH, BANNER_HEIGHT)
    for inset, layer in ((0, NIGHT), (2, trim), (5, ink)):
        canvas.plate(box, 26, layer, inset)
    if color:
        canvas.icon(shape, (33, 26), 29, trim)
    at = (128 if color else 112, 25)
    canvas.text(_color_name(color).upper(), at, 30, trim, within=152)
    return Sprite.of(canvas)


@cache_by_language()
def _felt(height: int, color: str | None) -> Image.Image:
    canvas = Canvas(WIDTH, height, NIGHT, zoom=2)
    box = (44, 6, WIDTH - 44, height - 6)
    ink, _, _, trim = look(color)
    # The two blacks would be lost against the night.
    rim = ink if max(ink) > 128 else blend(NIGHT, trim, 1 / 2)
    for inset, layer in ((0, rim), (6, blend(NIGHT, FELT, 1 / 2)), (12, FELT)):
        canvas.plate(box, 112, layer, inset)
    image = indexed(canvas.finish())
    cards.draw_pile().paste(image, 190, height // 2 - 86)
    _banner(color).paste(image, (WIDTH - BANNER_WIDTH) // 2, height // 2 + 64)
    return image


@cache_by_language(128)
def _seat(count: int, lit: bool) -> Sprite:
    canvas = Canvas(SEAT_WIDTH, SEAT_HEIGHT)
    box = (0, 0, SEAT_WIDTH, SEAT_HEIGHT)
    ground = GOLD if lit else SLATE
    canvas.plate(box, 16, NIGHT)
    canvas.plate(box, 16, ground, inset=2)
    for card in range(min(count, LONGEST_FAN)):
        back = (11 + 9.5 * card, 36, 31 + 9.5 * card, 63)
        canvas.plate(back, 5, ground)
        canvas.plate(back, 5, NIGHT if lit else MIST, inset=1.5)
    if not count:
        canvas.icon(icons.STAR, (26, 49), 26, NIGHT)
        canvas.text(say("art.winner"), (44, 49), 22, NIGHT, "lm", within=114)
    else:
        ink = NIGHT if lit else GOLD if count <= 2 else WHITE
        canvas.text(str(count), (SEAT_WIDTH - 12, 48), 32, ink, "rm", within=42)
    return Sprite.of(canvas)


def _draw(scene: Scene) -> Image.Image:
    players = len(scene.seating)
    image = _felt(_height(players), scene.color).copy()
    middle = image.height // 2
    write(image, str(scene.draw_count), (232, middle - 2), 26, (WHITE, SLATE), align=0.5)
    cards.face(scene.game, scene.top).paste(image, 286, middle - 110)
    tags = name_tags(scene.labels, NAME_SIZE, SEAT_WIDTH - 24)
    for player, (left, top) in zip(scene.seating, _places(players), strict=True):
        lit = player == scene.lit
        _seat(scene.counts[player], lit).paste(image, left, top)
        inks = (NIGHT, GOLD) if lit else (WHITE, SLATE)
        write(image, tags[player], (left + 13, top + 18), NAME_SIZE, inks)
    return image
