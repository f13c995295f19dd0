"""What a rules module provides. Players are numbered from 0 and keep their number all game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from bot.engine.events import Event
from bot.engine.moves import Move
from bot.wording import Refusal, listed, say

State = TypeVar("State")
View = TypeVar("View")

Step: TypeAlias = tuple[State, Sequence[Event]]


@dataclass(frozen=True)
class Setup:
    players: int
    seed: str = field(repr=False)
    rules: Mapping[str, str] = field(default_factory=dict)
    # None lets luck choose. Games that choose their own first player ignore it.
    dealer: int | None = None
    # Where players bring decks: each one's card ids, a copy to an entry. Empty for a starter.
    decks: Sequence[Sequence[str]] = ()


class Turn(NamedTuple):
    """Whose turn it is. Turns count from 1; set-up choices are made in turn 0."""

    number: int
    player: int


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    reason: str
    # Partners, when the game was played in teams.
    teams: tuple[tuple[int, ...], ...] = ()


class Game(ABC, Generic[State, View]):
    """Rules as pure functions of an immutable state.

    A state is always in exactly one of three conditions: `waiting_on` someone, racing
    (`racers`), or over (`outcome`). A move that gives no events is private planning, and
    changes no other player's view.
    """

    key: str
    # Every kind of event that it gives. Stored events are read as these.
    events: Sequence[type[Event]]
    # Each rule's values, the default first.
    house_rules: Mapping[str, tuple[str, ...]]
    # Rules that pick the kind of match, or how a race is run, rather than bend the game.
    neutral_rules: frozenset[str] = frozenset()
    # The one among them that is shown as the kind of match, not as a house rule.
    mode_rule: str | None = None
    adults_only: bool = False

    @property
    def title(self) -> str:
        return say(f"common.game.{self.key}")

    def full_rules(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """Every house rule's value, after checking the chosen ones."""
        for rule, value in chosen.items():
            if rule not in self.house_rules:
                raise Refusal("engine.unknown_rule", rule=rule, known=listed(self.house_rules))
            if value not in self.house_rules[rule]:
                known = listed(self.house_rules[rule], "common.or")
                raise Refusal("engine.unknown_value", rule=rule, value=value, known=known)
        return {rule: chosen.get(rule, values[0]) for rule, values in self.house_rules.items()}

    def known_rules(self, stored: Mapping[str, str]) -> dict[str, str]:
        """Stored house rules, without any rule or value that no longer exists."""
        return {r: value for r, value in stored.items() if value in self.house_rules.get(r, ())}

    def start(self, setup: Setup) -> Step[State]:
        rules = self.full_rules(setup.rules)
        self.check(rules, setup.players)
        return self._deal(setup, rules)

    def check(self, rules: Mapping[str, str], players: int) -> None:
        """Refuse a game that cannot be played by this many with these rules."""
        seats = self.seats(rules)
        if players not in seats:
            reason = "engine.players_exact" if len(seats) == 1 else "engine.players_range"
            raise Refusal(reason, game=self.title, least=seats[0], most=seats[-1], count=players)

    def apply(
        self, state: State, player: int, move: Move, legal: Sequence[Move] | None = None
    ) -> Step[State]:
        """Make a listed move, or raise a Refusal that tells the player why not.

        A caller that already holds this player's `legal_moves` can pass them as `legal`.
        """
        if move in (self.legal_moves(state, player) if legal is None else legal):
            return self._make(state, player, move)
        if self.outcome(state):
            raise Refusal("engine.over")
        if player not in self.waiting_on(state):
            raise Refusal("engine.not_your_turn")
        raise self._why_not(state, player, move)

    @abstractmethod
    def seats(self, rules: Mapping[str, str]) -> range:
        """How many may play."""

    @abstractmethod
    def waiting_on(self, state: State) -> tuple[int, ...]:
        """Who owes a decision. May be a secret: show `turn` instead."""

    @abstractmethod
    def legal_moves(self, state: State, player: int) -> Sequence[Move]: ...

    @abstractmethod
    def default_move(self, state: State, player: int) -> Move:
        """A legal move that makes progress, for when no computer can be asked."""

    @abstractmethod
    def view(self, state: State, player: int | None) -> View:
        """All that one player, or a spectator, may see."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def turn(self, state: State) -> Turn: ...

    @abstractmethod
    def question(self, state: State) -> int:
        """Changes whenever someone is asked something new, and so restarts the timer.

        Planning and undoing leave it alone, as does one of several simultaneous answers.
        """

    @abstractmethod
    def dump(self, state: State) -> str:
        """The state as JSON. Every later release must `load` it."""

    @abstractmethod
    def load(self, saved: str) -> State:
        """Validate what `dump` wrote. Raises ValueError."""

    @abstractmethod
    def _deal(self, setup: Setup, rules: Mapping[str, str]) -> Step[State]: ...

    @abstractmethod
    def _make(self, state: State, player: int, move: Move) -> Step[State]:
        """Make a move that is known to be legal."""

    def _why_not(self, state: State, player: int, move: Move) -> Refusal:
        return Refusal("engine.illegal")


AnyGame: TypeAlias = Game[Any, Any]
