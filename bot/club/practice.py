"""A private practice game: the real rules, from a prepared position, with no table and no clock.

Nothing is stored. A practice game is its first position and a `path`, a letter or so for each
move made since, and every button carries that path. So it survives a restart, and a double tap
gives the same answer twice. `bot.screens.club.practice` draws it, and shows a whole client.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, permutations
from string import ascii_letters
from typing import Any

from bot.engine import UNDO, AnyGame, Event, Move
from bot.engine.capabilities import Racing, forced_move, racers
from bot.wording import OutOfDate

# A move's place among those on offer: a letter, after a count of whole alphabets if it is needed.
_PLACE = re.compile(r"([0-9]{0,2})([a-zA-Z])")
_PATH = re.compile(f"(?:{_PLACE.pattern})*")
# Enough for every order of up to six racers.
_MOST_ORDERS = 720


@dataclass(frozen=True)
class Practice:
    """Begin with `Practice(game, state)`. Each method gives a new one, or raises a Refusal."""

    game: AnyGame
    state: Any = field(repr=False)
    # The person's seat.
    player: int = 0
    path: str = ""
    # What happened from the person's last public decision on, with its secrets still in it.
    news: tuple[Event, ...] = field(default=(), repr=False)
    # What `undo` goes back to, so that planning and undoing never lengthen the path.
    _before_plan: "Practice | None" = field(default=None, repr=False, compare=False)

    @property
    def moves(self) -> Sequence[Move]:
        """What the person may do."""
        return self.game.legal_moves(self.state, self.player)

    @property
    def view(self) -> Any:
        return self.game.view(self.state, self.player)

    @property
    def won(self) -> bool:
        outcome = self.game.outcome(self.state)
        return outcome is not None and self.player in outcome.winners

    def after(self, path: str) -> "Practice":
        """Where a button's path leads from this first position."""
        if not _PATH.fullmatch(path):
            raise OutOfDate("refusal.unknown")
        now = self
        for alphabets, letter in _PLACE.findall(path):
            place = int(alphabets or 0) * len(ascii_letters) + ascii_letters.index(letter)
            if place >= len(offered := now._offered()):
                raise OutOfDate("refusal.unknown")
            mover, move = offered[place]
            now = now.race(*map(int, move.args)) if mover is None else now.make(mover, move)
        return now

    def play(self, *moves: Move) -> "Practice":
        """The person's moves."""
        now = self
        for move in moves:
            now = now.make(self.player, move)
        return now

    def make(self, mover: int, move: Move) -> "Practice":
        """Anyone's move."""
        state, events = self.game.apply(self.state, mover, move)
        own = mover == self.player
        if own and move == UNDO and self._before_plan:
            return self._before_plan
        chosen = own and forced_move(self.game, self.state, mover) is None
        return replace(
            self,
            state=state,
            path=self._path_to(mover, move),
            news=tuple(events) if chosen and events else (*self.news, *events),
            _before_plan=self if own and not events else None,
        )

    def race(self, *order: int) -> "Practice":
        """End a race, given all who were in it, fastest first."""
        assert isinstance(self.game, Racing)
        state, events = self.game.finish_race(self.state, order)
        path = self._path_to(None, Move.of("race", *order))
        return replace(self, state=state, path=path, news=(*self.news, *events), _before_plan=None)

    def answered(self, choose: Callable[["Practice", int], Move]) -> "Practice":
        """On to the person's next decision, a race or the end. `choose` moves for an opponent.

        As at a table, a forced move takes no tap, whoever's it is.
        """
        now = self
        while waiting := now.game.waiting_on(now.state):
            mover = now.player if now.player in waiting else waiting[0]
            move = forced_move(now.game, now.state, mover)
            if move is None and mover == now.player:
                break
            now = now.make(mover, move or choose(now, mover))
        return now

    def _offered(self) -> list[tuple[int | None, Move]]:
        game, state = self.game, self.state
        if racing := racers(game, state):
            orders = islice(permutations(racing), _MOST_ORDERS)
            return [(None, Move.of("race", *order)) for order in orders]
        return [(p, move) for p in game.waiting_on(state) for move in game.legal_moves(state, p)]

    def _path_to(self, mover: int | None, move: Move) -> str:
        alphabets, letter = divmod(self._offered().index((mover, move)), len(ascii_letters))
        return f"{self.path}{alphabets or ''}{ascii_letters[letter]}"
