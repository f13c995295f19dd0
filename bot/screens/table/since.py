"""What a hand tells of all that happened since its owner last moved."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from bot.engine import Event, seen_by
from bot.panels.game_screens import GameScreens, Names
from bot.panels.text import length, lines
from bot.screens.story import seconds, tell
from bot.screens.table.parts import table_names
from bot.tables.events import EVENTS, LateSlap, Slaps
from bot.tables.view import TableView
from bot.wording import say

# After a longer absence, the Log has the rest.
MOST_OWN_LINES = 16
MOST_NOTES = 2


def since_your_turn(view: TableView, screens: GameScreens[Any], player: int, room: int) -> str:
    """In `room` characters. What happened to the player comes first, and is the last to be cut."""
    table, names = view.table, table_names(view.table)
    start = table.seats[player].story_start(view.game.turn(table.state).number)
    events = seen_by(view.history[start:], player)
    digest = screens.digest([e for e in events if not isinstance(e, EVENTS)], names, player)
    notes = [e for e in events if isinstance(e, EVENTS) and not isinstance(e, Slaps | LateSlap)]
    own = [f"> {line}" for line in (*digest.own, _lost_race(events, names, player)) if line]
    rest = [*digest.others, *tell(screens, notes[-MOST_NOTES:], names, player)]
    others = [f"-# {line}" for line in rest]
    if not (own or others):
        return ""
    title = say("story.since" if start else "story.so_far")
    if len(own) > MOST_OWN_LINES or length(lines(title, *own, *others)) > room:
        title, own = say("story.cut_short"), own[-MOST_OWN_LINES:]
        while (own or others) and length(lines(title, *own, *others)) > room:
            del (others or own)[0]
    return lines(title, *own, *others)


def _lost_race(events: Sequence[Event], names: Names, player: int) -> str | None:
    """The player's time in the last race that they lost. The event after a race is its loser's."""
    race, times, own = None, {}, None
    for before, event in pairwise(events):
        if isinstance(before, Slaps):
            race = before if event.player == player else None
            if race:
                times = {who: took or 0 for who, took in race.times}
                own = times.pop(player, None)
        elif race and isinstance(event, LateSlap) and event.player == player:
            own = event.millis
    if not times:
        return None
    first, last = min(times, key=times.__getitem__), max(times, key=times.__getitem__)
    if own is not None:
        margin = seconds(max(0, own - times[last]))
        return say("story.lost_by", time=seconds(own), margin=margin, name=names[last].text)
    if first == last:
        return say("story.beaten", time=seconds(times[last]), name=names[last].text)
    margin = seconds(times[last] - times[first])
    return say(
        "story.lost_by_more", time=seconds(times[last]), margin=margin, name=names[first].text
    )
