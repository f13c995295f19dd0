"""Several turns of a shedding game in short: the reader's own cards, then a line for each rival."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from bot.engine import Event
from bot.games.shedding.rules import load_deck
from bot.games.shedding.rules.events import (
    Drew,
    FalseSlap,
    Passed,
    Played,
    Skipped,
    SuperSwapped,
    Swapped,
    Took,
)
from bot.games.shedding.screens.cards import counted, short_name
from bot.panels.game_screens import Digest, Names
from bot.wording import listed, say

# Of one rival's moves, only the latest that fit a phone's line are told.
LINE_LENGTH = 36
# More of the reader's own news than this is run together in small print, to fit the screen.
MOST_IN_LARGE, TO_A_PARAGRAPH = 2, 5


def digest(game: str, events: Sequence[Event], names: Names, reader: int) -> Digest:
    own = _own(game, events, names, reader)
    if len(own) > MOST_IN_LARGE:
        starts = range(0, len(own), TO_A_PARAGRAPH)
        own = [f"-# {' '.join(own[at : at + TO_A_PARAGRAPH])}" for at in starts]
    return Digest(own, _others(game, events, names, reader))


def _card(game: str, card: str | None) -> str:
    return short_name(game, load_deck(game).kind_of[card or ""])


def _concerns(event: Event, reader: int) -> bool:
    match event:
        case Swapped(player, other) | Took(player, other):
            return reader in (player, other)
        case Drew() | Played() | FalseSlap() | Skipped() | Passed(drew=False):
            return event.player == reader
    return isinstance(event, SuperSwapped)


def _own(game: str, events: Sequence[Event], names: Names, reader: int) -> list[str]:
    mine = [event for event in events if _concerns(event, reader)]
    trades = [event for event in mine if isinstance(event, Swapped | SuperSwapped)]
    told: list[str] = []
    drawn: list[Drew] = []
    for event in mine:
        if isinstance(event, Drew):
            if drawn and drawn[0].why == event.why:
                told.pop()
            else:
                drawn = []
            drawn.append(event)
            told.append(_drew(game, drawn, event.why))
            continue
        if isinstance(event, Played) and drawn and drawn[-1].card == event.card:
            told[-1] = _drew(game, drawn, "and_played" if len(drawn) == 1 else "played_last")
        elif isinstance(event, Swapped | SuperSwapped):
            line = _trade(event, names, reader, held=event is trades[-1])
            told.append(f"{told.pop()} {line}" if told and event.player == reader else line)
        else:
            told.append(_own_line(game, event, names, reader))
        drawn = []
    return told


def _drew(game: str, drawn: Sequence[Drew], why: str) -> str:
    return say(f"shedding.own.drew.{why}", cards=listed(_card(game, e.card) for e in drawn))


def _trade(event: Swapped | SuperSwapped, names: Names, reader: int, held: bool) -> str:
    """`held` if no later trade has taken this hand away again."""
    if isinstance(event, SuperSwapped):
        giver = event.giver or 0
    else:
        giver = event.target if event.player == reader else event.player
    facts = {"name": names[giver].text, "cards": say("common.cards", count=len(event.hand))}
    line = say("shedding.story.you_now_hold" if held else "shedding.own.got_hand", **facts)
    if event.player == reader:
        return line
    return f"{say(f'shedding.own.by.{event.kind}', name=names[event.player].text)} {line}"


def _own_line(game: str, event: Event, names: Names, reader: int) -> str:
    match event:
        case Played(card=card):
            return say("shedding.own.play", card=_card(game, card))
        case Took(taker, giver, race):
            key = ("lost_race" if race else "got") if taker == reader else "gave"
            other = names[giver if taker == reader else taker].text
            return say(f"shedding.own.{key}", name=other, card=_card(game, event.card))
        case FalseSlap(penalty=penalty):
            return say(f"shedding.own.false_slap.{penalty}")
    return say(f"shedding.own.{event.kind}")


def _others(game: str, events: Sequence[Event], names: Names, reader: int) -> list[str]:
    deeds: dict[int, list[str]] = defaultdict(list)
    for event in events:
        if event.player is None or event.player == reader:
            continue
        done = deeds[event.player]
        match event:
            case Played(card=card):
                done.append(say("shedding.deed.play", card=_card(game, card)))
            case Swapped(target=target) if target == reader:
                # The reader's own news tells of it.
                del done[-1:]
            case Swapped(target=target):
                done[-1:] = [say("shedding.deed.swap", name=names[target].text)]
            case Took(race=False):
                done.append(say("shedding.deed.got"))
            case Drew() | Took() | FalseSlap() | Skipped() | Passed(drew=False):
                done.append(say(f"shedding.deed.{event.kind}"))
    told = []
    for player, done in deeds.items():
        if runs := [counted(deed, len(list(run))) for deed, run in groupby(done)]:
            key, name = "shedding.deed.all", names[player].text
            while (
                len(line := say(key, name=name, deeds=", ".join(runs))) > LINE_LENGTH and runs[1:]
            ):
                key, runs = "shedding.deed.latest", runs[1:]
            told.append(line)
    return told
