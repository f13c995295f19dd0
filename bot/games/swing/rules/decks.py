"""What makes a legal deck, and the starter decks."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from bot.games.swing.rules.cards import CARD_TYPES, catalogue, pool
from bot.games.swing.rules.sets import up_to
from bot.wording import listed, say, translated

DECK_SIZE = 80
MOST_COPIES = 4
MOST_SPECIAL_LOCATIONS = 4
MOST_SELF_PLEASERS = 4


class DeckFault(NamedTuple):
    """One broken rule. `str` puts it in words, except that it never repeats an unknown id."""

    kind: Literal[
        "unknown", "retired", "copies", "locations", "self_pleasers", "missing_type", "total"
    ]
    # The ids at fault, so that a caller can point at their lines.
    cards: tuple[str, ...] = ()
    found: int = 0
    limit: int = 0
    card_type: str = ""

    def __str__(self) -> str:
        cards = catalogue()
        return say(
            f"swing.fault.{self.kind}",
            names=listed(cards[card].name for card in self.cards if card in cards),
            count=self.found,
            limit=self.limit,
            type=say(f"swing.type.{self.card_type}") if self.card_type else "",
        )


def check_deck(copies: Mapping[str, int], card_set: int | None = None) -> list[DeckFault]:
    """Every fault of a deck, given as copies by card id. The set is the newest by default."""
    cards = pool(card_set)
    held = {card: count for card, count in copies.items() if count > 0}
    known = [cards[card] for card in held if card in cards]
    faults = [
        DeckFault("retired" if card in catalogue() else "unknown", (card,), held[card])
        for card in held
        if card not in cards
    ]
    faults += [
        DeckFault("copies", (card.id,), held[card.id], MOST_COPIES)
        for card in known
        if held[card.id] > MOST_COPIES and not card.basic
    ]
    special = tuple(card.id for card in known if card.type == "location" and not card.basic)
    if (count := sum(held[card] for card in special)) > MOST_SPECIAL_LOCATIONS:
        faults.append(DeckFault("locations", special, count, MOST_SPECIAL_LOCATIONS))
    pleasers = tuple(card.id for card in known if card.pleases_self)
    if (count := sum(held[card] for card in pleasers)) > MOST_SELF_PLEASERS:
        faults.append(DeckFault("self_pleasers", pleasers, count, MOST_SELF_PLEASERS))
    types = {card.type for card in known}
    faults += [
        DeckFault("missing_type", card_type=kind) for kind in CARD_TYPES if kind not in types
    ]
    if (count := sum(held.values())) != DECK_SIZE:
        faults.append(DeckFault("total", (), count, DECK_SIZE))
    return faults


class Starter(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    # Seats and results store it, so it is always English. Players are shown its `title`.
    name: str
    english_blurb: str = Field(alias="blurb")
    cards: Mapping[str, PositiveInt]

    @property
    def title(self) -> str:
        return translated(f"swing_starter.{self.key}.name", self.name)

    @property
    def blurb(self) -> str:
        return translated(f"swing_starter.{self.key}.blurb", self.english_blurb)

    @property
    def ids(self) -> tuple[str, ...]:
        """A copy to an entry, as `Setup.decks` takes them."""
        return tuple(Counter(self.cards).elements())


@cache
def starters(card_set: int | None = None) -> Mapping[str, Starter]:
    """The ready-made decks by key, which is the name in lower case."""
    tables = {
        key: table
        for each in up_to(card_set)
        for key, table in each.files.get("starters", {}).items()
    }
    decks = {key: Starter.model_validate({"key": key, **table}) for key, table in tables.items()}
    for deck in decks.values():
        if faults := check_deck(deck.cards, card_set):
            raise ValueError(f"the starter {deck.key} is not a legal deck: {faults!r}")
    return decks


def deck_title(name: str) -> str:
    """A deck's stored name as players see it. Nobody's own deck may share a starter's."""
    return next((deck.title for deck in starters().values() if deck.name == name), name)
