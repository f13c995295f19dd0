"""A shedding game's events in words, and the best of them."""

from collections import Counter
from collections.abc import Sequence

from bot.engine import Event
from bot.games.shedding.rules.comeback import furthest_behind
from bot.games.shedding.rules.events import (
    Dealt,
    Drew,
    FalseSlap,
    NamedColor,
    Passed,
    Played,
    Reshuffled,
    Skipped,
    SuperSwapped,
    Swapped,
    Took,
    Won,
)
from bot.games.shedding.screens.cards import card_text, color_text, counted, hand_text
from bot.panels.game_screens import Names
from bot.wording import listed, say

# A smaller gain than this is no story.
_NOTABLE = 2


def story(game: str, events: Sequence[Event], names: Names, reader: int | None) -> list[str]:
    told: list[str] = []
    # Half of all turns are forced draws, so a run of them shares a line.
    draws: list[Drew] = []
    last: Event | None = None
    for event in events:
        if isinstance(event, Drew) and event.why == "turn":
            draws.append(event)
        elif not (isinstance(event, Passed) and event.drew):
            if draws:
                told.append(_draws(game, draws, names))
                draws = []
            line = _line(game, event, names, reader)
            if isinstance(event, Dealt | Swapped | SuperSwapped) and event.hand:
                line = f"{line} {say('shedding.hand.you_hold', cards=hand_text(game, event.hand))}"
            if isinstance(event, NamedColor) and isinstance(last, Played):
                named = say("shedding.story.and_named", color=color_text(event.color))
                told[-1] = f"{told[-1]} {named}"
            elif isinstance(event, Swapped | SuperSwapped) and isinstance(last, Played):
                told[-1] = f"{told[-1]} {line}"
            elif line:
                told.append(line)
        last = event
    if draws:
        told.append(_draws(game, draws, names))
    return told


def _draws(game: str, draws: Sequence[Drew], names: Names) -> str:
    counts = Counter(event.player for event in draws)
    who = listed(
        say("shedding.story.times", name=names[player].text, count=count)
        for player, count in counts.items()
    )
    line = say("shedding.story.drew", who=who)
    seen = Counter(event.card for event in draws if event.card)
    cards = listed(counted(card_text(game, card), count) for card, count in seen.items())
    return f"{line} {say('shedding.story.you_got', cards=cards)}" if seen else line


def _line(game: str, event: Event, names: Names, reader: int | None) -> str | None:
    name = "" if event.player is None else names[event.player].text
    match event:
        case Reshuffled():
            return say("shedding.story.reshuffle")
        case Dealt(top=top):
            return say("shedding.story.deal", name=name, card=card_text(game, top))
        case Played(card=card):
            return say("shedding.story.play", name=name, card=card_text(game, card))
        case NamedColor(color=color):
            return say("shedding.story.color", name=name, color=color_text(color))
        case Swapped():
            return _swap(event, names, reader)
        case SuperSwapped():
            return _super(event, names)
        case Took(giver=giver, race=race):
            key = "shedding.story.lost_race" if race else "shedding.story.take"
            return say(key, name=name, giver=names[giver].text) + _it_was(game, event.card)
        case Drew(why=why):
            return say(f"shedding.story.draw.{why}", name=name) + _it_was(game, event.card)
        case FalseSlap(penalty=penalty):
            return say(f"shedding.story.false_slap.{penalty}", name=name)
        case Won(pot=pot) if pot:
            return say("shedding.story.pot", name=name, count=pot)
        case Passed() | Skipped():
            return say(f"shedding.story.{event.kind}", name=name)
    return None


def _it_was(game: str, card: str | None) -> str:
    return f" {say('shedding.story.it_was', card=card_text(game, card))}" if card else ""


def _swap(swap: Swapped, names: Names, reader: int | None) -> str:
    name, target = names[swap.player].text, names[swap.target].text
    if reader in (swap.player, swap.target):
        other, count = (target, swap.got) if reader == swap.player else (name, swap.gave)
        cards = say("common.cards", count=count)
        line = say("shedding.story.you_now_hold", name=other, cards=cards)
    else:
        gave = say("common.cards", count=swap.gave)
        line = say("shedding.story.swap", name=name, target=target, gave=gave, got=swap.got)
    return f"{line} {say('shedding.story.seats_traded')}" if swap.seats else line


def _super(event: SuperSwapped, names: Names) -> str:
    line = say(f"shedding.story.super.{event.direction}")
    if event.giver is None:
        return line
    name, cards = names[event.giver].text, say("common.cards", count=len(event.hand))
    return f"{line} {say('shedding.story.you_now_hold', name=name, cards=cards)}"


def highlights(events: Sequence[Event], names: Names) -> list[str]:
    found: list[str] = []
    swaps = [event for event in events if isinstance(event, Swapped)]
    best = max(swaps, key=lambda swap: swap.gave - swap.got, default=None)
    if best and best.gave - best.got >= _NOTABLE:
        facts = {"gave": best.gave, "got": best.got, "target": names[best.target].text}
        found.append(say("shedding.highlight.swap", name=names[best.player].text, **facts))
    winner = next((event.player for event in events if isinstance(event, Won)), None)
    if winner is not None:
        behind = furthest_behind(events, winner, len(names))
        if behind >= _NOTABLE:
            found.append(say("shedding.highlight.comeback", name=names[winner].text, count=behind))
    plays = sum(isinstance(event, Played) for event in events)
    swapped = say("shedding.highlight.swaps", count=len(swaps))
    found.append(say("shedding.highlight.totals", count=plays, swaps=swapped))
    return found
