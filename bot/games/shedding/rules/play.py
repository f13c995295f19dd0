"""What cards do. A `Play` carries one move from a state to the next, noting events on the way."""

from bisect import insort
from collections.abc import Sequence
from random import Random
from typing import Literal

from bot.engine import Event, Secret, Step
from bot.games.shedding.rules.deck import Deck
from bot.games.shedding.rules.events import (
    Drew,
    NamedColor,
    NewHand,
    OneCard,
    Passed,
    PassedHand,
    Played,
    Reshuffled,
    Skipped,
    SuperSwapped,
    Swapped,
    Took,
    Why,
    Won,
)
from bot.games.shedding.rules.state import Phase, State, left_of, next_player


def choice_owed(effect: str, held: int, players: int) -> Phase | None:
    """What a card's player must choose before it is shown."""
    if effect == "plain" or held == 1:
        return None
    if effect == "change":
        return "change"
    if players > 2 and effect == "super":
        return "direction"
    return "target" if players > 2 and effect in ("swap", "swap2") else None


class Play:
    def __init__(self, deck: Deck, state: State) -> None:
        self.deck = deck
        self.before = state
        self.player = state.active
        self.hands = list(state.hands)
        self.pile = state.draw
        self.discard = state.discard
        self.color = state.color
        self.luck = state.luck
        self.seating = state.seating
        self.traded_with = state.traded_with
        self.owing = state.owing
        self.events: list[Event] = []

    def draw(self, player: int, why: Why) -> str | None:
        """Draw a card, refilling the pile if need be. None if there is nothing to draw."""
        if not self.pile:
            refill = list(self.discard[:-1])
            if not refill:
                return None
            self._roll().shuffle(refill)
            self.pile, self.discard = tuple(refill), self.discard[-1:]
            self.events.append(Reshuffled(None, len(refill)))
        card, self.pile = self.pile[-1], self.pile[:-1]
        self._give(player, card)
        self.events.append(Drew(player, why, secrets=(Secret((player,), OneCard(card)),)))
        return card

    def held(self, kind: str) -> str:
        """The player's first card of a kind."""
        kind_of = self.deck.kind_of
        for card in self.hands[self.player]:
            if kind_of[card].name == kind:
                return card
        raise LookupError

    def pass_turn(self, drew: bool) -> Step[State]:
        # One event whether or not the card was playable, so that keeping it tells nothing.
        self.events.append(Passed(self.player, drew))
        return self.end_turn()

    def pick(self, card: str, drawn: str | None) -> Step[State]:
        """Play a card, or hold it back unseen while its player makes its choice."""
        effect = self.deck.kind_of[card].effect
        if phase := choice_owed(effect, len(self.hands[self.player]), len(self.hands)):
            return self.ask(phase, drawn=drawn, picked=card)
        return self.play(card, None)

    def play(self, card: str, choice: str | None) -> Step[State]:
        kind = self.deck.kind_of[card]
        self._remove(self.player, card)
        self.discard += (card,)
        self.color = kind.color or self.color
        self.events.append(Played(self.player, card))
        if not self.hands[self.player]:
            return self._win()
        if kind.effect == "plain":
            return self.end_turn()
        following = left_of(self.seating, self.player)
        if kind.effect == "slap":
            if len(self.hands) == 2 or len(self.hands[self.player]) == 1:
                return self._penalise(following, race=False)
            return self.ask("race")
        if kind.effect == "super":
            return self._pass_hands("right" if choice == "right" else "left")
        if kind.effect == "change":
            assert choice is not None
            return self.name_color(choice)
        target = following if choice is None else int(choice)
        self._swap(target)
        if kind.effect == "swap2":
            self.draw(target, "swap2")
            self.draw(target, "swap2")
        return self.ask("color")

    def name_color(self, color: str) -> Step[State]:
        self.color = color
        self.events.append(NamedColor(self.player, color))
        return self.end_turn()

    def finish_race(self, racers: Sequence[int], order: Sequence[int]) -> Step[State]:
        slow = [player for player in racers if player not in order] or [order[-1]]
        return self._penalise(self._roll().choice(slow), race=True)

    def ask(self, phase: Phase, drawn: str | None = None, picked: str | None = None) -> Step[State]:
        """Leave the turn with its player, who owes a choice."""
        return self._step(self.player, phase, self.before.turn, drawn, picked)

    def end_turn(self) -> Step[State]:
        penalty = self.before.rules.false_slap
        if self.player in self.owing and penalty != "skip":
            self._forgive(self.player)
            if penalty == "draw":
                self.draw(self.player, "false_slap")
        following = next_player(self.seating, self.player, self.traded_with)
        self.traded_with = None
        while penalty == "skip" and following in self.owing:
            self._forgive(following)
            self.events.append(Skipped(following))
            following = left_of(self.seating, following)
        return self._step(following, "play", self.before.turn + 1)

    def _swap(self, target: int) -> None:
        hands, player = self.hands, self.player
        trade_seats = self.before.rules.swap_seats
        gave, got = len(hands[player]), len(hands[target])
        hands[player], hands[target] = hands[target], hands[player]
        if trade_seats:
            trade = {player: target, target: player}
            self.seating = tuple(trade.get(sitter, sitter) for sitter in self.seating)
            self.traded_with = target
        held = self.own_hands((player, target))
        self.events.append(Swapped(player, target, gave, got, trade_seats, secrets=held))

    def _pass_hands(self, direction: Literal["left", "right"]) -> Step[State]:
        back = -1 if direction == "left" else 1
        players = range(len(self.hands))
        givers = [left_of(self.seating, player, back) for player in players]
        self.hands = [self.hands[giver] for giver in givers]
        received = tuple(
            Secret((player,), PassedHand(self.hands[player], givers[player])) for player in players
        )
        self.events.append(SuperSwapped(self.player, direction, secrets=received))
        return self.end_turn()

    def own_hands(self, players: Sequence[int]) -> tuple[Secret[NewHand], ...]:
        return tuple(Secret((player,), NewHand(self.hands[player])) for player in players)

    def _penalise(self, loser: int, race: bool) -> Step[State]:
        card = self._roll().choice(self.hands[self.player])
        self._remove(self.player, card)
        self._give(loser, card)
        secret = Secret((self.player, loser), OneCard(card))
        self.events.append(Took(loser, self.player, race, secrets=(secret,)))
        return self.end_turn() if self.hands[self.player] else self._win()

    def _win(self) -> Step[State]:
        self.events.append(Won(self.player, self.before.pot))
        return self.ask("over")

    def _forgive(self, player: int) -> None:
        self.owing = tuple(debtor for debtor in self.owing if debtor != player)

    def _give(self, player: int, card: str) -> None:
        hand = list(self.hands[player])
        insort(hand, card)
        self.hands[player] = tuple(hand)

    def _remove(self, player: int, card: str) -> None:
        hand = list(self.hands[player])
        hand.remove(card)
        self.hands[player] = tuple(hand)

    def _roll(self) -> Random:
        random, self.luck = self.luck.roll()
        return random

    def _step(
        self,
        active: int,
        phase: Phase,
        turn: int,
        drawn: str | None = None,
        picked: str | None = None,
    ) -> Step[State]:
        before = self.before
        state = State(
            before.rules,
            self.luck,
            tuple(self.hands),
            self.pile,
            self.discard,
            self.color,
            self.seating,
            active,
            phase,
            turn,
            before.question + 1 if self.events else before.question,
            drawn,
            picked,
            self.traded_with,
            self.owing,
            before.pot,
        )
        return state, self.events
