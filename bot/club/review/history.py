"""A stored game from one seat: where each turn began, and what its player chose."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.engine import UNDO, AnyGame, Event, Move, seen_by
from bot.engine.computers import Sight
from bot.engine.review import Plan
from bot.tables.events import Back, Joined, Left, Removed, TimedOut
from bot.tables.records import Frame
from bot.tables.snapshot import load_events


class Step(NamedTuple):
    """A frame, read."""

    player: int | None
    move: Move
    events: Sequence[Event]
    state: Any


class Decision(NamedTuple):
    # The frame at which the player was asked.
    frame: int
    plan: Plan


def read(game: AnyGame, frames: Sequence[Frame], players: int) -> list[Step]:
    """Raises ValueError."""
    return [
        Step(f.player, Move.parse(f.move), load_events(f.events, game, players), game.load(f.state))
        for f in frames
    ]


class History:
    def __init__(self, game: AnyGame, steps: Sequence[Step], player: int) -> None:
        self.game, self.steps, self.player = game, steps, player
        self._seen: list[Event] = []
        self._seen_by_frame: list[int] = []
        for step in steps:
            self._seen += seen_by(step.events, player)
            self._seen_by_frame.append(len(self._seen))

    def sight(self, frame: int) -> Sight[Any]:
        game, state = self.game, self.steps[frame].state
        seen = self._seen[: self._seen_by_frame[frame]]
        return Sight(game.view(state, self.player), game.legal_moves(state, self.player), seen)

    def seen_between(self, first: int, last: int) -> Sequence[Event]:
        return self._seen[self._seen_by_frame[first] : self._seen_by_frame[last]]

    def all_own_doing(self, first: int, last: int) -> bool:
        """Between these frames nobody else moved, and the player was shown no new card."""
        alone = all(step.player == self.player for step in self.steps[first + 1 : last + 1])
        return alone and not self.shown_a_card(first, last)

    def shown_a_card(self, first: int, last: int) -> bool:
        events = (event for step in self.steps[first + 1 : last + 1] for event in step.events)
        return any(self.player in secret.players for event in events for secret in event.secrets)

    def turn(self, frame: int) -> int:
        return self.game.turn(self.steps[frame].state).number

    def turn_starts(self) -> list[int]:
        return [
            frame
            for frame, step in enumerate(self.steps)
            if self.turn(frame) > (self.turn(frame - 1) if frame else 0)
            and not self.game.outcome(step.state)
        ]

    def decisions(self) -> list[Decision]:
        """Those that offered a choice, and that the player made rather than a computer for them."""
        game, player, own = self.game, self.player, list(self._own_frames())
        found: list[Decision] = []
        asked: int | None = None
        plan: list[Move] = []
        for frame, step in enumerate(self.steps[1:], 1):
            legal = game.legal_moves(self.steps[frame - 1].state, player)
            if step.player != player or step.move not in legal:
                continue
            asked = frame - 1 if asked is None else asked
            plan = plan[:-1] if step.move == UNDO else [*plan, step.move]
            shown = any(type(event) in game.events for event in step.events)
            if shown or player not in game.waiting_on(step.state):
                choices = set(game.legal_moves(self.steps[asked].state, player))
                if own[frame] and (len(choices) > 1 or len(plan) > 1):
                    found.append(Decision(asked, tuple(plan)))
                asked, plan = None, []
        return found

    def _own_frames(self) -> Iterator[bool]:
        """For each frame, whether the player had the seat as its move was made."""
        mine = [[e for e in step.events if e.player == self.player] for step in self.steps]
        joins = [at for at, events in enumerate(mine) if any(type(e) is Joined for e in events)]
        here, timed_out = True, None
        for frame, events in enumerate(mine):
            turn = self.turn(max(0, frame - 1))
            for event in events:
                if isinstance(event, TimedOut):
                    here, timed_out = not event.away, turn
                elif isinstance(event, Back | Joined | Left | Removed):
                    here = isinstance(event, Back | Joined)
            yield here and turn != timed_out and frame >= max(joins, default=0)
