"""What a hand tells of all that happened since its owner last moved."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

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


class Story(NamedTuple):
    title: str = ""
    own: Sequence[str] = ()
    others: Sequence[str] = ()

    def __str__(self) -> str:
        return lines(self.title, *self.own, *self.others) if self.own or self.others else ""

    def shorter(self) -> "Story":
        """What happened to the player is the last to be cut."""
        own = self.own if self.others else self.own[1:]
        return Story(say("story.cut_short"), own, self.others[1:])

    def within(self, room: int) -> str:
        """In so many characters."""
        story = self
        while length(str(story)) > max(room, 0):
            story = story.shorter()
        return str(story)


def stories(view: TableView, screens: GameScreens[Any], player: int) -> Iterator[Story]:
    """All of it and then, for a player who has moved in this turn, only what is new since."""
    seat = view.table.seats[player]
    start = seat.story_start(view.game.turn(view.table.state).number)
    yield _story(view, screens, player, start, "story.since" if start else "story.so_far")
    if seat.moved_at > start:
        yield _story(view, screens, player, seat.moved_at, "story.this_turn")


def _story(
    view: TableView, screens: GameScreens[Any], player: int, start: int, title: str
) -> Story:
    events, names = seen_by(view.history[start:], player), table_names(view.table)
    digest = screens.digest([e for e in events if not isinstance(e, EVENTS)], names, player)
    notes = [e for e in events if isinstance(e, EVENTS) and not isinstance(e, Slaps | LateSlap)]
    own = [f"> {line}" for line in (*digest.own, _lost_race(events, names, player)) if line]
    rest = [*digest.others, *tell(screens, notes[-MOST_NOTES:], names, player)]
    title = "story.cut_short" if len(own) > MOST_OWN_LINES else title
    return Story(say(title), own[-MOST_OWN_LINES:], [f"-# {line}" for line in rest])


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
