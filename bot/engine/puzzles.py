"""What a game provides so that puzzles can be mined from it, stored and judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeAlias

from bot.engine.capabilities import forced_move
from bot.engine.events import Event
from bot.engine.game import Game, State
from bot.engine.moves import Move

# A puzzle has two players, and these are their numbers.
SOLVER, RIVAL = 0, 1


class Choice(NamedTuple, Generic[State]):
    """One player's whole turn or plan, and where it leads."""

    moves: tuple[Move, ...]
    state: State


class Puzzles(ABC, Generic[State]):
    game: Game[State, Any]
    # The house rules of the games that are searched for puzzles.
    mined_under: Mapping[str, str] = MappingProxyType({})

    @abstractmethod
    def read(self, text: str) -> State:
        """A puzzle's position, from its line in the data."""

    @abstractmethod
    def candidate(self, state: State, at_best: Callable[[State], int]) -> str | None:
        """This moment of a real game as a line, if it can be won by force and without luck.

        `at_best` searches a position for its shortfall when both sides play their best.
        """

    @abstractmethod
    def choices(self, state: State) -> Iterator[Choice[State]]:
        """Every way for the player who is asked to finish deciding, the likeliest first."""

    @abstractmethod
    def between_choices(self, before: State, after: State) -> bool:
        """Whether the move from one state to the other finished a choice."""

    @abstractmethod
    def shortfall(self, state: State) -> int | None:
        """None while the puzzle goes on, 0 once it is solved, or else how much was lacking."""

    @abstractmethod
    def goal(self, state: State) -> str:
        """What the solver has yet to do, as a heading."""

    @abstractmethod
    def open_cards(self, state: State, rival: str) -> str:
        """All that matters and that the solver's hand does not show. `rival` is a name."""

    @abstractmethod
    def lacking(self, state: State, rival: str) -> str:
        """How a line that has ended fell short."""

    def worth_telling(self, events: Sequence[Event]) -> Sequence[Event]:
        """Those of a line's events that explain how it ends."""
        return events

    def formality(self, state: State) -> Move | None:
        """A move that is made for the solver, since there is nothing in it to find."""
        return forced_move(self.game, state, SOLVER)

    def gist(self, state: State, moves: Sequence[Move]) -> Hashable:
        """Equal for choices that a player would call the same."""
        return tuple(moves)

    def finds(self, state: State, tried: Sequence[Move], solution: Sequence[Move]) -> bool:
        """Whether someone who tried this was on to the solution."""
        return self.gist(state, tried) == self.gist(state, solution)


AnyPuzzles: TypeAlias = Puzzles[Any]
