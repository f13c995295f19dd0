"""Triggers in words, for both the story and the preview."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.engine import Event
from bot.games.swing.rules.events import PhaseBegan, Triggered, TurnBegan
from bot.games.swing.rules.state import Firing
from bot.games.swing.rules.text import signed
from bot.games.swing.screens.cards import name_of, some
from bot.wording import listed, say

Fired = Firing | Triggered
MOST_SHOWN = 4


def set_off(
    key: str, firings: Iterable[Fired], owned: Callable[[int, str], str], in_full: bool = False
) -> str:
    """One line, with all that a card did added up. `owned` says whose a card is."""
    groups = defaultdict[tuple[int, str, str], list[Fired]](list)
    for fired in firings:
        groups[fired.player, fired.card, fired.do].append(fired)
    told = (
        say(
            "swing_triggers.entry",
            card=owned(player, name_of(card)),
            result=_result(group, in_full),
        )
        for (player, card, _), group in groups.items()
    )
    return say(key, triggers=listed(told) if in_full else some(told, MOST_SHOWN)) if groups else ""


def _result(group: Sequence[Fired], in_full: bool) -> str:
    first, others = group[0], list(dict.fromkeys(fired.target for fired in group))
    if first.do in ("pleasure", "draw"):
        amount = sum(fired.amount for fired in group)
        return say(f"swing_triggers.{first.do}.{first.who}", count=amount)
    if first.do == "recover":
        cards = map(name_of, others)
        return say("swing_triggers.recover", cards=listed(cards) if in_full else some(cards, 2))
    change = signed("+", sum(f.prowess for f in group), sum(f.endurance for f in group))
    if others[1:]:
        return say("swing_triggers.shared", change=change, count=len(others))
    if others == [first.card]:
        return change
    return say("swing_triggers.given", change=change, card=name_of(first.target))


def triggers_last(events: Iterable[Event]) -> Iterator[Event]:
    """Each phase's triggers moved to its end, so that they share a line and split none."""
    held: list[Event] = []
    for event in events:
        if isinstance(event, Triggered):
            held.append(event)
            continue
        if isinstance(event, PhaseBegan | TurnBegan):
            yield from held
            held = []
        yield event
    yield from held
