"""The daily puzzle: its hand, how a try ended, and the result that may be shared."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from bot.club.practice import Practice
from bot.club.puzzles.daily import ends_at, puzzles_of
from bot.club.puzzles.judging import Verdict
from bot.club.puzzles.record import Record
from bot.engine import seen_by
from bot.engine.puzzles import RIVAL, SOLVER
from bot.panels.controls import OfGame
from bot.panels.game_screens import GameScreens, Names
from bot.panels.panel import Button, Note, Panel, Style, panel, row
from bot.panels.text import lines, plain
from bot.screens.club.parts import ACCENT
from bot.screens.club.practice import PracticeTap, practice_panel
from bot.wording import say


class OpenPuzzle(OfGame, action="puzzle", resumes=True):
    """Today's, as this person left it."""


class PuzzleTap(PracticeTap, action="puzzle_tap"):
    """Its `name` is the puzzle's day."""


class OfPuzzle(OfGame):
    day: date


class ShowSolution(OfPuzzle, action="puzzle_solution"): ...


class SharePuzzle(OfPuzzle, action="puzzle_share"): ...


class Solver(NamedTuple):
    """One person at one day's puzzle."""

    game: str
    day: date
    screens: GameScreens[Any]
    names: Names
    # As the puzzle's day finds it. None once that puzzle is out of date.
    record: Record | None
    may_share: bool

    @property
    def counts(self) -> bool:
        """Whether they are still on their first try."""
        return self.record is not None and self.record.result == "open"


def puzzle_panel(solver: Solver, now: Practice, tap: PuzzleTap) -> Panel:
    puzzles, record = puzzles_of(solver.game), solver.record
    if not solver.counts:
        stakes = say("puzzle.practice")
    elif record and record.streak:
        stakes = say("puzzle.at_stake", count=record.streak)
    else:
        stakes = say("puzzle.first_try")
    return practice_panel(
        now,
        solver.screens,
        solver.names,
        tap,
        above=lines(_title(solver, now), stakes, f"### {puzzles.goal(now.state)}"),
        below=puzzles.open_cards(now.state, solver.names[RIVAL].text),
        buttons=_buttons(solver, ended=False),
        # Whatever is left out may be the very card that the puzzle turns on.
        whole=True,
    )


def ending_panel(solver: Solver, now: Practice, verdict: Verdict) -> Panel:
    """`now` is just after the solver's last choice."""
    record, (told, end) = solver.record, _told(solver, now, verdict)
    missed = verdict.result == "missed"
    text = lines(_title(solver, now), say("puzzle.missed" if missed else "puzzle.solved"), *told)
    lacking = puzzles_of(solver.game).lacking(end, solver.names[RIVAL].text) if missed else None
    if record and record.path == now.path:
        standing = lines(
            say("puzzle.streak", count=record.streak, best=record.best_streak)
            if record.best_streak
            else None,
            say("puzzle.next", at=ends_at(solver.day)),
        )
    else:
        standing = say("puzzle.practice")
    buttons = _buttons(solver, ended=True, missed=missed)
    return panel(text, lines(lacking, standing), row(*buttons), accent=ACCENT)


def solution_panel(solver: Solver, start: Practice, verdict: Verdict) -> Panel:
    told, _ = _told(solver, start, verdict)
    text = lines(_title(solver, start), say("puzzle.solution"), *told)
    again = Button(say("puzzle.again"), PuzzleTap(solver.game, str(solver.day), ""), "primary")
    return panel(text, row(again, *_buttons(solver, ended=True)), accent=ACCENT)


def shared_note(game: str, name: str, record: Record) -> Note:
    """It names no card and no move."""
    text = say(
        f"puzzle.shared.{record.result}",
        name=plain(name),
        game=puzzles_of(game).game.title,
        level=record.day.isoweekday(),
    )
    streak = say("puzzle.shared.streak", count=record.streak) if record.streak > 1 else None
    return Note(lines(text, streak), (Button(say("puzzle.try_it"), OpenPuzzle(game), "primary"),))


def _title(solver: Solver, now: Practice) -> str:
    return say("puzzle.title", game=now.game.title, level=solver.day.isoweekday())


def _told(solver: Solver, now: Practice, verdict: Verdict) -> tuple[Sequence[str], Any]:
    """The solver's last move and the verdict's line in words, and the state that they lead to."""
    events, state = list(now.news), now.state
    for mover, move in verdict.line:
        state, happened = now.game.apply(state, mover, move)
        events += happened
    worth = puzzles_of(solver.game).worth_telling(seen_by(events, SOLVER))
    return [f"> {line}" for line in solver.screens.story(worth, solver.names, SOLVER)], state


def _buttons(solver: Solver, ended: bool, missed: bool = False) -> list[Button]:
    game, day, buttons = solver.game, solver.day, []
    if missed:
        buttons.append(Button(say("puzzle.again"), PuzzleTap(game, str(day), ""), "primary"))
        buttons.append(Button(say("puzzle.show_solution"), ShowSolution(game, day)))
    if solver.record is None:
        buttons.append(Button(say("puzzle.today"), OpenPuzzle(game)))
    elif ended and solver.may_share:
        solved = solver.record.result == "solved"
        style: Style = "success" if solved else "secondary"
        buttons.append(Button(say("puzzle.share"), SharePuzzle(game, day), style))
    return buttons
