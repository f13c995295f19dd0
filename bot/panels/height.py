"""About how tall a panel is on a phone, so that a hand can leave out what would not fit.

The sizes are the demo page's at 390 by 720, in pixels. Words and buttons wrap as they do there.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.panels.panel import Block, Button, Row

# From a panel's second line to its end, with a little to spare.
SCREEN = 585
_WIDTH, _QUOTE_INDENT, _QUOTE_MARGINS, _GAP = 265, 16, 8, 8
_LARGE, _SMALL, _LINE = 16, 14, 1.375
_HEADING_LINE, _BLANK_LINE = 28, 4
_BUTTON, _BUTTON_PADDING, _BUTTON_EMOJI, _BUTTON_LINE, _MENU = 32, 24, 28, 14, 42
_BOLD, _LABEL = 1.07, 1.02
# In ems. Any other Latin letter is ordinary, and anything else as wide as an emoji.
_ORDINARY, _CAPITAL, _EMOJI = 0.59, 0.65, 1.25
_WIDTHS = {
    **dict.fromkeys(" .,:;!'·()iljI", 0.27),
    **dict.fromkeys("frt/-", 0.37),
    **dict.fromkeys("csvxyz?", 0.5),
    **dict.fromkeys("mwMW→…↳", 0.9),
    **dict.fromkeys("\\\u200b\ufe0f\u2068\u2069", 0.0),
}
_TIMESTAMP = re.compile(r"<t:\d+:R>")
_CUSTOM_EMOJI = re.compile(r"<:\w+:\d+>")


def height(blocks: Iterable[Block]) -> float:
    """Of text, rows of buttons and menus."""
    return sum(_block(block) + _GAP for block in blocks if block)


def _block(block: Block) -> float:
    if isinstance(block, Row):
        return _row(block.buttons)
    if not isinstance(block, str):
        return _MENU
    total, quoted = 0.0, False
    for line in block.split("\n"):
        # A quote's indent lasts until a blank line.
        was, quoted = quoted, bool(line) and (quoted or line.startswith("> "))
        total += _line(line.removeprefix("> "), quoted) + _QUOTE_MARGINS * (quoted > was)
    return total


@lru_cache(maxsize=2048)
def _line(line: str, quoted: bool) -> float:
    if not line:
        return _BLANK_LINE
    heading, size = line.startswith("#"), _SMALL if line.startswith("-# ") else _LARGE
    line = _CUSTOM_EMOJI.sub("🔺", _TIMESTAMP.sub("in 59 seconds", re.sub("^-?#+ ", "", line)))
    bold, widths = heading, []
    for word in line.split(" "):
        widths.append(size * _ems(word.replace("*", "")) * (_BOLD if bold or "**" in word else 1))
        bold ^= word.count("**") == 1
    count = _wrapped(widths, size * _WIDTHS[" "], _WIDTH - _QUOTE_INDENT * quoted)
    return count * (_HEADING_LINE if heading else size * _LINE)


def _row(buttons: Iterable[Button]) -> float:
    widths = [
        _SMALL * _LABEL * _ems(button.label) + _BUTTON_PADDING + _BUTTON_EMOJI * bool(button.emoji)
        for button in buttons
    ]
    count = _wrapped([min(width, _WIDTH) for width in widths], _GAP, _WIDTH)
    return count * (_BUTTON + _GAP) - _GAP + sum(w // _WIDTH for w in widths) * _BUTTON_LINE


def _wrapped(widths: Iterable[float], gap: float, room: float) -> int:
    """How many lines these take, side by side."""
    count, used = 1, -gap
    for width in widths:
        if used > 0 and used + gap + width > room:
            count, used = count + 1, -gap
        more, used = divmod(used + gap + width, room + 0.01)
        count += int(more)
    return count


@lru_cache(maxsize=2048)
def _ems(word: str) -> float:
    return sum(
        _WIDTHS.get(c, _EMOJI if c > "\u2100" else _CAPITAL if c.isupper() else _ORDINARY)
        for c in word
    )
