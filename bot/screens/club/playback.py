"""A stored game, step by step. It reads the stored states and never runs the rules again."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bot.engine import AnyGame, Event, seen_by
from bot.engine.computers import Computers
from bot.games.registry import GAMES
from bot.panels.game_screens import GameScreens, Names
from bot.panels.names import names_of
from bot.screens.story import advice_text, tell
from bot.screens.table.parts import winners_line
from bot.screens.table.rules import changed_rules
from bot.storage.replays import Replay
from bot.tables.ports import Thinker
from bot.tables.records import Frame, GameResult
from bot.tables.snapshot import load_events
from bot.tables.turns import sight
from bot.wording import listed, say

# A plan of several moves is advised one move at a time, and each is a search.
_PLAN_LENGTH = 4
_MARKDOWN = re.compile(r"\\(.)|<:\w+:\d+> ?|\*+|`|\u200b|^(?:-#|#+|>) ", re.MULTILINE)


def seat_names(result: GameResult) -> Names:
    return names_of((seat.name, seat.level is not None) for seat in result.seats)


def finish_time(result: GameResult) -> datetime:
    return datetime.fromtimestamp(result.finished_at, UTC)


class Steps(NamedTuple):
    """The costly part of a playback. It names nobody, so it can be kept from tap to tap."""

    frames: Sequence[Frame]
    events: Sequence[Sequence[Event]]
    # The frame that each step shows. One with nothing to tell, such as planning, is no step.
    shown: Sequence[int]

    @property
    def size(self) -> int:
        return sum(len(frame.state) + len(frame.events) for frame in self.frames)


def find_steps(replay: Replay, screens: GameScreens[Any]) -> Steps:
    game, names = GAMES[replay.result.game].game, seat_names(replay.result)
    events = [load_events(frame.events, game, len(names)) for frame in replay.frames]
    ends = (0, len(events) - 1)
    shown = [
        n
        for n, new in enumerate(events)
        if tell(screens, seen_by(new, None), names, None) or n in ends
    ]
    return Steps(replay.frames, events, shown)


class Playback:
    """Steps count from 0, the deal."""

    def __init__(
        self,
        replay: Replay,
        game: AnyGame,
        computers: Computers,
        screens: GameScreens[Any],
        steps: Steps | None = None,
    ) -> None:
        self.game, self.screens, self._computers = game, screens, computers
        self.result = replay.result
        self.names = seat_names(replay.result)
        self._frames, self._events, self._shown = steps or find_steps(replay, screens)
        self.last = len(self._shown) - 1

    def nearest(self, step: int) -> int:
        return max(0, min(step, self.last))

    def step_at(self, frame: int) -> int:
        """The step that shows the game as it stood at this frame."""
        return self.nearest(bisect_right(self._shown, frame) - 1)

    def state(self, step: int) -> Any:
        return self.game.load(self._frames[self._shown[step]].state)

    def story(self, step: int) -> list[str]:
        return tell(self.screens, seen_by(self._events[self._shown[step]], None), self.names, None)

    def hands(self, state: Any) -> str:
        views = [self.game.view(state, player) for player in range(len(self.names))]
        return self.screens.open_hands(views, self.names)

    def verdict(self) -> str:
        outcome = self.game.outcome(self.state(self.last))
        # A winner with no win to their name had a computer finish for them.
        names = names_of((s.name, bool(s.level) or s.finish == "lost") for s in self.result.seats)
        return winners_line([names[player].text for player in outcome.winners]) if outcome else ""

    def decider(self, step: int, state: Any) -> int | None:
        """Who has a decision to make after this step: of several, the one who answered first."""
        waiting = self.game.waiting_on(state)
        moved = self._frames[self._shown[step] + 1].player if step < self.last else None
        return moved if moved in waiting else next(iter(waiting), None)

    async def hint(self, step: int, thinker: Thinker) -> str:
        """What a hard computer would do next, knowing only what that player had seen."""
        state = self.state(step)
        player = self.decider(step, state)
        if player is None:
            return say("replay.no_decision")
        history = [event for events in self._events[: self._shown[step] + 1] for event in events]
        told = [say("replay.hint_for", name=self.names[player].text)]
        for _ in range(_PLAN_LENGTH):
            seen = sight(self.game, state, history, player)
            seed = f"{self.result.table_id}/{step}"
            advice = await thinker.advise(self._computers, "hard", seen, seed)
            told.append(advice_text(self.screens, advice, seen.view, self.names))
            state, shown = self.game.apply(state, player, advice.move)
            if shown or player not in self.game.waiting_on(state):
                break
        return "\n".join(told)

    def transcript(self) -> str:
        """The whole game as plain text, with each hand whenever it changes."""
        return _MARKDOWN.sub(r"\1", "\n".join(self._transcript())) + "\n"

    def _transcript(self) -> Iterator[str]:
        yield say("replay.file.title", game=self.game.title, when=finish_time(self.result))
        yield say("replay.file.players", names=listed(name.text for name in self.names))
        if rules := changed_rules(
            self.game, self.game.full_rules(self.game.known_rules(self.result.rules))
        ):
            yield say("replay.file.rules", rules=listed(rules))
        held: list[str] = []
        for step in range(self.last + 1):
            yield ""
            yield say("replay.file.step", step=step + 1)
            yield from self.story(step)
            before, held = held, self.hands(self.state(step)).splitlines()
            yield from (f"    {hand}" for hand in held if hand not in before)
        yield ""
        yield self.verdict()
