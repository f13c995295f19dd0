"""SWING! on the engine's contract: who may do what, and who sees it."""

from collections.abc import Mapping, Sequence
from typing import get_args

from pydantic import TypeAdapter
from pydantic_core import to_json

from bot.engine import UNDO, Game, Move, Outcome, Setup, Step, Turn
from bot.engine.capabilities import Answering, DeckBuilding, Leading, Partnerships
from bot.games.swing.rules.cards import catalogue, pool
from bot.games.swing.rules.decks import check_deck, deck_title, starters
from bot.games.swing.rules.events import (
    EVENTS,
)
from bot.games.swing.rules.meters import after_gifts, given
from bot.games.swing.rules.moves import DONE, FROM_HAND, REDRAW
from bot.games.swing.rules.opening import deal
from bot.games.swing.rules.planning import extend, extend_and_fire, in_season, options
from bot.games.swing.rules.play import Play
from bot.games.swing.rules.seduction import beyond_the_room, host_aimed_at, resolve
from bot.games.swing.rules.sets import card_sets, newest_set
from bot.games.swing.rules.state import Firing, Mode, Plan, Preview, Rules, Seat, State, View
from bot.games.swing.rules.triggers import triggered
from bot.wording import Refusal, listed

ANSWER_SECONDS = 20.0
# Among a `Setup`'s rules, this names a card set. It is no house rule: tables get the newest.
CARD_SET = "card_set"
_SEATS = {
    "monogamous": range(2, 3),
    "triad": range(3, 4),
    "couples": range(4, 5),
    "orgy": range(4, 7),
}
_STATE = TypeAdapter(State)
_RULES = TypeAdapter(Rules)


