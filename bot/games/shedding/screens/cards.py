"""Cards and colours in words. Each has a name and a shape, so colour alone never matters."""

from collections import Counter
from collections.abc import Iterable

from bot.games.shedding.art.emoji import card_emoji, color_emoji
from bot.games.shedding.rules import Kind, load_deck
from bot.wording import cache_by_language, say


@cache_by_language()
def color_name(color: str) -> str:
    return say(f"shedding.color.{color}")


def color_text(color: str) -> str:
    return f"{color_emoji(color)} {color_name(color)}"


@cache_by_language()
def kind_name(game: str, kind: Kind) -> str:
    return say(f"shedding.card.{game}.{kind.effect}", color=kind.color and color_name(kind.color))


@cache_by_language()
def short_name(game: str, kind: Kind) -> str:
    return say(f"shedding.short.{game}.{kind.effect}", color=kind.color and color_name(kind.color))


def card_text(game: str, card: str) -> str:
    kind = load_deck(game).kind_of[card]
    return f"{card_emoji(game, kind)} {kind_name(game, kind)}"


def held(game: str, hand: Iterable[str]) -> list[tuple[Kind, int]]:
    """Each kind in a hand with its count, in the deck's order."""
    deck = load_deck(game)
    counts = Counter(deck.kind_of[card] for card in hand)
    return [(kind, counts[kind]) for kind in deck.kinds.values() if kind in counts]


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def hand_text(game: str, hand: Iterable[str]) -> str:
    return ", ".join(counted(short_name(game, kind), count) for kind, count in held(game, hand))
