"""A quick copy of the rules, for playing an imagined deal a few turns ahead.

Hands are listed by seat. Nobody slaps falsely, and each racer is as likely to lose as the next.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from bot.games.shedding.computers.packing import BYTE, HELD, SIZE, SWAPPING, Card, Packing


class Deal(NamedTuple):
    """Where every card is. Each pile's top card is last."""

    hands: list[int]
    draw: list[Card]
    discard: list[Card]


class Playout:
    """`seat` is to move, and `me` is the seat of the player who is imagining it."""

    __slots__ = ("color", "discard", "draw", "hands", "luck", "me", "packing", "seat", "winner")

    def __init__(self, packing: Packing, deal: Deal, color: int, seat: int) -> None:
        self.packing = packing
        self.hands = deal.hands[:]
        self.draw = deal.draw[:]
        self.discard = deal.discard[:]
        self.color = color
        self.seat = self.me = seat
        self.winner: int | None = None
        # Random bits, renewed by the caller each turn, so that rival plans meet the same luck.
        self.luck = 0

    def roll(self, sides: int) -> int:
        self.luck, screens = divmod(self.luck, sides)
        return screens

    def draw_for(self, seat: int) -> None:
        if not self.draw:
            self.draw, self.discard = self.discard[:-1], self.discard[-1:]
            if not self.draw:
                return
            Random(self.luck).shuffle(self.draw)
        self.hands[seat] += self.draw.pop().unit

    def play(self, card: Card, other: int) -> bool:
        """Play a card, taking the hand in seat `other` if it trades. True if a colour is owed."""
        hands, seat, effect = self.hands, self.seat, card.effect
        hands[seat] -= card.unit
        self.discard.append(card)
        if not hands[seat] & SIZE:
            self.winner = seat
        elif effect == "slap":
            self._slap()
        elif effect == "super":
            if other == (seat + 1) % len(hands):
                hands.append(hands.pop(0))
            else:
                hands.insert(0, hands.pop())
            hands[self.me] |= HELD
        elif effect in SWAPPING:
            self._swap(other)
            if effect == "swap2":
                self.draw_for(other)
                self.draw_for(other)
            return True
        return effect == "change" and self.winner is None

    def end_turn(self, played_from: int) -> None:
        """Move on from the seat where the turn began, passing its player if they moved there."""
        following = (played_from + 1) % len(self.hands)
        self.seat = (following + 1) % len(self.hands) if following == self.seat else following

    def any_of(self, cards: Iterable[Card], hand: int, count: int) -> Card:
        """One at random of the `count` cards of these kinds in a hand."""
        at = self.roll(count)
        for card in cards:
            at -= hand >> card.shift & BYTE
            if at < 0:
                break
        return card

    def _swap(self, other: int) -> None:
        hands, seat = self.hands, self.seat
        if self.packing.swap_seats:
            self.me = {seat: other, other: seat}.get(self.me, self.me)
            self.seat = other
        else:
            hands[seat], hands[other] = hands[other], hands[seat]
        hands[self.me] |= HELD

    def _slap(self) -> None:
        hands, seat = self.hands, self.seat
        card = self.any_of(self.packing.cards.values(), hands[seat], hands[seat] & SIZE)
        hands[seat] -= card.unit
        loser = seat + 1
        if hands[seat] & SIZE:
            loser += self.roll(len(hands) - 1)
        else:
            self.winner = seat
        hands[loser % len(hands)] += card.unit
