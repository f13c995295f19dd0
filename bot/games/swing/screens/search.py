"""Looking cards up by name, type, Hashtag or text."""

from math import ceil

from bot.games.swing.art import accent_of, card_picture
from bot.games.swing.rules import Card, catalogue, rules_text, type_name
from bot.games.swing.rules.card_names import HINT, fold, nearest
from bot.games.swing.screens.cards import ACCENT, ICONS, card_line, price, reminders
from bot.games.swing.screens.controls import ListCards, OpenCard
from bot.panels.controls import Padded
from bot.panels.panel import Button, Menu, Option, Panel, panel, row
from bot.panels.text import lines
from bot.wording import say

PAGE = 10
QUERY_LENGTH = 40


def terms(query: str) -> str:
    """Only letters, digits and single spaces, so that a control can carry it."""
    return " ".join(filter(None, map(fold, query.split())))[:QUERY_LENGTH]


def matches(query: str) -> list[Card]:
    """Cards that have every word, those with it in their name first; or else the nearest name."""
    words = terms(query).split()
    # The rules text of other types mentions Guests, so a type's own name asks for that type.
    of_type = [
        c for c in catalogue().values() if fold(query).removesuffix("s") == fold(type_name(c))
    ]
    if of_type:
        return of_type
    found = [
        card
        for card in catalogue().values()
        for text in [fold(f"{card.name} {type_name(card)}s {rules_text(card)}")]
        if all(word in text for word in words)
    ]
    if not found and (card := nearest(query, HINT)):
        return [card]
    return sorted(found, key=lambda card: fold(query) not in fold(card.name))


def lookup(query: str) -> Panel:
    """The card, if the query names just one, or else a list."""
    found = matches(query)
    named = [card for card in found if fold(card.name) == fold(query)] or found
    return one_card(named[0]) if len(named) == 1 else listing(terms(query), 0)


def listing(query: str, page: int) -> Panel:
    found = matches(query)
    pages = max(1, ceil(len(found) / PAGE))
    page = min(page, pages - 1)
    shown = found[page * PAGE : (page + 1) * PAGE]
    text = lines(*(card_line(card, bold=True) for card in shown))
    options = tuple(Option(card.name, card.id, emoji=ICONS[card.type]) for card in shown)

    def turn(key: str, to: int) -> Button | None:
        return Button(say(key), ListCards(query, to)) if 0 <= to < pages else None

    # Padded(0) keeps these controls apart from a "Previous" that leads to the same page.
    kinds = (
        Button(name, ListCards(name, Padded(0)), emoji=icon)
        for kind, icon in ICONS.items()
        for name in [say(f"swing.type.{kind}")]
    )
    return panel(
        lines(
            say("swing_cards.found", count=len(found)) if found else say("swing_cards.none"),
            say("swing_hand.page", page=page + 1, pages=pages) if pages > 1 else None,
            text,
            reminders(text),
        ),
        Menu(OpenCard(query, page), say("swing_cards.open"), options) if shown else None,
        row(turn("common.previous", page - 1), turn("common.next", page + 1)),
        row(*kinds),
        accent=ACCENT,
    )


def one_card(card: Card, query: str = "", page: int = 0) -> Panel:
    text = rules_text(card)
    return panel(
        lines(
            f"### {card.name}",
            f"{ICONS[card.type]} {type_name(card)} · {price(card)}",
            text,
            reminders(text),
            f"*{card.flavour}*",
        ),
        card_picture(card),
        row(Button(say("common.back"), ListCards(query, page))),
        accent=accent_of(card),
    )
