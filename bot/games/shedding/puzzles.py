"""Puzzles of SWAP! and Switched Up!: go out in three turns, with every card that matters open.

A position is written `COLOR|TOP CARD|SOLVER'S HAND|RIVAL'S HAND|PILE`, by kinds of card, with the
pile's top first. The rest of the deck counts as discarded.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from types import MappingProxyType

from bot.engine import UNDO, Event, Luck, Move
from bot.engine.puzzles import RIVAL, SOLVER, Choice, Puzzles
from bot.games.shedding.rules import Rules, SheddingGame, State
from bot.games.shedding.rules.events import Reshuffled, Took
from bot.games.shedding.screens.puzzle import open_cards
from bot.wording import say

TURNS = 3
# More than these would not be taken in at a glance on a phone.
MOST_IN_HAND = 6
MOST_IN_PILE = 5


def turns_left(state: State) -> int:
    """The solver's, this one included."""
    return TURNS - state.turn // 2


class SheddingPuzzles(Puzzles[State]):
    game: SheddingGame
    # Small hands reach an ending sooner.
    mined_under = MappingProxyType({"hand_size": "5"})

    def __init__(self, game: SheddingGame) -> None:
        self.game = game

    def read(self, text: str) -> State:
        color, *piles = text.split("|")
        spare: dict[str, list[str]] = {}
        for card in self.game.deck.cards:
            spare.setdefault(self.game.deck.kind_of[card].name, []).append(card)
        top, own, theirs, pile = ([spare[kind].pop() for kind in p.split()] for p in piles)
        return State(
            rules=Rules(),
            luck=Luck("puzzle"),
            hands=(tuple(sorted(own)), tuple(sorted(theirs))),
            draw=tuple(reversed(pile)),
            discard=(*(card for cards in spare.values() for card in cards), *top),
            color=color,
            seating=(0, 1),
            active=SOLVER,
        )

    def candidate(self, state: State, at_best: Callable[[State], int]) -> str | None:
        own, theirs = state.hands[state.active], state.hands[1 - state.active]
        sizes = len(own), len(theirs)
        if state.phase != "play" or min(sizes) > TURNS or max(sizes) > MOST_IN_HAND:
            return None
        if len(self.game.legal_moves(state, state.active)) < 2:
            return None

        def line(pile: Iterable[str]) -> str:
            piles = (state.discard[-1:], own, theirs, pile)
            return "|".join((str(state.color), *(" ".join(self._kinds(p)) for p in piles)))

        pile = state.draw[: -MOST_IN_PILE - 1 : -1]
        start = self.read(line(pile))
        if at_best(start) or (left := self._least_left(start)) is None:
            return None
        return line(pile[: max(1, len(pile) - left)])

    def choices(self, state: State) -> Iterator[Choice[State]]:
        for move in self.game.legal_moves(state, state.active):
            if move != UNDO:
                after, _ = self.game.apply(state, state.active, move)
                if self.between_choices(state, after):
                    yield Choice((move,), after)
                else:
                    yield from (Choice((move, *rest), end) for rest, end in self.choices(after))

    def between_choices(self, before: State, after: State) -> bool:
        return after.turn != before.turn or after.phase == "over"

    def shortfall(self, state: State) -> int | None:
        ended = state.phase == "over" or not turns_left(state)
        return len(state.hands[SOLVER]) if ended else None

    def goal(self, state: State) -> str:
        return say("shedding_puzzle.goal", count=turns_left(state))

    def open_cards(self, state: State, rival: str) -> str:
        return open_cards(self.game.key, state, rival)

    def lacking(self, state: State, rival: str) -> str:
        if not state.hands[RIVAL]:
            return say("shedding_puzzle.beaten", name=rival)
        return say("shedding_puzzle.cards_left", count=len(state.hands[SOLVER]))

    def finds(self, state: State, tried: Sequence[Move], solution: Sequence[Move]) -> bool:
        # The right card with the wrong colour is too near to call a miss.
        return tried[0] == solution[0]

    def _least_left(self, state: State) -> int | None:
        """The fewest cards that any line leaves in the pile. None if luck enters any line."""
        least = len(state.draw)
        if self.shortfall(state) is not None:
            return least
        for move in self.game.legal_moves(state, state.active):
            if move != UNDO:
                after, events = self.game.apply(state, state.active, move)
                if any(self._by_luck(event, after) for event in events):
                    return None
                if (left := self._least_left(after)) is None:
                    return None
                least = min(least, left)
        return least

    def _by_luck(self, event: Event, after: State) -> bool:
        if isinstance(event, Took) and self.shortfall(after) is None:
            # A SLAP gives away a random card, which is no luck if they were all alike.
            given = str(event.seen_by(event.giver).card)
            return len(set(self._kinds((given, *after.hands[event.giver])))) > 1
        return isinstance(event, Reshuffled)

    def _kinds(self, cards: Iterable[str]) -> list[str]:
        return [self.game.deck.kind_of[card].name for card in cards]
