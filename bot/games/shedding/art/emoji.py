"""An emoji for each colour and kind of card: the application's own, or a Unicode stand-in."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from bot.games.shedding.rules.deck import Kind, load_deck
from bot.panels.art import icons
from bot.panels.art.canvas import VERSION, Canvas, png
from bot.panels.art.colors import LOOKS, NIGHT, WHITE, look
from bot.panels.art.emoji import custom_emoji

SIZE = 128
_GAMES = ("swap", "switchedup")


@cache
def _name(color: str | None, effect: str) -> str:
    # Short, because each use counts towards a message's length.
    return "_".join(filter(None, (color, effect, f"v{VERSION}"))).replace("-", "_")


def color_emoji(color: str | None) -> str:
    return custom_emoji(_name(color, "")) or look(color).stand_in


def card_emoji(game_key: str, kind: str | Kind) -> str:
    """`kind` is a kind of card, or its name."""
    _, color, effect = load_deck(game_key).kinds[kind] if isinstance(kind, str) else kind
    return custom_emoji(_name(color, effect)) or look(color).stand_in


def emoji_images() -> Mapping[str, Callable[[], bytes]]:
    """What to upload: a function that draws each PNG, by the emoji's name."""
    images = {_name(color, ""): partial(_shape, color) for color in LOOKS}
    for game in _GAMES:
        for kind in load_deck(game).kinds.values():
            images[_name(kind.color, kind.effect)] = partial(_card, kind)
    return images


def _shape(color: str) -> bytes:
    ink, shape, _, trim = look(color)
    canvas = Canvas(SIZE, SIZE)
    # A light line inside a dark one shows on either theme.
    for grow, layer in ((11, NIGHT), (8, trim), (0, ink)):
        canvas.icon(shape, (64, 64), 104, layer, grow)
    return png(canvas.finish())


def _card(kind: Kind) -> bytes:
    """Seen 22 pixels high, so it carries only the colour's shape and the effect's sign."""
    ink, shape, _, trim = look(kind.color)
    canvas = Canvas(SIZE, SIZE)
    badged = kind.color and kind.effect != "plain"
    left = 0 if badged else 12
    for inset, layer in ((0, NIGHT), (3, trim if kind.color else WHITE), (9, ink)):
        canvas.plate((left, 0, left + 104, SIZE), 20, layer, inset)
    if badged:
        canvas.icon(shape, (43, 42), 56, trim)
        canvas.line([(91, 91)], 74, NIGHT)
        canvas.line([(91, 91)], 66, WHITE)
        canvas.icon(icons.EFFECTS[kind.effect], (91, 90), 52, NIGHT)
    elif kind.effect == "swap2":
        canvas.icon(shape, (64, 40), 56, trim)
        canvas.text("+2", (63, 92), 58, trim)
    else:
        canvas.icon(shape, (64, 64), 74, trim)
    return png(canvas.finish())
