"""Cards, pieces and decks in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from bot.games.swing.rules import (
    CARD_TYPES,
    HASHTAGS,
    Card,
    Piece,
    View,
    catalogue,
    hashtag_name,
    hashtag_text,
    host_of,
    numbers,
    rules_text,
)
from bot.games.swing.rules.seduction import endurance_of, prowess_of
from bot.games.swing.rules.text import trigger_text
from bot.panels.text import lines
from bot.wording import listed, say

ACCENT = 0xF45C94
ICONS = {"location": "📍", "guest": "💗", "object": "💎", "move": "⚡"}


def name_of(card: str) -> str:
    """A replay can outlive a card, so an unknown id stands for itself."""
    return catalogue()[card].name if card in catalogue() else card


def counted(cards: Iterable[str]) -> list[str]:
    return [times(name_of(card), copies) for card, copies in Counter(cards).items()]


def times(name: str, copies: int) -> str:
    return name if copies == 1 else say("swing_table.times", name=name, count=copies)


def some(items: Iterable[str], most: int = 4) -> str:
    """As in "A, B and 7 more"."""
    every = list(items)
    if len(every) > most:
        every[most - 1 :] = [say("swing_table.more", count=len(every) - most + 1)]
    return listed(every)


def price(card: Card) -> str:
    return say("swing_table.cost", cost=card.cost) if card.cost else say("swing_table.free")


def card_line(card: Card, copies: int = 1, bold: bool = False) -> str:
    name = times(card.name, copies)
    parts = (f"**{name}**" if bold else name, price(card) if card.cost else "", rules_text(card))
    return f"{ICONS[card.type]} " + " · ".join(filter(None, parts))


def piece_name(piece: Piece, view: View) -> str:
    """Numbered when its Host has more than one, so that buttons can be told apart."""
    twins = [p.uid for p in view.seats[host_of(piece.uid)].room if p.card == piece.card]
    name = name_of(piece.card)
    return f"{name} ({twins.index(piece.uid) + 1})" if len(twins) > 1 else name


def figures(piece: Piece) -> str:
    """Prowess and Endurance as they stand, or nothing for a card without them."""
    return numbers(prowess_of(piece), max(0, endurance_of(piece))) if piece.endurance else ""


def piece_label(piece: Piece, view: View, hashtags: bool = False) -> str:
    tags = map(hashtag_name, piece.hashtags if hashtags else ())
    return " ".join(filter(None, (piece_name(piece, view), figures(piece), *tags)))


def piece_line(piece: Piece, view: View) -> str:
    """All that a card in the Room can still do."""
    icon = ICONS[catalogue()[piece.card].type]
    return " · ".join([f"{icon} {piece_label(piece, view, hashtags=True)}", *_abilities(piece)])


def piece_text(piece: Piece) -> str:
    """The same, but for its name and figures."""
    return " · ".join([*map(hashtag_name, piece.hashtags), *_abilities(piece)])


def _abilities(piece: Piece) -> Iterator[str]:
    card = catalogue()[piece.card]
    if not piece.endurance:
        yield rules_text(card)
    elif card.when:
        yield trigger_text(card)
    if piece.equipped:
        yield say("swing_table.wearing", cards=some(counted(piece.equipped), 2))


def reminders(text: str) -> str:
    """Small print for each Hashtag that the text mentions."""
    return lines(
        *(
            say("swing_table.reminder", name=hashtag_name(tag), text=hashtag_text(tag))
            for tag in HASHTAGS
            if hashtag_name(tag) in text
        )
    )


def deck_summary(copies: Mapping[str, int]) -> str:
    cards = [catalogue()[key] for key in Counter(copies).elements() if key in catalogue()]
    types = Counter(card.type for card in cards)
    shares = (say(f"swing_deck.share.{kind}", count=types[kind]) for kind in CARD_TYPES)
    costs = [card.cost for card in cards if card.cost] or [0]
    cost = sum(costs) / len(costs)
    return say("swing_deck.summary", total=len(cards), types=listed(shares), cost=cost)
