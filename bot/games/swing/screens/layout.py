"""Fitting a decision on a phone: words go first, and then buttons move into a menu."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.games.swing.rules import View
from bot.games.swing.screens.cards import ACCENT, reminders
from bot.games.swing.screens.paging import Focus, Page, open_page
from bot.panels.game_screens import Hand, Holder, Look, MakeMoves
from bot.panels.height import height
from bot.panels.panel import MENU_LENGTH, Block, Button, Menu, Option, rows
from bot.panels.text import lines, tidy
from bot.wording import say

MOST_BUTTONS = 12
_OPTION_LENGTH = 100


class Cut(IntEnum):
    """What is left out, in order. Each step includes those before it."""

    NOTHING = 0
    # And the cards go into small print.
    REMINDERS = 1
    UNPLAYABLE_TEXTS = 2
    # Those that say no more than their buttons.
    PLAIN_TEXTS = 3
    DETAIL = 4
    ROOMS = 5
    TEXTS = 6
    ADVICE = 7


# Some text in ever shorter forms, each shown from that cut on.
Shrinking = Mapping[Cut, str | None]


class Entry(NamedTuple):
    """Something to tap, and what there is to say of it."""

    button: Button
    line: str = ""
    # Its button says all that the line does.
    plain: bool = False
    # Under its name, if it goes into the menu.
    about: str = ""
    # It ends the phase, so it stands beside the other ways to go on.
    commits: bool = False


class Screen(NamedTuple):
    above: Sequence[Shrinking]
    # Those most likely to be wanted come first, and are the last to lose their buttons.
    entries: Sequence[Entry] = ()
    below: Sequence[Shrinking] = ()
    # Just over the buttons.
    prompt: Sequence[Shrinking] = ()
    buttons: Sequence[Button] = ()
    extras: Sequence[Button] = ()
    deepest: Cut = Cut.ADVICE


def always(text: str | None) -> Shrinking:
    return {Cut.NOTHING: text}


def small(text: str) -> str:
    return lines(*(line if line.startswith("-# ") else f"-# {line}" for line in text.splitlines()))


def fits(holder: Holder[View], hand: Hand) -> bool:
    return height([hand.text, *hand.controls, *rows(hand.extras)]) <= holder.height


def laid_out(holder: Holder[View], focus: Focus, screen: Screen) -> Hand:
    """The fullest form that fits, or else the shortest."""
    entries, page = open_page(holder, focus, screen.entries, lambda page: len(page) <= MENU_LENGTH)
    for cut, shown in _forms(screen.deepest, len(entries)):
        hand = _hand(holder, screen._replace(entries=entries), page, cut, shown)
        if fits(holder, hand):
            break
    return hand


def _forms(deepest: Cut, entries: int) -> Iterator[tuple[Cut, int]]:
    """Each with its number of buttons. A menu holds two entries or more."""
    if entries <= MOST_BUTTONS:
        yield from ((cut, entries) for cut in Cut if cut <= deepest)
    yield from ((deepest, shown) for shown in range(min(entries - 2, MOST_BUTTONS), 0, -1))


def _hand(holder: Holder[View], screen: Screen, page: Page, cut: Cut, shown: int) -> Hand:
    entries, rest = screen.entries[:shown], screen.entries[shown:]
    listing = lines(
        *(e.line for e in entries if cut < (Cut.PLAIN_TEXTS if e.plain else Cut.TEXTS)), page.number
    )
    text = lines(_at(screen.above, cut), small(listing) if cut else listing, _at(screen.below, cut))
    if not cut:
        text = lines(text, reminders(text))
    controls: list[Block] = [prompt] if (prompt := _at(screen.prompt, cut)) else []
    controls += rows(entry.button for entry in entries if not entry.commits)
    controls += rows(entry.button for entry in entries if entry.commits)
    if rest:
        more = say("swing_hand.more_choices", count=len(rest))
        controls.append(Menu(holder.menu("more"), more, tuple(map(_option, rest))))
    controls += (*rows(page.buttons), *rows(screen.buttons))
    accent = ACCENT if holder.view.asked else None
    return Hand(text, controls, accent, screen.extras, cramped=cut > Cut.REMINDERS or bool(rest))


def _at(texts: Sequence[Shrinking], cut: Cut) -> str:
    return lines(*(forms[max(step for step in forms if step <= cut)] for forms in texts))


def _option(entry: Entry) -> Option:
    control = entry.button.control
    assert isinstance(control, MakeMoves | Look)
    if isinstance(control, Look):
        value = Holder.look_option(control.focus)
    else:
        value = Holder.option(*control.moves)
    about = tidy(entry.about, _OPTION_LENGTH) if entry.about else None
    return Option(entry.button.label, value, about, entry.button.emoji)
