"""A hand packed into one integer, so that a search can copy, trade and test it in one step.

Each byte is a count: the hand's size, then its cards of each sort, colour and kind. Adding a
card's `unit` raises them all at once.
"""

from dataclasses import dataclass
from functools import cache
from typing import get_args

from bot.games.shedding.rules import Effect, Rules, SheddingGame, load_deck
from bot.games.shedding.rules.switched_up import SWITCHED_UP

BYTE = 0xFF
SIZE = 0x7F
# Set on a hand that the searching player has held, and so may plan around.
HELD = 0x80
# Where the counts start. SWAPS covers every card without a colour.
SWAPS, CHANGES, SLAPS, SUPERS, TWOS, _COLORS = range(8, 56, 8)
SWAPPING = ("swap", "swap2")
_SORTS: dict[Effect, int] = {
    "plain": 0,
    "slap": 1 << SLAPS,
    "change": 1 << CHANGES,
    "super": 1 << SUPERS,
    "swap": 1 << SWAPS,
    "swap2": 1 << SWAPS | 1 << TWOS,
}


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    name: str
    effect: Effect
    # Where its own count starts, and that byte as a mask.
    shift: int
    mask: int
    unit: int


@dataclass(frozen=True, slots=True)
class Playable:
    """The kinds that can be played on one colour, and masks that pick them out of a hand."""

    cards: tuple[Card, ...]
    any: int
    plain: int
    slap: int
    change: int
    super: int
    swap: int
    swap2: int


class Packing:
    """One game's cards under one set of house rules. Colours go by their place in `colors`."""

    def __init__(self, game: str, rules: Rules) -> None:
        deck = load_deck(game)
        self.may_keep = game == SWITCHED_UP.key
        self.swap_seats = rules.swap_seats
        self.colors = deck.colors
        shifts = {color: _COLORS + 8 * at for at, color in enumerate(deck.colors)}
        self.color_shifts = tuple(shifts.values())
        self.cards: dict[str, Card] = {}
        for at, (name, color, effect) in enumerate(deck.kinds.values(), len(deck.colors)):
            shift = _COLORS + 8 * at
            unit = 1 + _SORTS[effect] + (1 << shifts[color] if color else 0) + (1 << shift)
            self.cards[name] = Card(name, effect, shift, BYTE << shift, unit)
        self._by_byte = {card.shift // 8: card for card in self.cards.values()}
        self.on_color = tuple(
            _playable(
                tuple(
                    self.cards[kind.name]
                    for kind in deck.kinds.values()
                    if SheddingGame.playable(kind, color, rules)
                )
            )
            for color in deck.colors
        )

    def one_of(self, cards: int) -> Card:
        """A card from a hand that has been masked down to some of its kinds."""
        return self._by_byte[(cards.bit_length() - 1) // 8]


packing_for = cache(Packing)


def _playable(cards: tuple[Card, ...]) -> Playable:
    masks = {
        effect: sum(card.mask for card in cards if card.effect == effect)
        for effect in get_args(Effect)
    }
    return Playable(cards, any=sum(masks.values()), **masks)
