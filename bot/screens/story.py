"""A game's events in words: its face tells the moves, and this tells the table's own."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.engine import Event
from bot.engine.computers import Advice
from bot.panels.game_screens import GameScreens, Names
from bot.panels.names import unmarked
from bot.wording import say

_PLAIN_KINDS = ("back", "left", "removed", "joined", "more_time")
_TABLE_KINDS = frozenset((*_PLAIN_KINDS, "timeout", "hint", "vote", "slaps"))


def tell(
    screens: GameScreens[Any], events: Sequence[Event], names: Names, reader: int | None
) -> list[str]:
    """`events` are already filtered for the reader."""
    told: list[str] = []
    for ours, run in groupby(events, lambda event: event.kind in _TABLE_KINDS):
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
    facts = event.facts
    if event.kind == "slaps":
        times = " · ".join(
            f"{names[player].text} {say('story.early') if took is None else seconds(took)}"
            for player, took in facts["times"]
        )
        return say("story.slaps", times=times) if times else say("story.nobody_slapped")
    if event.player is None:
        return say("story.hint")
    name = unmarked(names[event.player])
    if event.kind == "timeout":
        return say("story.away" if facts["away"] else "story.timeout", name=name)
    if event.kind == "vote":
        target = names[facts["target"]].text
        return say("story.vote", name=name, target=target, votes=facts["votes"], of=facts["needed"])
    return say(f"story.{event.kind}", name=name)
