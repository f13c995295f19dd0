"""Several turns in short: all that touched the reader, then a line for each other Host."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from bot.engine import Event
from bot.games.swing.rules import host_of
from bot.games.swing.rules.events import (
    CardEvent,
    Clashed,
    Dealt,
    Drew,
    Equipped,
    FirstTop,
    Introduced,
    Laundered,
    Orgasm,
    Placed,
    Pleased,
    Redrew,
    Reshuffled,
    Resisted,
    Triggered,
    TurnBegan,
    Used,
)
from bot.games.swing.screens.cards import counted
from bot.games.swing.screens.story import Teller, own_clashes, story
from bot.games.swing.screens.triggers import set_off
from bot.panels.game_screens import Digest, Names
from bot.wording import listed, say

# The letters in a phone's line of small print. A lone opponent gets two lines.
LINE_LENGTH = 36


def digest(events: Sequence[Event], names: Names, reader: int) -> Digest:
    rounds: list[list[Event]] = [[]]
    rest, turns = defaultdict(list), 0
    for event in events:
        if isinstance(event, TurnBegan) and event.player == reader:
            # After an absence, each further round has a paragraph.
            rounds += [[]] if turns else []
            turns += 1
        elif _concerns(event, reader):
            rounds[-1].append(event)
        elif event.player is not None:
            rest[event.player].append(event)
    own = (" ".join(_own(mine, Teller(names, reader))) for mine in rounds)
    most = LINE_LENGTH * (2 if len(names) == 2 else 1)
    others = (_line(player, theirs, names, most) for player, theirs in rest.items())
    return Digest([f"-# {told}" for told in own if told], [line for line in others if line])


def _concerns(event: Event, reader: int) -> bool:
    match event:
        case Pleased(host=host) | Clashed(host=host) | Used(host=host):
            return reader in (event.player, host)
        case Resisted(target=target):
            return reader in (event.player, host_of(target))
    return event.player == reader or isinstance(event, FirstTop | Orgasm)


def _own(events: Sequence[Event], teller: Teller) -> Iterator[str]:
    """One round, with like things told together. No card is left unnamed."""
    names, reader = teller
    for event in events:
        if isinstance(event, FirstTop):
            yield say("swing_story.short.first_top", top=teller.label(event.player))
    yield from story([e for e in events if isinstance(e, Dealt | Redrew)], names, reader)
    cards = defaultdict[tuple[str, int], list[str]](list)
    points = Counter[tuple[int, int]]()
    for event in events:
        match event:
            case Placed() | Introduced() | Equipped():
                cards["played", event.player].append(event.card)
            case Used() | Resisted():
                cards[event.kind, event.player].append(event.card)
            case Laundered() if event.why != "used":
                cards["lost", event.player] += (event.card, *event.equipped)
            case Drew() if event.cards:
                cards["drew", event.player] += event.cards
            case Pleased():
                points[event.player, event.host] += event.points
    for (deed, player), involved in cards.items():
        yield teller.tell(f"swing_story.short.{deed}", player, cards=listed(counted(involved)))
    yield from own_clashes(reader, [event for event in events if isinstance(event, Clashed)])
    if fired := [event for event in events if isinstance(event, Triggered)]:
        yield set_off("swing_story.short.triggers", fired, lambda _, card: card, in_full=True)
    for (giver, host), given in points.items():
        key = "swing_story.short.solo" if giver == host else "swing_story.short.pleased"
        yield teller.tell(key, giver, host, points=given)
    yield from story([e for e in events if isinstance(e, Reshuffled | Orgasm)], names, reader)


def _line(player: int, events: Sequence[Event], names: Names, most: int) -> str:
    """As much of what one Host did as fits, the weightiest first."""

    def sentence(*deeds: str) -> str:
        return say("swing_story.sentence", who=names[player].text, deeds="; ".join(deeds))

    told: list[str] = []
    for forms in _deeds(events, names):
        fitting = [form for form in forms if len(sentence(*told, form)) <= most]
        told += fitting[:1] if fitting or told else forms[-1:]
    return sentence(*told) if told else ""


def _deeds(events: Sequence[Event], names: Names) -> Iterator[list[str]]:
    """Each in ever shorter forms."""
    given = Counter[int]()
    for event in events:
        if isinstance(event, Pleased):
            given[event.host] += event.points
    for host, points in given.most_common():
        key = "swing_story.deed.solo" if host == events[0].player else "swing_story.deed.pleasure"
        yield [say(key, host=names[host].text, points=points)]
    for deed in (Introduced, Laundered, Used, Equipped, Placed):
        done = [e for e in events if isinstance(e, CardEvent) and type(e) is deed]
        if cards := [e.card for e in done if not (isinstance(e, Laundered) and e.why == "used")]:
            forms = listed(counted(cards)), say("common.cards", count=len(cards))
            yield [say(f"swing_story.deed.{deed.kind}", cards=form) for form in forms]
