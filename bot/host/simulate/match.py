"""One simulated game, decided wholly by its match and its number."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, overload

from bot.engine import Event, Move, Outcome, Setup
from bot.engine.capabilities import Racing, forced_move
from bot.engine.computers import Level, Sight
from bot.games.registry import GAMES, PACKAGES
from bot.host.simulate.transcript import Transcript


@dataclass(frozen=True)
class Match:
    game: str
    levels: tuple[Level, ...]
    seed: str
    rules: Mapping[str, str] = field(default_factory=dict)
    decks: Sequence[Sequence[str]] = ()
    transcribe: bool = False


class Result(NamedTuple):
    outcome: Outcome
    turns: int
    decisions: int
    figures: Mapping[str, int]
    transcript: str | None


class Seen(Sequence[Event]):
    """A growing list of events as one player sees it, filtered only if they look."""

    def __init__(self, events: list[Event], player: int) -> None:
        self._events = events
        self._player = player
        self._seen: list[Event] = []

    def _caught_up(self) -> list[Event]:
        self._seen += [event.seen_by(self._player) for event in self._events[len(self._seen) :]]
        return self._seen

    def __len__(self) -> int:
        return len(self._events)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._caught_up())

    @overload
    def __getitem__(self, at: int) -> Event: ...

    @overload
    def __getitem__(self, at: slice) -> Sequence[Event]: ...

    def __getitem__(self, at: int | slice) -> Event | Sequence[Event]:
        return self._caught_up()[at]


def play(match: Match, number: int, watch: Callable[[Any], None] | None = None) -> Result:
    """`watch` is shown every state in which somebody must move."""
    entry = GAMES[match.game]
    game, players = entry.game, len(match.levels)
    seed, dealer = f"{match.seed}/{number}", number % players
    state, dealt = game.start(Setup(players, seed, match.rules, dealer, match.decks))
    events = list(dealt)
    seats = [
        (entry.computers[level], Seen(events, player), Random(f"{seed}/player {player}"))
        for player, level in enumerate(match.levels)
    ]
    transcript = Transcript(game, dealer, state) if match.transcribe else None
    decisions = 0
    while True:
        if waiting := game.waiting_on(state):
            if watch:
                watch(state)
            player = waiting[0]
            # As at a table, nobody is asked about a forced move.
            if move := forced_move(game, state, player):
                legal: Sequence[Move] = (move,)
            else:
                computer, seen, random = seats[player]
                legal = game.legal_moves(state, player)
                move = computer(Sight(game.view(state, player), legal, seen), random).move
            state, happened = game.apply(state, player, move, legal)
            decisions += 1
            if transcript:
                transcript.note(state, (player, move))
        elif outcome := game.outcome(state):
            break
        else:
            # When nobody slaps, luck picks the loser.
            assert isinstance(game, Racing)
            state, happened = game.finish_race(state, ())
            if transcript:
                transcript.note(state)
        events += happened
    count = PACKAGES[match.game].figures
    figures = count(outcome, events) if count else {}
    line = transcript.line(outcome) if transcript else None
    return Result(outcome, game.turn(state).number, decisions, figures, line)
