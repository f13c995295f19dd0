"""Match the suit or the rank. An eight goes on anything, and names a suit."""

from dataclasses import KW_ONLY
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.engine import Game, Luck, Move, Outcome, Secret, Turn
from bot.engine.events import Facts, PlayerEvent, Secrets

SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in "A23456789TJQK")
DRAW, PASS = Move("draw"), Move("pass")


class State(NamedTuple):
    luck: Luck
    hands: tuple[tuple[str, ...], ...]
    stock: tuple[str, ...]
    pile: tuple[str, ...]
    suit: str
    active: int
    turn: int = 1


class View(NamedTuple):
    hand: tuple[str, ...]
    counts: tuple[int, ...]
    top: str
    suit: str


class Played(PlayerEvent):
    kind = "play"
    card: str
    suit: str


class OneCard(Facts):
    card: str


class Drew(PlayerEvent):
    kind = "draw"
    _: KW_ONLY
    secrets: Secrets[OneCard] = ()
    card: str | None = None


class Passed(PlayerEvent):
    kind = "pass"


_SAVED = TypeAdapter(dict[str, State])


class CrazyEights(Game[State, View]):
    key = "crazyeights"
    events = (Played, Drew, Passed)
    house_rules = {"eights_hand": ("5", "7")}  # noqa: RUF012

    def seats(self, rules):
        return range(2, 6)

    def _deal(self, setup, rules):
        random, luck = Luck(setup.seed).roll()
        top, *stock = random.sample(DECK, len(DECK))
        size = int(rules["eights_hand"])
        hands = tuple(tuple(stock.pop() for _ in range(size)) for _ in range(setup.players))
        dealer = random.randrange(setup.players) if setup.dealer is None else setup.dealer
        return State(luck, hands, tuple(stock), (top,), top[1], (dealer + 1) % setup.players), ()

    def waiting_on(self, state):
        return () if self.outcome(state) else (state.active,)

    def legal_moves(self, state, player):
        if player not in self.waiting_on(state):
            return []
        plays = [
            Move.of("play", card, suit)
            for card in state.hands[player]
            if card[0] in ("8", state.pile[-1][0]) or card[1] == state.suit
            for suit in (SUITS if card[0] == "8" else card[1])
        ]
        return plays or [DRAW if state.stock or state.pile[1:] else PASS]

    def default_move(self, state, player):
        return self.legal_moves(state, player)[0]

    def _make(self, state, player, move):
        hands = list(state.hands)
        if move == PASS:
            event = Passed(player)
        elif move == DRAW:
            if not state.stock:
                random, luck = state.luck.roll()
                stock = tuple(random.sample(state.pile[:-1], len(state.pile) - 1))
                state = state._replace(luck=luck, stock=stock, pile=state.pile[-1:])
            card = state.stock[-1]
            hands[player] += (card,)
            state = state._replace(stock=state.stock[:-1])
            event = Drew(player, secrets=(Secret((player,), OneCard(card)),))
        else:
            card, suit = move.args
            hands[player] = tuple(held for held in hands[player] if held != card)
            state = state._replace(pile=(*state.pile, card), suit=suit)
            event = Played(player, card, suit)
        active = (player + 1) % len(hands)
        return state._replace(hands=tuple(hands), active=active, turn=state.turn + 1), [event]

    def view(self, state, player):
        hand = () if player is None else state.hands[player]
        return View(hand, tuple(map(len, state.hands)), state.pile[-1], state.suit)

    def outcome(self, state):
        out = tuple(player for player, hand in enumerate(state.hands) if not hand)
        return Outcome(out, "out") if out else None

    def turn(self, state):
        return Turn(state.turn, state.active)

    def question(self, state):
        return state.turn

    def dump(self, state):
        """Under a version, so that a later release can tell the formats apart."""
        return _SAVED.dump_json({"1": state}).decode()

    def load(self, saved):
        if not (state := _SAVED.validate_json(saved).get("1")):
            raise ValueError("an unknown version")
        return state
