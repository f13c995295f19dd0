"""Imagined deals that agree with what a player remembers."""

from random import Random

from bot.games.shedding.computers.memory import Blank, Hand, Memory
from bot.games.shedding.computers.packing import HELD, SWAPPING, Card, Packing
from bot.games.shedding.computers.playout import Deal

# How readily a player keeps a drawn card that they could play.
_KEEPS_SWITCH = 0.6
_KEEPS_OTHER = 0.2
_TRIES = 12


class Dealer:
    def __init__(self, memory: Memory, packing: Packing, random: Random) -> None:
        self._cards = cards = packing.cards
        self._random = random
        self._hands = [memory.hands[player] for player in memory.view.seating]
        self._unplaced = [cards[name] for name in memory.unplaced().elements()]
        self._discard = [cards[memory.deck.kind_of[card].name] for card in memory.view.discard]
        self._certain = [
            HELD * hand.held + (0 if hand.taken else sum(cards[name].unit for name in hand.known))
            for hand in self._hands
        ]

    def deal(self) -> Deal:
        # Early picks can use up the only cards that a later blank could be. Then start again,
        # and in the end settle for a near miss.
        for _ in range(_TRIES):
            hands, rest, fits = self._try()
            if fits:
                break
        chance = self._random.random
        rest.sort(key=lambda _: chance())
        return Deal(hands, rest, self._discard)

    def _try(self) -> tuple[list[int], list[Card], bool]:
        hands, rest, fits = self._certain[:], self._unplaced[:], True
        blanks: list[tuple[int, Blank]] = []
        for seat, hand in enumerate(self._hands):
            left = hand.blanks
            if hand.taken:
                known, left = self._after_takes(hand, rest)
                hands[seat] += sum(card.unit for card in known)
            blanks += [(seat, blank) for blank in left]
        blanks.sort(key=lambda pair: len(pair[1].cannot_be), reverse=True)
        for seat, blank in blanks:
            at = self._pick(blank, rest)
            fits = fits and rest[at].name not in blank.cannot_be
            hands[seat] += rest[at].unit
            rest[at] = rest[-1]
            rest.pop()
        return hands, rest, fits

    def _after_takes(self, hand: Hand, rest: list[Card]) -> tuple[list[Card], list[Blank]]:
        """Guess which cards SLAPs took from a hand, and claim the others from `rest`."""
        entries: list[str | Blank] = [*hand.known, *hand.blanks]
        self._random.shuffle(entries)
        size = len(hand)
        known: list[Card] = []
        blanks: list[Blank] = []
        for entry in entries:
            if len(known) + len(blanks) == size:
                break
            if isinstance(entry, Blank):
                blanks.append(entry)
            elif (card := self._cards[entry]) in rest:
                rest.remove(card)
                known.append(card)
        return known, blanks + [Blank()] * (size - len(known) - len(blanks))

    def _pick(self, blank: Blank, rest: list[Card]) -> int:
        chance = self._random.random
        for _ in range(_TRIES):
            at = int(chance() * len(rest))
            card = rest[at]
            if card.name in blank.cannot_be:
                continue
            keeps = _KEEPS_SWITCH if card.effect in SWAPPING else _KEEPS_OTHER
            if card.name not in blank.unlikely or chance() < keeps:
                return at
        fitting = [at for at, card in enumerate(rest) if card.name not in blank.cannot_be]
        return self._random.choice(fitting) if fitting else at
