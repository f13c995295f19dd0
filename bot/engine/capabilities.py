"""What only some games have. A game takes one by inheriting from it beside `Game`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal

from bot.engine.events import Event
from bot.engine.game import AnyGame, State, Step
from bot.engine.moves import Move

SlapStyle = Literal["reaction", "button", "luck"]


class Racing(ABC, Generic[State]):
    """Some moves start a race to slap."""

    @abstractmethod
    def racers(self, state: State) -> tuple[int, ...]:
        """Who is in the race, if one is on."""

    @abstractmethod
    def finish_race(self, state: State, order: Sequence[int]) -> Step[State]:
        """End the race, given those who slapped, fastest first."""

    @abstractmethod
    def false_slap(self, state: State, player: int) -> Step[State] | None:
        """Penalise a slap outside a race. None if it is ignored."""

    @abstractmethod
    def slap_style(self, rules: Mapping[str, str]) -> SlapStyle: ...

    @abstractmethod
    def evens_out(self, rules: Mapping[str, str]) -> bool:
        """Whether those who have been slow get a head start."""

    @abstractmethod
    def punishes_false_slaps(self, rules: Mapping[str, str]) -> bool: ...


class Answering(ABC, Generic[State]):
    """Players may be asked for a quick answer out of turn. Who is asked is a secret."""

    @abstractmethod
    def time_limit(self, state: State) -> float | None:
        """The least seconds for the answer. None while nobody is asked for one."""

    @abstractmethod
    def aimed_at(self, state: State) -> tuple[int, ...]:
        """Whom everyone can see that the answer concerns, whether or not they are asked."""

    @abstractmethod
    def may_skip(self, state: State, player: int) -> Move | None:
        """The pass to make for a player who asked to be left alone unless it matters."""


class ForcedMoves(ABC, Generic[State]):
    @abstractmethod
    def forced_move(self, state: State, player: int) -> Move | None:
        """A move that is no decision, and so takes no tap."""


class Comebacks(ABC):
    @abstractmethod
    def comeback(self, events: Sequence[Event], winner: int, players: int) -> int:
        """The most cards by which the winner of this whole game was ever behind."""


class DeckBuilding(ABC):
    """Players bring their own decks."""

    @abstractmethod
    def starter(self, name: str) -> Mapping[str, int] | None:
        """The cards of a ready-made deck."""

    def deck_title(self, name: str) -> str:
        """A deck's stored name, translated if it is a ready-made one's."""
        return name

    @abstractmethod
    def allows(self, cards: Mapping[str, int]) -> bool: ...


class Leading(ABC, Generic[State]):
    """An unfinished game can be decided as it stands."""

    @abstractmethod
    def leads(self, state: State) -> Sequence[int]:
        """By player, from what everyone can see. The highest is ahead."""


class Partnerships(ABC):
    @abstractmethod
    def in_pairs(self, rules: Mapping[str, str]) -> bool:
        """Whether those who sit opposite each other are partners."""


class TableSizeRules(ABC):
    """Which house rules make sense depends on how many play."""

    @abstractmethod
    def suggestions(self, players: int) -> Mapping[str, str]:
        """House rules that make a better game for this many."""

    @abstractmethod
    def withheld(self, rules: Mapping[str, str], players: int) -> Sequence[str]:
        """House rules that are not offered here, and so keep their defaults."""


# These ask any game, whether or not it has the capability.


def racers(game: AnyGame, state: Any) -> tuple[int, ...]:
    return game.racers(state) if isinstance(game, Racing) else ()


def slap_style(game: AnyGame, rules: Mapping[str, str]) -> SlapStyle | None:
    return game.slap_style(rules) if isinstance(game, Racing) else None


def leads(game: AnyGame, state: Any) -> Sequence[int]:
    return game.leads(state) if isinstance(game, Leading) else ()


def time_limit(game: AnyGame, state: Any) -> float | None:
    return game.time_limit(state) if isinstance(game, Answering) else None


def openly_asked(game: AnyGame, state: Any) -> tuple[int, ...]:
    """Those whom a public message may call on without giving anything away."""
    if isinstance(game, Answering) and game.time_limit(state) is not None:
        return game.aimed_at(state)
    return tuple(game.waiting_on(state))


def forced_move(game: AnyGame, state: Any, player: int) -> Move | None:
    return game.forced_move(state, player) if isinstance(game, ForcedMoves) else None


def suggestions(game: AnyGame, players: int) -> Mapping[str, str]:
    return game.suggestions(players) if isinstance(game, TableSizeRules) else {}


def withheld(game: AnyGame, rules: Mapping[str, str], players: int) -> Sequence[str]:
    return game.withheld(rules, players) if isinstance(game, TableSizeRules) else ()
