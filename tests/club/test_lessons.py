"""Each lesson, by every path that its panels offer."""

from functools import cache

import pytest

from bot.club.lessons import load_lesson, played
from bot.engine import UNDO
from bot.games.registry import GAMES
from bot.panels.controls import parse_control
from bot.panels.height import SCREEN, height
from bot.panels.panel import Row
from bot.screens.club.lesson import LessonTap, answer_to
from bot.wording import Refusal, catalogue
from tests.support.lessons import pointed_at

pytestmark = pytest.mark.parametrize(
    "key", ["swap", "switchedup", pytest.param("swing", marks=pytest.mark.slow)]
)


def text_of(shown):
    return "\n".join(block for block in shown.blocks if isinstance(block, str))


def buttons_of(shown):
    return [button for row in shown.blocks if isinstance(row, Row) for button in row.buttons]


def labelled(shown):
    return {button.label.replace("\u00a0", " "): button for button in buttons_of(shown)}


@cache
def every_panel(key):
    """What answers each tap that can be made, by the tap's id."""
    found, waiting = {}, [str(LessonTap(key, "0", ""))]
    while waiting:
        if (tap := waiting.pop()) not in found:
            found[tap] = shown = answer_to(parse_control(tap), GAMES[key].screens, "Ada")
            lit = (button.control for button in buttons_of(shown) if not button.disabled)
            waiting += [str(control) for control in lit if isinstance(control, LessonTap)]
    return found


def test_every_panel_fits_a_phone_and_teaches_and_can_be_left_and_only_the_win_offers_a_game(key):
    for shown in every_panel(key).values():
        text, ids = text_of(shown), [str(button.control) for button in buttons_of(shown)]
        assert len(set(ids)) == len(ids)
        assert "SLAP message at the bottom" not in text
        assert max(map(len, ids)) <= 100
        assert all(control.startswith("lesson") for control in ids)
        assert height(shown.blocks) - height([text.splitlines()[0]]) <= SCREEN, text
        if "You win" in text:
            assert list(labelled(shown)) == ["Play"]
        else:
            assert ("🎓" in text) != ("💡" in text)
            assert "Skip" in labelled(shown)
            assert f"lesson_play:{key}" not in ids


def test_from_every_panel_the_advice_leads_to_the_win(key):
    panels = every_panel(key)
    winning = {tap for tap, shown in panels.items() if "You win" in text_of(shown)}
    advised = {}
    for tap in panels.keys() - winning:
        text, buttons = text_of(panels[tap]), labelled(panels[tap])
        if label := pointed_at(text) or ("Next" if "Next" in buttons else None):
            advised[tap] = {str(buttons[label].control)}
        else:
            assert "💡" not in text, "a wrong tap must be shown the right one"
            advised[tap] = {str(button.control) for button in buttons.values()}
    while more := {tap for tap, onward in advised.items() if onward & winning} - winning:
        winning |= more
    assert winning == panels.keys()


def test_a_wrong_tap_changes_nothing_and_undo_is_the_games_own(key):
    lesson, wrong = load_lesson(key), 0
    for tap_id, shown in every_panel(key).items():
        tap = parse_control(tap_id)
        before = lesson.at(int(tap.name), tap.path)
        if "💡" in text_of(shown):
            wrong += 1
            assert str(labelled(shown)["Refresh"].control) == str(
                LessonTap(key, tap.name, tap.path)
            )
        elif tap.moves == (UNDO,):
            undone, _ = before.now.game.apply(before.now.state, 0, UNDO)
            assert before.after(tap.moves).now.state == undone
    assert wrong > 5


def test_every_way_through_a_step_meets_and_the_learner_wins_by_the_rules(key):
    lesson = load_lesson(key)
    for step, start, end in zip(lesson.steps, lesson.starts, lesson.starts[1:], strict=False):
        assert all(played(start, step, way).state == end.state for way in step.ways), step.name
    assert [start.won for start in lesson.starts] == [False] * len(lesson.steps) + [True]


def test_every_sentence_is_shown(key):
    texts = "\n".join(map(text_of, every_panel(key).values()))
    names = {"rival1": "🤖\u00a0Pip", "rival2": "🤖\u00a0Riffle"}
    own = {name: text for name, text in catalogue().items() if name.startswith(f"lesson.{key}.")}
    assert own
    assert [name for name, text in own.items() if text.format(**names) not in texts] == []


@pytest.mark.parametrize(("name", "path"), [("99", ""), ("x", ""), ("-1", ""), ("1", "zz")])
def test_a_button_of_a_lesson_that_has_changed_says_so(key, name, path):
    with pytest.raises(Refusal, match="has changed"):
        answer_to(LessonTap(key, name, path), GAMES[key].screens, "Ada")
