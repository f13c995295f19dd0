"""Looking cards up by name, type, Hashtag, numbers or text."""

import re
from math import ceil

from bot.games.swing.art import accent_of, card_picture
from bot.games.swing.rules import Card, pool, rules_text, type_name
from bot.games.swing.rules.card_names import HINT, containing, fold, named, nearest
from bot.games.swing.screens.cards import ACCENT, ICONS, card_line, price, reminders
from bot.games.swing.screens.controls import ListCards, OpenCard
from bot.panels.controls import Padded
from bot.panels.panel import Button, Menu, Option, Panel, panel, row
from bot.panels.text import lines
from bot.wording import say

PAGE = 5
QUERY_LENGTH = 40


def terms(query: str) -> str:
    """Only letters, digits and single spaces, so that a control can carry it."""
    return " ".join(filter(None, map(fold, query.split())))[:QUERY_LENGTH]


def matches(query: str) -> list[Card]:
    """Cards that fit every word and number, the closest first; or else the nearest name."""
    cards, whole, exact = pool().values(), fold(query), named(query)
    rest, figures = _figures(terms(query))
    words = rest.split()
    found = [
        card
        for card in cards
        if card is exact
        or (
            all(_has_figure(card, *figure) for figure in figures)
            and all(_has_word(card, word) for word in words)
        )
    ]
    # The rules text of other types mentions Guests, so a type's own name asks for that type.
    singular = {*words, *(word.removesuffix("s") for word in words), whole}
    if types := {card.type for card in found if fold(type_name(card)) in singular}:
        found = [card for card in found if card.type in types or card is exact]
    if not found and not figures:
        return containing(query) or list(filter(None, [nearest(query, HINT)]))
    return sorted(
        found, key=lambda card: (whole not in fold(card.name), bool(figures) and not card.seduces)
    )


def _figures(query: str) -> tuple[str, list[tuple[str, int]]]:
    """The query without its numbers, such as "cost 3" and "3p", and those numbers."""
    kinds = ("cost", "prowess", "endurance")
    pattern = "|".join(f"(?P<{kind}>{_figure_pattern(kind)})" for kind in kinds)
    figure = re.compile(f"(?:{pattern})(?![^\\W\\d])")
    found = [
        (match.lastgroup or "", int(re.sub(r"\D", "", match[0])))
        for match in figure.finditer(query)
    ]
    return figure.sub(" ", query), found


def _figure_pattern(kind: str) -> str:
    """A word goes before or after its number, and a single letter only after."""
    words = sorted(map(fold, say(f"swing_cards.numbers.{kind}").split()), key=len, reverse=True)
    before = [rf"{word} ?\d+" for word in words if len(word) > 1]
    return "|".join([*before, *(rf"\d+ ?{word}" for word in words)])


def _has_figure(card: Card, kind: str, amount: int) -> bool:
    """Prowess and Endurance count wherever the text has them: "3P" also finds a Buff of +3P."""
    if kind == "cost":
        return card.cost == amount
    return say(f"swing.text.{kind}", amount=amount) in re.findall(r"\w+", rules_text(card))


def _has_word(card: Card, word: str) -> bool:
    """Anywhere in the name, but only at the start of a word of the text: a Debuff is no Buff."""
    # The capitals in a Hashtag start words too.
    text = re.findall(r"[\w']+", f"{type_name(card)} {rules_text(card)}")
    text += "".join(f" {c}" if c.isupper() else c for c in " ".join(text)).split()
    return word in fold(card.name) or any(f"{fold(part)}s".startswith(word) for part in text)


def lookup(query: str) -> Panel:
    """The card, if the query names just one, or else a list."""
    found = [card] if (card := named(query)) else matches(query)
    return one_card(found[0]) if len(found) == 1 else listing(terms(query), 0)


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
            f"-# *{card.flavour}*",
        ),
        card_picture(card),
        row(Button(say("common.back"), ListCards(query, page))),
        accent=accent_of(card),
    )
