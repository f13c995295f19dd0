"""Who may do what, and when, in a shedding game."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from pydantic import TypeAdapter
from pydantic_core import to_json

from bot.engine import UNDO, Event, Game, Luck, Move, Outcome, Setup, Step, Turn
from bot.engine.capabilities import Comebacks, ForcedMoves, Leading
from bot.games.shedding.rules.comeback import furthest_behind
from bot.games.shedding.rules.deck import Deck, Kind, load_deck
from bot.games.shedding.rules.events import (
    EVENTS,
    Dealt,
)
from bot.games.shedding.rules.play import Play
from bot.games.shedding.rules.state import Rules, State, View, left_of
from bot.wording import Refusal, say

DRAW = Move("draw")
KEEP = Move("keep")
_DIRECTIONS = (Move.of("direction", "left"), Move.of("direction", "right"))
_PRIVATE_PHASES = ("keep", "target", "direction", "change")
_STATE = TypeAdapter(State)
_RULES = TypeAdapter(Rules)


class SheddingGame(Game[State, View], ForcedMoves[State], Leading[State], Comebacks):
    """Moves: `play KIND`, `draw`, `keep`, `target PLAYER`, `direction WAY`, `color NAME`, undo."""

    events = EVENTS
    may_keep_drawn_card: bool

    @cached_property
    def deck(self) -> Deck:
        return load_deck(self.key)

    def comeback(self, events: Sequence[Event], winner: int, players: int) -> int:
        return furthest_behind(events, winner, players)

    @staticmethod
    def playable(kind: Kind, color: str | None, rules: Rules) -> bool:
        return kind.color in (None, color) or (rules.wild_switch and kind.effect == "change")

    @cached_property
    def _plays(self) -> dict[bool, dict[str | None, dict[str, Move]]]:
        """With and without wild_switch, for each colour in force, each playable card's move."""

        def plays(color: str, rules: Rules) -> dict[str, Move]:
            return {
                card: self.deck.move_of[card]
                for card, kind in self.deck.kind_of.items()
                if self.playable(kind, color, rules)
            }

        return {
            wild: {color: plays(color, Rules(wild_switch=wild)) for color in self.deck.colors}
            for wild in (False, True)
        }

    @cached_property
    def _colors(self) -> tuple[Move, ...]:
        return tuple(Move.of("color", color) for color in self.deck.colors)

    def _deal(self, setup: Setup, rules: Mapping[str, str]) -> Step[State]:
        random, luck = Luck(setup.seed).roll()
        cards = list(self.deck.cards)
        random.shuffle(cards)
        size, players = int(rules["hand_size"]), tuple(range(setup.players))
        hands = tuple(tuple(sorted(cards[at * size : (at + 1) * size])) for at in players)
        *pile, top = cards[setup.players * size :]
        dealer = random.choice(players) if setup.dealer is None else setup.dealer
        color = self.deck.kind_of[top].color
        state = State(
            rules=_RULES.validate_python({k: v for k, v in rules.items() if k in Rules._fields}),
            luck=luck,
            hands=hands,
            draw=tuple(pile),
            discard=(top,),
            color=color,
            seating=players,
            active=left_of(players, dealer) if color else dealer,
            phase="play" if color else "color",
            turn=1 if color else 0,
        )
        dealt = Play(self.deck, state).own_hands(players)
        return state, [Dealt(dealer, top, size, secrets=dealt)]

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return () if state.phase in ("race", "over") else (state.active,)

    def legal_moves(self, state: State, player: int) -> Sequence[Move]:
        if player != state.active:
            return ()
        phase = state.phase
        if phase == "play":
            plays = self._plays[state.rules.wild_switch][state.color]
            held = {plays[card]: None for card in state.hands[player] if card in plays}
            return tuple(held) or (DRAW,)
        if phase == "color":
            return self._colors
        if phase == "keep":
            assert state.drawn is not None
            return self.deck.move_of[state.drawn], KEEP
        if phase == "target":
            moves = [Move("target", (str(other),)) for other in state.seating if other != player]
        elif phase == "direction":
            moves = list(_DIRECTIONS)
        elif phase == "change":
            moves = [move for move in self._colors if move.args[0] != state.color]
        else:
            return ()
        must_play = state.drawn and not self.may_keep_drawn_card
        return moves if must_play else [*moves, UNDO]

    def default_move(self, state: State, player: int) -> Move:
        return self.legal_moves(state, player)[0]

    def forced_move(self, state: State, player: int) -> Move | None:
        if state.phase != "play" or player != state.active:
            return None
        plays = self._plays[state.rules.wild_switch][state.color]
        return DRAW if plays.keys().isdisjoint(state.hands[player]) else None

    def _make(self, state: State, player: int, move: Move) -> Step[State]:
        play, verb = Play(self.deck, state), move.verb
        if verb == "play":
            return play.pick(state.drawn or play.held(move.args[0]), state.drawn)
        if verb == "draw":
            drawn = play.draw(player, "turn")
            if drawn is None or drawn not in self._plays[state.rules.wild_switch][state.color]:
                return play.pass_turn(drew=drawn is not None)
            if self.may_keep_drawn_card:
                return play.ask("keep", drawn=drawn)
            return play.pick(drawn, drawn)
        if verb == "keep":
            return play.pass_turn(drew=True)
        if verb == "undo":
            return play.ask("keep" if state.drawn else "play", drawn=state.drawn)
        if state.picked:
            return play.play(state.picked, move.args[0])
        return play.name_color(move.args[0])

    def _why_not(self, state: State, player: int, move: Move) -> Refusal:
        if state.phase != "play":
            return Refusal(f"shedding.owed.{state.phase}")
        if move == DRAW:
            return Refusal("shedding.must_play")
        if move.verb != "play":
            return super()._why_not(state, player, move)
        if all((self.deck.kind_of[card].name,) != move.args for card in state.hands[player]):
            return Refusal("shedding.not_held")
        return Refusal("shedding.wrong_color", color=say(f"shedding.color.{state.color}"))

    def view(self, state: State, player: int | None) -> View:
        mine = player == state.active
        return View(
            self.key,
            state.rules,
            player,
            () if player is None else state.hands[player],
            tuple(map(len, state.hands)),
            len(state.draw),
            state.discard,
            state.color,
            state.seating,
            state.active,
            state.phase if mine or state.phase not in _PRIVATE_PHASES else "play",
            state.turn,
            state.drawn if mine else None,
            state.picked if mine else None,
            state.traded_with,
            state.owing,
            state.pot,
        )

    def leads(self, state: State) -> Sequence[int]:
        return [-len(hand) for hand in state.hands]

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((state.active,), "empty_hand") if state.phase == "over" else None

    def turn(self, state: State) -> Turn:
        return Turn(state.turn, state.active)

    def question(self, state: State) -> int:
        return state.question

    def dump(self, state: State) -> str:
        return to_json(state._asdict()).decode()

    def load(self, saved: str) -> State:
        state = _STATE.validate_json(saved)
        cards = [card for pile in (*state.hands, state.draw, state.discard) for card in pile]
        if not self.deck.kind_of.keys() >= set(cards):
            raise ValueError("the saved game holds a card that is not in the deck")
        if sorted(state.seating) != list(range(len(state.hands))):
            raise ValueError("the saved game's seats do not match its hands")
        if state.active not in state.seating or state.color not in (None, *self.deck.colors):
            raise ValueError("the saved game's turn or colour is not one of its own")
        return state