class Swing(Game[State, View], Answering[State], Leading[State], DeckBuilding, Partnerships):
    key = "swing"
    events = EVENTS
    house_rules: Mapping[str, tuple[str, ...]] = {
        "mode": get_args(Mode),
        "refill": ("false", "true"),
    }
    neutral_rules = frozenset({"mode"})
    mode_rule = "mode"
    adults_only = True

    def seats(self, rules: Mapping[str, str]) -> range:
        return _SEATS[self.full_rules(rules)["mode"]]

    def starter(self, name: str) -> Mapping[str, int] | None:
        return next((deck.cards for deck in starters().values() if deck.name == name), None)

    def deck_title(self, name: str) -> str:
        return deck_title(name)

    def allows(self, cards: Mapping[str, int]) -> bool:
        return not check_deck(cards)

    def leads(self, state: State) -> Sequence[int]:
        return given(state.seats)

    def in_pairs(self, rules: Mapping[str, str]) -> bool:
        return rules["mode"] == "couples"

    def full_rules(self, chosen: Mapping[str, str]) -> dict[str, str]:
        house = super().full_rules({rule: chosen[rule] for rule in chosen if rule != CARD_SET})
        if CARD_SET not in chosen:
            return house
        if chosen[CARD_SET] not in (known := [str(number) for number in card_sets()]):
            raise Refusal("swing.refused.set", known=listed(known, "common.or"))
        return house | {CARD_SET: chosen[CARD_SET]}

    def _deal(self, setup: Setup, rules: Mapping[str, str]) -> Step[State]:
        return deal(setup, _RULES.validate_python({CARD_SET: newest_set(), **rules}))

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def legal_moves(self, state: State, player: int) -> Sequence[Move]:
        if player not in state.waiting:
            return ()
        if state.phase == "redraw":
            return DONE, REDRAW
        plan = plan_of(state, player)
        moves = [
            *options(state.rules.mode, state.phase, state.top, state.seats, player, plan),
            DONE,
        ]
        return [*moves, UNDO] if plan.moves else moves

    def default_move(self, state: State, player: int) -> Move:
        return DONE

    def may_skip(self, state: State, player: int) -> Move | None:
        unstarted = player in state.waiting and not state.plans[player]
        return DONE if state.phase == "answer" and unstarted else None

    def aimed_at(self, state: State) -> tuple[int, ...]:
        room = state.seats[state.top].room if state.phase == "resist" else ()
        seduced = {host_aimed_at(piece) for piece in room if piece.tag == "seduce"}
        return tuple(sorted(host for host in seduced if host is not None))

    def time_limit(self, state: State) -> float | None:
        return ANSWER_SECONDS if state.phase in ("answer", "resist") else None

    def _make(self, state: State, player: int, move: Move) -> Step[State]:
        if state.phase == "redraw":
            return Play(state).choose_hand(player, move == REDRAW)
        if move == DONE:
            if waiting := tuple(other for other in state.waiting if other != player):
                # An early answer stays secret, so that nobody learns who was asked.
                return state._replace(waiting=waiting), ()
            return Play(state).finish_phase()
        plan = plan_of(state, player)
        if move == UNDO:
            kept, plan = plan.moves[:-1], Plan((), state.seats[player], state.hands[player])
            for earlier in kept:
                plan = extend(plan, player, earlier)
        else:
            plan = extend(plan, player, move)
        plans = (*state.plans[:player], plan if plan.moves else None, *state.plans[player + 1 :])
        return state._replace(plans=plans), ()

    def _why_not(self, state: State, player: int, move: Move) -> Refusal:
        if move.verb not in FROM_HAND or not move.args:
            return super()._why_not(state, player, move)
        _, seat, hand = plan_of(state, player)
        if move.args[0] not in hand:
            return Refusal("swing.refused.not_held")
        card = catalogue()[move.args[0]]
        if not in_season(card, state.phase):
            return Refusal(f"swing.refused.phase.{state.phase}", name=card.name)
        if card.type == "location" and seat.placed:
            return Refusal("swing.refused.one_location")
        if card.cost > seat.left:
            return Refusal("swing.refused.cost", name=card.name, cost=card.cost, left=seat.left)
        return super()._why_not(state, player, move)

    def view(self, state: State, player: int | None) -> View:
        seats, hands = list(state.seats), list(state.hands)
        moves: tuple[Move, ...] = ()
        if player is not None:
            moves, seats[player], hands[player] = plan_of(state, player)
        return View(
            state.rules,
            player,
            state.phase,
            state.turn,
            state.top,
            tuple(seats),
            tuple(map(len, hands)),
            tuple(map(len, state.libraries)),
            () if player is None else hands[player],
            () if player is None else tuple(sorted(state.libraries[player])),
            moves,
            player in state.waiting,
            _preview(state, seats, player, moves),
            state.outcome,
        )

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def turn(self, state: State) -> Turn:
        return Turn(state.turn, state.top)

    def question(self, state: State) -> int:
        return state.question

    def dump(self, state: State) -> str:
        return to_json(state._asdict()).decode()

    def load(self, saved: str) -> State:
        state = _STATE.validate_json(saved)
        players = len(state.seats)
        piles = (state.hands, state.libraries, state.plans)
        if players not in _SEATS[state.rules.mode] or any(len(pile) != players for pile in piles):
            raise ValueError("the saved game's seats do not match its mode or its hands")
        if not {state.top, *state.waiting} <= set(range(players)):
            raise ValueError("the saved game names a player who is not in it")
        if state.rules.card_set not in card_sets():
            raise ValueError("the saved game is of a card set that this version does not have")
        for player in range(players):
            if not pool(state.rules.card_set).keys() >= set(cards_of(state, player)):
                raise ValueError("the saved game holds a card that is not in its set")
        return state


def plan_of(state: State, player: int) -> Plan:
    return state.plans[player] or Plan((), state.seats[player], state.hands[player])


def shown_by(seat: Seat) -> list[str]:
    """Every card of this Host's that is in plain sight."""
    in_room = [card for piece in seat.room for card in (piece.card, *piece.equipped)]
    return [*seat.locations, *in_room, *seat.laundry]


def cards_of(state: State, player: int) -> list[str]:
    return [*state.libraries[player], *state.hands[player], *shown_by(state.seats[player])]


def _preview(
    state: State, seats: Sequence[Seat], player: int | None, moves: Sequence[Move]
) -> Preview | None:
    mode = state.rules.mode
    if state.phase in ("seduction", "resist"):
        _, clashes, gifts, departures, _, firings = resolve(
            mode, state.top, [s.room for s in seats]
        )
    elif player is None or not moves:
        return None
    else:
        clashes, departures, firings = [], [], _set_off(state, player, moves)
        gifts, _ = beyond_the_room(mode, len(seats), firings)
        if not (gifts or triggered(firings)):
            return None
    meters = [seat.meter for seat in after_gifts(seats, gifts, state.turn)]
    leaving = tuple(piece for piece, _ in departures)
    return Preview(tuple(meters), tuple(gifts), tuple(clashes), leaving, triggered(firings))


def _set_off(state: State, player: int, moves: Sequence[Move]) -> list[Firing]:
    plan, firings = Plan((), state.seats[player], state.hands[player]), list[Firing]()
    for move in moves:
        plan, fired = extend_and_fire(plan, player, move)
        firings += fired
    return firings


SWING = Swing()
