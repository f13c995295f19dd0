"""Browsing the cards by type, cost and Hashtag, and setting a draft's copies of one."""

from collections.abc import Mapping
from math import ceil

from bot.games.swing.rules import (
    CARD_TYPES,
    DECK_SIZE,
    HASHTAGS,
    Card,
    catalogue,
    hashtag_name,
    hashtag_text,
    pool,
    rules_text,
)
from bot.games.swing.rules.decks import MOST_COPIES
from bot.games.swing.screens.builder import button, count_line, fault_lines
from bot.games.swing.screens.builder_controls import (
    ANY,
    Browse,
    Browsing,
    Facet,
    OpenDraft,
    PickCard,
    PickFilter,
    SetCopies,
)
from bot.games.swing.screens.cards import ACCENT, ICONS, price
from bot.games.swing.screens.curve import curve_picture
from bot.games.swing.screens.decks import NamedDeck
from bot.panels.panel import MENU_LENGTH, Button, Menu, Option, Panel, Row, panel, row
from bot.panels.text import lines, tidy
from bot.wording import say

# Discord's limit on the line under a menu's option.
_DESCRIPTION_LENGTH = 100
_BASIC_STEPS = (-5, -1, 1, 5)


def most_copies(card: Card) -> int:
    return DECK_SIZE if card.basic else MOST_COPIES


def filtered(at: Browsing, facet: Facet, value: str) -> Browsing:
    filters = {"type": at.type, "cost": at.cost, "hashtag": at.hashtag, facet: value}
    return Browsing(filters["type"], filters["cost"], filters["hashtag"], at.held)


def found(copies: Mapping[str, int], at: Browsing) -> list[Card]:
    """A retired card is listed while the draft holds it, so that it can be taken out."""
    return [
        card
        for card in catalogue().values()
        if (card.id in copies or (not at.held and card.id in pool()))
        and at.type in (ANY, card.type)
        and at.cost in (ANY, str(card.cost))
        # Also the cards that give the Hashtag, or reward it.
        and (at.hashtag == ANY or _mentions(card, at.hashtag))
    ]


def _mentions(card: Card, hashtag: str) -> bool:
    return any(tag == hashtag and hashtag_name(tag) in rules_text(card) for tag in HASHTAGS)


def browser(draft: NamedDeck, at: Browsing) -> Panel:
    key, copies = draft.key, draft.cards
    cards = found(copies, at)
    pages = max(1, ceil(len(cards) / MENU_LENGTH))
    at = at._replace(page=max(0, min(at.page, pages - 1)))
    first = at.page * MENU_LENGTH
    shown, card = cards[first : first + MENU_LENGTH], catalogue().get(at.card)
    prompt = say(
        f"swing_builder.pick.{'page' if pages > 1 else 'all'}",
        first=first + 1,
        last=first + len(shown),
        total=len(cards),
    )
    options = tuple(_option(each, copies.get(each.id, 0)) for each in shown)
    hint = ("held" if at.held else "add") if cards else "none"
    # The last page leads round to the first.
    onward = Browse(key, at._replace(page=(at.page + 1) % pages, card=""))
    return panel(
        lines(count_line(copies), fault_lines(copies, brief=True)),
        curve_picture(copies),
        *(_filter(key, at, facet, choices) for facet, choices in _choices().items()),
        Menu(PickCard(key, at), prompt, options) if cards else None,
        _about(card, copies.get(card.id, 0)) if card else say(f"swing_builder.hint.{hint}"),
        _copies(key, at, card, copies.get(card.id, 0)) if card else None,
        row(
            button("more", onward) if pages > 1 else None,
            None if cards else button("all", Browse(key, Browsing())),
            button("done", OpenDraft(key), "primary"),
        ),
        accent=ACCENT,
    )


def _choices() -> dict[Facet, list[Option]]:
    costs = sorted({card.cost for card in pool().values()} - {0})
    return {
        "type": [Option(say(f"swing.type.{kind}"), kind, emoji=ICONS[kind]) for kind in CARD_TYPES],
        "cost": [Option(say("swing_builder.cost", cost=cost), str(cost)) for cost in costs],
        "hashtag": [
            Option(hashtag_name(tag), tag, tidy(hashtag_text(tag), _DESCRIPTION_LENGTH))
            for tag in HASHTAGS
        ],
    }


def _filter(key: str, at: Browsing, facet: Facet, choices: list[Option]) -> Menu:
    every = Option(say(f"swing_builder.any.{facet}"), ANY)
    options = (o._replace(chosen=o.value == getattr(at, facet)) for o in (every, *choices))
    return Menu(PickFilter(key, at, facet), every.label, tuple(options))


def _option(card: Card, copies: int) -> Option:
    label = say("swing_table.times", name=card.name, count=copies) if copies else card.name
    about = tidy(f"{price(card)} · {rules_text(card)}", _DESCRIPTION_LENGTH)
    return Option(label, card.id, about, ICONS[card.type])


def _about(card: Card, copies: int) -> str:
    return lines(
        f"{ICONS[card.type]} **{card.name}** · {price(card)}",
        f"-# {rules_text(card, reminders=True)}",
        say("swing_builder.copies", copies=copies),
    )


def _copies(key: str, at: Browsing, card: Card, held: int) -> Row | None:
    most = most_copies(card) if card.id in pool() else held
    if card.basic:
        steps = (
            Button(f"{step:+}".replace("-", "−"), SetCopies(key, at, held + step), disabled=stuck)
            for step in _BASIC_STEPS
            for stuck in [held >= most if step > 0 else not held]
        )
        return row(*steps)
    numbers = (
        Button(str(n), SetCopies(key, at, n), "success" if n == held else "secondary")
        for n in range(min(most, MOST_COPIES) + 1)
    )
    return row(*numbers)
