"""A lesson's panels: the real hand with a sentence of teaching, the win, and leaving."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from bot.club.lessons import Progress, load_lesson
from bot.engine.capabilities import racers
from bot.panels.controls import Control, OfGame
from bot.panels.game_screens import GameScreens
from bot.panels.panel import Button, Menu, Note, Panel, Row
from bot.panels.text import lines, plain
from bot.screens.club.practice import PracticeTap, practice_names, practice_panel
from bot.screens.table.calls import SLAP
from bot.wording import OutOfDate, say

# Discord's limit on a menu's labels, which is above that on a button's.
_LABEL_LENGTH = 100


class LessonTap(PracticeTap, action="lesson"):
    """Its name is the step's number."""


class SkipLesson(OfGame, action="lesson_skip"):
    step: int


class PlayAfterLesson(OfGame, action="lesson_play"): ...


class LearnNow(Control, action="learn_now"):
    """The lesson of the game that `/play` would open."""


def answer_to(tap: LessonTap, screens: GameScreens[Any], person: str) -> Panel:
    """A wrong move leaves the position as it was, with the reason."""
    before = load_lesson(tap.game).at(int(tap.name) if tap.name.isdecimal() else -1, tap.path)
    if tap.moves and tap.moves[0] not in before.now.moves:
        raise OutOfDate("learn.changed")
    after = before.after(tap.moves)
    return _panel(after or before, screens, person, tap.focus, wrong=after is None)


def _panel(
    progress: Progress, screens: GameScreens[Any], person: str, focus: str, wrong: bool
) -> Panel:
    now, step, lesson = progress.now, progress.step, progress.lesson
    game, names = now.game, practice_names(person, lesson.players)
    rivals = {f"rival{player}": name.text for player, name in enumerate(names) if player}
    here = LessonTap(game.key, str(progress.number), now.path, f"?{focus}")
    if step is None:
        play = Button(say("help.play"), PlayAfterLesson(game.key), "primary", "🃏")
        end = lines(say("learn.won"), say(f"lesson.{game.key}.end", **rivals))
        title = say("learn.title_won", game=game.title)
        return practice_panel(now, screens, names, here, above=title, below=end, buttons=[play])

    # Skip comes first, so that it never slides under a finger that has just tapped Next.
    buttons = [Button(say("learn.skip"), SkipLesson(game.key, progress.number))]
    onward = LessonTap(game.key, str(progress.number + 1), "")
    label = None
    if racers(game, now.state):
        label = say("table.slap")
        buttons.append(Button(label, onward, "danger", SLAP))
    elif not step.ways:
        buttons.append(Button(say("learn.next"), onward, "primary"))

    def draw(tap: PracticeTap, teaching: str) -> Panel:
        return practice_panel(
            now,
            screens,
            names,
            tap,
            above=say(
                "learn.title", game=game.title, step=progress.number + 1, steps=len(lesson.steps)
            ),
            below=teaching,
            buttons=buttons,
            playable=bool(step.ways) or not now.moves,
            # Seen already, and a phone has little room.
            news=not (wrong or focus or progress.made),
            # The lesson says what to do, except on a page that asks its own question.
            prompts=bool(tap.focus),
        )

    if wrong:
        words = say("learn.wrong", why=say(f"lesson.{game.key}.{step.name}.wrong", **rivals))
    else:
        words = say("learn.teach", idea=say(f"lesson.{game.key}.{step.name}.text", **rivals))
    if step.ways and (wrong or not step.quiz):
        label = _right_label(progress, partial(draw, teaching=words), here)
    pointer = label and say("learn.tap", label=plain(label, _LABEL_LENGTH))
    return draw(here, lines(words, pointer))


def left_note(tap: SkipLesson) -> Note:
    back = Button(say("learn.carry_on"), LessonTap(tap.game, str(tap.step), ""))
    return Note(say("learn.left"), (back,))


def _right_label(
    progress: Progress, draw: Callable[[PracticeTap], Panel], here: PracticeTap
) -> str | None:
    """What to tap, read off the hand itself. The move may be a page or two away."""
    pages: list[tuple[str | None, PracticeTap]] = [(None, here)]
    for first, page in pages:
        best, furthest = None, progress.distance
        for label, tap in _offers(draw(page)):
            if not tap.moves and all(tap.focus != seen.focus for _, seen in pages):
                pages.append((first or label, tap))
            elif (then := progress.after(tap.moves)) and then.distance > furthest:
                best, furthest = label, then.distance
        if best:
            return first or best
    return None


def _offers(shown: Panel) -> Iterator[tuple[str, PracticeTap]]:
    for block in shown.blocks:
        if isinstance(block, Row):
            for button in block.buttons:
                if isinstance(button.control, PracticeTap) and not button.disabled:
                    yield button.label, button.control
        elif isinstance(block, Menu) and isinstance(block.control, PracticeTap):
            for option in block.options:
                yield option.label, replace(block.control, picks=(option.value,))
