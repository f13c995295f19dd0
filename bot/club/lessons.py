"""The guided games in data/*/lessons: a prepared position, and the steps that lead to a win."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, PlainValidator

import data
from bot.club.practice import Practice
from bot.engine import UNDO, Move, Setup
from bot.games.registry import GAMES, PACKAGES
from bot.panels.game_screens import Moves
from bot.wording import OutOfDate


class Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # Its phrases are `lesson.GAME.NAME.text` and, if a tap can be wrong, `lesson.GAME.NAME.wrong`.
    name: str
    # What the learner must play, as `move;move`. All ways lead to the same position.
    # With none, they tap Next, or Slap in a race.
    ways: tuple[Annotated[Moves, PlainValidator(Moves.parse)], ...] = ()
    # The right button is pointed out only after a wrong one.
    quiz: bool = False
    # What follows by itself: `PLAYER MOVE`, or `race` and the racers, fastest first.
    then: tuple[str, ...] = ()


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    players: int
    seed: str
    rules: Mapping[str, str] = {}
    # These replace fields of the game's saved state, as dealt. The learner is player 0.
    position: Mapping[str, Any]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Lesson:
    players: int
    steps: Sequence[Step]
    # Where each step begins, and then the won game.
    starts: Sequence[Practice]

    def at(self, number: int, path: str = "") -> "Progress":
        """Paths count from the start of a step."""
        if 0 <= number < len(self.starts):
            for progress in self._within(number):
                if progress.now.path == path:
                    return progress
        raise OutOfDate("learn.changed")

    def _within(self, number: int) -> Iterator["Progress"]:
        start = Progress(self, number)
        yield start
        for way in start.step.ways if start.step else ():
            yield from (Progress(self, number, way[:made]) for made in range(1, len(way)))


@dataclass(frozen=True)
class Progress:
    """How far a learner has come."""

    lesson: Lesson
    number: int
    # Their moves so far in this step.
    made: tuple[Move, ...] = ()

    @property
    def step(self) -> Step | None:
        """None once they have won."""
        steps = self.lesson.steps
        return steps[self.number] if self.number < len(steps) else None

    @property
    def now(self) -> Practice:
        return self.lesson.starts[self.number].play(*self.made)

    @property
    def wanted(self) -> list[tuple[Move, ...]]:
        """What is left of each way that they may be on."""
        ways, count = self.step.ways if self.step else (), len(self.made)
        return [way[count:] for way in ways if way[:count] == self.made]

    def after(self, moves: Sequence[Move]) -> "Progress | None":
        """None if the lesson does not go that way."""
        progress: Progress | None = self
        for move in moves:
            progress = progress and progress._after(move)
        return progress

    def _after(self, move: Move) -> "Progress | None":
        if move == UNDO and move in self.now.moves:
            if self.made:
                return replace(self, made=self.made[:-1])
            earlier = Progress(self.lesson, self.number - 1)
            return replace(earlier, made=earlier.wanted[0][:-1])
        if (move,) in self.wanted:
            return Progress(self.lesson, self.number + 1)
        on_the_way = any(way[0] == move for way in self.wanted)
        return replace(self, made=(*self.made, move)) if on_the_way else None

    @property
    def distance(self) -> tuple[int, int]:
        """Greater for a learner who is further on."""
        return self.number, len(self.made)


def _path(game: str) -> Path:
    return data.ROOT / PACKAGES[game].folder / "lessons" / f"{game}.toml"


@cache
def has_lesson(game: str) -> bool:
    return _path(game).is_file()


@cache
def load_lesson(key: str) -> Lesson:
    game = GAMES[key].game
    file = _File.model_validate(tomllib.loads(_path(key).read_text(encoding="utf-8")))
    dealt, _ = game.start(Setup(file.players, file.seed, file.rules))
    position = json.loads(game.dump(dealt)) | dict(file.position)
    starts = [Practice(game, game.load(json.dumps(position)))]
    for step in file.steps:
        starts.append(played(starts[-1], step, step.ways[0] if step.ways else ()))
    return Lesson(file.players, file.steps, starts)


def played(start: Practice, step: Step, way: Sequence[Move]) -> Practice:
    """Where the next step begins. Its news is what happened in this one."""
    now = replace(start, news=()).play(*way)
    for line in step.then:
        who, _, what = line.partition(" ")
        if who == "race":
            now = now.race(*map(int, what.split()))
        else:
            now = now.make(int(who), Move.parse(what))
    return Practice(now.game, now.state, news=now.news)
