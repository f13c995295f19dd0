"""A message as plain values: cheap to build, and equal when nothing has changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from bot.panels.controls import Control

Style = Literal["primary", "secondary", "success", "danger"]

ROW_WIDTH = 5
MENU_LENGTH = 25


class Button(NamedTuple):
    label: str
    control: Control
    style: Style = "secondary"
    # Unicode, or `<:name:id>`.
    emoji: str | None = None
    disabled: bool = False


class Row(NamedTuple):
    buttons: tuple[Button, ...]


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    emoji: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    control: Control
    placeholder: str
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1


class ChannelMenu(NamedTuple):
    control: Control
    placeholder: str
    chosen: tuple[int, ...] = ()
    most: int = 25


class PersonMenu(NamedTuple):
    control: Control
    placeholder: str


@dataclass(frozen=True)
class Picture:
    """Drawn and uploaded only when the message does not already hold a file of this name."""

    name: str
    alt: str
    draw: Callable[[], bytes] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Divider:
    pass


# Text is Discord's markdown: pass users' words through `bot.panels.text.plain` first.
Block: TypeAlias = str | Row | Menu | ChannelMenu | PersonMenu | Picture | Download | Divider


@dataclass(frozen=True)
class Panel:
    """A boxed message. Discord allows 4,000 characters and 40 components, nested ones included."""

    blocks: tuple[Block, ...]
    accent: int | None = None


@dataclass(frozen=True)
class Note:
    """A short ordinary message. Unlike a panel, its text shows in a phone's notification."""

    text: str
    buttons: tuple[Button, ...] = ()
    # The only people whom a mention may notify.
    pings: tuple[int, ...] = ()


Message: TypeAlias = Panel | Note


def panel(*blocks: Block | None, accent: int | None = None) -> Panel:
    """A panel of the blocks that are not None or empty."""
    return Panel(tuple(block for block in blocks if block), accent)


def row(*buttons: Button | None) -> Row | None:
    present = tuple(button for button in buttons if button)
    return Row(present) if present else None


def rows(buttons: Iterable[Button], width: int = ROW_WIDTH) -> Sequence[Row]:
    every = tuple(buttons)
    return [Row(every[at : at + width]) for at in range(0, len(every), width)]
