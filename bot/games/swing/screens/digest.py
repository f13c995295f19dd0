"""Several turns in short: all that touched the reader, then a line for each other Host."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine import Event
from bot.games.swing.rules import host_of
from bot.games.swing.rules.events import (
    CardEvent,
    Clashed,
    Equipped,
    FirstTop,
    Introduced,
    Laundered,
    Orgasm,
    Placed,
    Pleased,
    Resisted,
    Seduced,
    TurnBegan,
    Used,
)
from bot.games.swing.screens.cards import counted, some
from bot.games.swing.screens.story import story
from bot.panels.game_screens import Digest, Names
from bot.wording import say

MOST_CLAUSES = 3


def digest(events: Sequence[Event], names: Names, reader: int) -> Digest:
    own = story([event for event in events if _concerns(event, reader)], names, reader)
    rest = [event for event in events if not _concerns(event, reader)]
    others = []
    for player in dict.fromkeys(event.player for event in rest):
        deeds = list(_deeds([event for event in rest if event.player == player], names))
        if deeds and player is not None:
            short = "; ".join(deeds[:MOST_CLAUSES])
            others.append(say("swing_story.sentence", who=names[player].text, deeds=short))
    return Digest(own, others)


def _concerns(event: Event, reader: int) -> bool:
    match event:
        case TurnBegan():
            return False
        case Seduced(host=host) | Pleased(host=host) | Clashed(host=host) | Used(host=host):
            return reader in (event.player, host)
        case Resisted(target=target):
            return reader in (event.player, host_of(target))
    return event.player == reader or isinstance(event, FirstTop | Orgasm)


def _deeds(events: Sequence[Event], names: Names) -> Iterator[str]:
    """What one Host did, the weightiest first."""
    given = Counter[int]()
    for event in events:
        if isinstance(event, Pleased):
            given[event.host] += event.points
    for host, points in given.items():
        key = "swing_story.deed.solo" if host == events[0].player else "swing_story.deed.pleasure"
        yield say(key, host=names[host].text, points=points)
    for deed in (Introduced, Laundered, Used, Equipped, Placed):
        done = [e for e in events if isinstance(e, CardEvent) and type(e) is deed]
        if cards := [e.card for e in done if not (isinstance(e, Laundered) and e.why == "used")]:
            yield say(f"swing_story.deed.{deed.kind}", cards=some(counted(cards), 2))
