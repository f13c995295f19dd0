"""A game's events in words: its face tells the moves, and this tells the table's own."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.engine import Event
from bot.engine.computers import Advice
from bot.panels.game_screens import GameScreens, Names
from bot.panels.names import unmarked
from bot.tables.events import (
    EVENTS,
    Hinted,
    LateSlap,
    Slaps,
    TimedOut,
    Voted,
)
from bot.wording import say


def tell(
    screens: GameScreens[Any], events: Sequence[Event], names: Names, reader: int | None
) -> list[str]:
    """`events` are already filtered for the reader."""
    told: list[str] = []
    for ours, run in groupby(events, lambda event: isinstance(event, EVENTS)):
        if ours:
            told.extend(_line(event, names) for event in run)
        else:
            told.extend(screens.story(list(run), names, reader))
    return told


def advice_text(screens: GameScreens[Any], advice: Advice, view: Any, names: Names) -> str:
    facts = dict(advice.facts)
    if isinstance(who := facts.get("who"), int):
        facts["who"] = names[who].text
    reason = say(advice.reason, **facts) if advice.reason else ""
    return say("hand.hint_given", move=screens.describe(advice.move, view, names), reason=reason)


def seconds(millis: int) -> str:
    return say("common.seconds", seconds=millis / 1000)


def _line(event: Event, names: Names) -> str:
    name = "" if event.player is None else unmarked(names[event.player])
    match event:
        case Slaps():
            times = " · ".join(
                f"{names[player].text} {say('story.early') if took is None else seconds(took)}"
                for player, took in event.times
            )
            return say("story.slaps", times=times) if times else say("story.nobody_slapped")
        case LateSlap(millis=millis):
            return say("story.late_slap", name=name, time=seconds(millis))
        case Hinted():
            return say("story.hint")
        case TimedOut(away=away):
            return say("story.away" if away else "story.timeout", name=name)
        case Voted(_, target, votes, needed):
            return say("story.vote", name=name, target=names[target].text, votes=votes, of=needed)
    return say(f"story.{event.kind}", name=name)
