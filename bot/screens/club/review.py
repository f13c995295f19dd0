"""One player's review of a finished game, and the note that stands in while it is made."""

from collections.abc import Sequence
from typing import Any

from bot.club.review import Moment, Review, Swing
from bot.engine import Move
from bot.engine.review import Remark
from bot.games.package import Entry
from bot.panels.game_screens import GameScreens, Names
from bot.panels.panel import Block, Button, Panel, panel, row
from bot.panels.text import TEXT_LENGTH, fitted, lines
from bot.screens.club.controls import ShowMoment, ShowStep
from bot.screens.club.parts import ACCENT
from bot.screens.club.playback import seat_names
from bot.screens.club.review_chart import chances_chart
from bot.screens.story import tell
from bot.screens.table.controls import ShowReview
from bot.tables.records import GameResult
from bot.wording import say

_STORY_LINES = 4


def waiting_panel(table_id: str, ahead: int) -> Panel:
    # The button is the way on if the bot restarts meanwhile.
    return panel(
        lines(say("review.waiting"), say("review.queue", count=ahead) if ahead else None),
        row(Button(say("review.refresh"), ShowReview(table_id, "here"))),
        accent=ACCENT,
    )


def failed_panel(table_id: str) -> Panel:
    again = Button(say("review.button"), ShowReview(table_id, "here"))
    return panel(say("review.failed"), row(again), accent=ACCENT)


def review_panel(entry: Entry, result: GameResult, review: Review, page: int = 0) -> Panel:
    """A page each for the chart, each decision and the luck, so that every one fits a phone."""
    screens, names, table_id = entry.screens, seat_names(result), result.table_id
    last = len(review.moments) + bool(review.swings)
    page = max(0, min(page, last))
    replay = Button(say("review.replay"), ShowStep(table_id, 0))
    blocks: list[Block]
    if page == 0:
        course = _course(review)
        titles = (f"**{_title(number, each)}**" for number, each in enumerate(review.moments, 1))
        blocks = [
            say("review.title", game=entry.game.title),
            chances_chart(review, course),
            course,
            lines(_no_mistakes(review), *titles),
        ]
    elif page <= len(review.moments):
        moment = review.moments[page - 1]
        told = _moment(screens, names, review.player, page, moment)
        blocks = [*fitted([*told, say("review.note")], TEXT_LENGTH)]
        replay = Button(say("review.see"), ShowMoment(table_id, moment.frame))
    else:
        swings = (_swing(screens, names, review.player, swing) for swing in review.swings)
        blocks = [*fitted([say("review.luck.title"), *swings], TEXT_LENGTH)]
    back = Button(say("common.back"), ShowReview(table_id, "here", page - 1)) if page else None
    onward = Button(say("common.next"), ShowReview(table_id, "here", page + 1), "primary")
    return panel(*blocks, row(back, onward if page < last else None, replay), accent=ACCENT)


def _percent(chance: float) -> int:
    return round(100 * chance)


def _course(review: Review) -> str:
    """The chart, in words."""
    *points, end = review.line
    by_chance = sorted(points or [end], key=lambda point: point.chance)
    low, high = by_chance[0], by_chance[-1]
    return say(
        "review.course.won" if end.chance else "review.course.lost",
        first=_percent(review.line[0].chance),
        low=_percent(low.chance),
        low_turn=max(1, low.turn),
        high=_percent(high.chance),
        high_turn=max(1, high.turn),
    )


def _no_mistakes(review: Review) -> str:
    if not review.decisions:
        return say("review.no_decisions")
    if any(moment.verdict.cost > 0 for moment in review.moments):
        return ""
    return say("review.no_mistakes", count=review.decisions)


def _title(number: int, moment: Moment) -> str:
    key = "review.mistake" if moment.verdict.cost > 0 else "review.find"
    return say(key, number=number, turn=max(1, moment.turn))


def _moment(
    screens: GameScreens[Any], names: Names, me: int, number: int, moment: Moment
) -> tuple[str, str]:
    """The choice, then the other plan. They are separate texts, so that each quote ends."""
    verdict, view = moment.verdict, moment.played[0][1]
    played = {"plan": _plan(screens, names, moment.played), "chance": _percent(verdict.chance)}
    other = {"plan": _plan(screens, names, moment.other), "chance": _percent(verdict.other_chance)}
    merit, drawback = _remark(moment.merit, names), _remark(moment.drawback, names)
    hand = f"-# {screens.open_hands([view], [names[me]])}"
    title = f"### {_title(number, moment)}"
    if verdict.cost > 0:
        rather = say("review.better", **other)
        return lines(title, hand, say("review.played", **played), drawback), lines(rather, merit)
    rather = say("review.usual", **other)
    return lines(title, hand, say("review.played", **played), merit), lines(rather, drawback)


def _plan(screens: GameScreens[Any], names: Names, plan: Sequence[tuple[Move, Any]]) -> str:
    # A last move with no words of its own only sends the others.
    worded = plan[:-1] if len(plan) > 1 and not plan[-1][0].args else plan
    return " → ".join(screens.describe(move, view, names) for move, view in worded)


def _remark(remark: Remark | None, names: Names) -> str | None:
    if remark is None:
        return None
    facts = dict(remark.facts)
    if isinstance(who := facts.get("who"), int):
        facts["who"] = names[who].text
    return f"> {say(remark.key, **facts)}"


def _swing(screens: GameScreens[Any], names: Names, me: int, swing: Swing) -> str:
    before, after, events = swing
    title = say(
        "review.luck.good" if after.chance > before.chance else "review.luck.bad",
        turn=max(1, before.turn),
        before=_percent(before.chance),
        after=_percent(after.chance),
    )
    return lines(title, *(f"> {line}" for line in tell(screens, events, names, me)[-_STORY_LINES:]))
