"""What one player can work out about every hand, from the events they saw. Cards go by kind."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from bot.engine import Event
from bot.games.shedding.rules import SheddingGame, View, load_deck
from bot.games.shedding.rules.events import (
    Dealt,
    Drew,
    NamedColor,
    Passed,
    Played,
    Reshuffled,
    SuperSwapped,
    Swapped,
    Took,
)
from bot.games.shedding.rules.state import left_of
from bot.games.shedding.rules.switched_up import SWITCHED_UP


class Blank(NamedTuple):
    """A card whose face the player has not seen."""

    cannot_be: frozenset[str] = frozenset()
    # Kinds that its holder could have played on drawing it, and did not.
    unlikely: frozenset[str] = frozenset()


@dataclass
class Hand:
    """The hand is all of `known` and `blanks`, less `taken` cards lost unseen to SLAPs."""

    known: list[str] = field(default_factory=list)
    # Oldest first. An older blank has been through more draws, so it rules out more.
    blanks: list[Blank] = field(default_factory=list)
    taken: int = 0
    # The player has held it themselves, or has worked out all of it.
    held: bool = False

    def __len__(self) -> int:
        return len(self.known) + len(self.blanks) - self.taken

    def lose(self, kind: str) -> None:
        if kind in self.known:
            self.known.remove(kind)
            return
        # Whichever blank it was, dropping the strictest that fits leaves only true claims.
        for at, blank in enumerate(self.blanks):
            if kind not in blank.cannot_be:
                del self.blanks[at]
                return

    def lacks(self, kinds: frozenset[str]) -> None:
        still_here = [kind for kind in self.known if kind not in kinds]
        self.taken -= len(self.known) - len(still_here)
        self.known = still_here
        self.blanks = [Blank(blank.cannot_be | kinds, blank.unlikely) for blank in self.blanks]


class Memory:
    """Rebuilt from the events at each decision, so it survives a restart or a change of hands."""

    def __init__(self, view: View, events: Iterable[Event]) -> None:
        self.view = view
        self.deck = load_deck(view.game)
        self.may_keep = view.game == SWITCHED_UP.key
        self.hands = [Hand(blanks=[Blank()] * count) for count in view.counts]
        # The hand that this player last swapped away.
        self.given_away: Hand | None = None
        self._seating = tuple(range(len(view.counts)))
        self._color: str | None = None
        self._discard: list[str] = []
        self._playable = {
            color: frozenset(
                name
                for name, kind in self.deck.kinds.items()
                if SheddingGame.playable(kind, color, view.rules)
            )
            for color in (None, *self.deck.colors)
        }
        # Without the deal there is nothing to reckon from, and only the view is known.
        for event in dropwhile(lambda event: not isinstance(event, Dealt), events):
            self._note(event)
        self._see(view.hand)
        self._discard = self._kinds(view.discard)

    def unplaced(self) -> Counter[str]:
        """The cards that are not certainly in a particular hand or the discard pile."""
        cards = Counter(self._kinds(self.deck.cards))
        cards.subtract(self._discard)
        for hand in self.hands:
            if not hand.taken:
                cards.subtract(hand.known)
        return cards

    def _note(self, event: Event) -> None:
        match event:
            case Drew(player, why, card=card):
                if why == "turn":
                    self.hands[player].lacks(self._playable[self._color])
                self._gain(player, card)
            case Passed(player, drew):
                self._pass(self.hands[player], drew)
            case Played(player, card):
                self.hands[player].lose(self._lay(card))
            case NamedColor(color=color):
                self._color = color
            case Took(player, giver, card=card):
                self._take(player, self.hands[giver], card)
            case Swapped(player, target, seats=seats, hand=hand):
                self._swap(player, target, seats)
                if hand:
                    self._see(hand)
            case SuperSwapped(direction=direction, hand=hand):
                back = -1 if direction == "left" else 1
                players = range(len(self.hands))
                self.hands = [self.hands[left_of(self._seating, each, back)] for each in players]
                self._see(hand)
            case Dealt(top=top, size=size, hand=hand):
                self.hands = [Hand(blanks=[Blank()] * size) for _ in self.hands]
                self._lay(top)
                self._see(hand)
            case Reshuffled():
                self._reshuffle()

    def _pass(self, hand: Hand, drew: bool) -> None:
        playable = self._playable[self._color]
        if not (drew and self.may_keep):
            hand.lacks(playable)
        elif hand.blanks:
            hand.blanks[-1] = Blank(unlikely=playable)

    def _take(self, loser: int, giver: Hand, card: str | None) -> None:
        if card:
            giver.lose(self.deck.kind_of[card].name)
        else:
            giver.taken += 1
        self._gain(loser, card)

    def _swap(self, player: int, target: int, seats: bool) -> None:
        self.hands[player], self.hands[target] = self.hands[target], self.hands[player]
        if player == self.view.player:
            self.given_away = self.hands[target]
        if seats:
            trade = {player: target, target: player}
            self._seating = tuple(trade.get(sitter, sitter) for sitter in self._seating)

    def _reshuffle(self) -> None:
        # The draw pile is empty, so if only one hand is in doubt it holds all that is unplaced.
        in_doubt = [hand for hand in self.hands if hand.blanks or hand.taken]
        if len(in_doubt) == 1:
            hand = in_doubt[0]
            certain = [] if hand.taken else hand.known
            hand.known = [*certain, *self.unplaced().elements()]
            hand.blanks, hand.taken, hand.held = [], 0, True
        del self._discard[:-1]

    def _gain(self, player: int, card: str | None) -> None:
        if card:
            self.hands[player].known.append(self.deck.kind_of[card].name)
        else:
            self.hands[player].blanks.append(Blank())

    def _lay(self, card: str) -> str:
        kind = self.deck.kind_of[card]
        self._discard.append(kind.name)
        self._color = kind.color or self._color
        return kind.name

    def _see(self, cards: Iterable[str]) -> None:
        assert self.view.player is not None
        self.hands[self.view.player] = Hand(self._kinds(cards), held=True)

    def _kinds(self, cards: Iterable[str]) -> list[str]:
        return [self.deck.kind_of[card].name for card in cards]
