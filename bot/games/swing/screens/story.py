"""Events in words: what was played, what it came to, and what is worth retelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine import Event
from bot.engine.events import PlayerEvent
from bot.games.swing.rules import ORGASM, catalogue, starters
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
    Over,
    Placed,
    Pleased,
    Redrew,
    Reshuffled,
    Resisted,
    Seduced,
    Triggered,
    TurnBegan,
    Used,
)
from bot.games.swing.screens.cards import counted, name_of, some
from bot.games.swing.screens.triggers import set_off, triggers_last
from bot.panels.game_screens import Names
from bot.wording import listed, say

# Consecutive events of one scene, by one player, share a line.
SCENES: dict[type[Event], str] = {
    **dict.fromkeys((Placed, Introduced, Equipped), "arrival"),
    **dict.fromkeys((Seduced, Resisted, Used), "tags"),
    **dict.fromkeys((Clashed, Laundered, Pleased), "result"),
    **dict.fromkeys((TurnBegan, Drew, Reshuffled), "drawing"),
    **{event: event.kind for event in (FirstTop, Dealt, Redrew, Orgasm, Triggered)},
}
CLAUSES_TO_A_LINE = 3
# A Seduction, and a winner's meter, worth a mention.
BIG_TURN, CLOSE_CALL = 8, 20


class Teller(NamedTuple):
    names: Names
    reader: int | None

    def tell(self, key: str, player: int, host: int | None = None, **facts: object) -> str:
        """What a player did to a Host. Verbs agree, so the reader has phrases of their own."""
        deed = key.removeprefix("swing_story.")
        if player == self.reader:
            key = f"swing_story.by_you.{deed}"
        elif host is not None and host == self.reader:
            key = f"swing_story.to_you.{deed}"
        return say(key, who=self.names[player].text, host=self.names[host or 0].text, **facts)

    def label(self, player: int) -> str:
        """For use outside a sentence."""
        return say("swing_hand.you") if player == self.reader else self.names[player].text

    def owned(self, player: int, what: str) -> str:
        key = "swing_hand.yours" if player == self.reader else "swing_hand.theirs"
        return say(key, name=self.names[player].text, what=what)

    def sentences(self, player: int, clauses: Sequence[str]) -> Iterator[str]:
        for at in range(0, len(clauses), CLAUSES_TO_A_LINE):
            deeds = "; ".join(clauses[at : at + CLAUSES_TO_A_LINE])
            yield self.tell("swing_story.sentence", player, deeds=deeds)


def story(events: Sequence[Event], names: Names, reader: int | None) -> list[str]:
    teller, told = Teller(names, reader), list[str]()
    known = (
        event
        for event in triggers_last(events)
        if isinstance(event, PlayerEvent) and _worth_telling(event)
    )
    for (scene, _), group in groupby(known, _scene):
        run = list(group)
        player = run[0].player
        if scene == "arrival":
            told += teller.sentences(player, list(_arrivals(teller, player, run)))
        elif scene == "tags":
            told += teller.sentences(player, list(_tags(teller, player, run)))
        elif scene == "result":
            told += _result(teller, run)
        elif scene == "trigger":
            fired = (event for event in run if isinstance(event, Triggered))
            told.append(set_off("swing_triggers.happened", fired, teller.owned))
        elif scene == "drawing":
            told.append(" ".join(_single(teller, event) for event in run))
        else:
            told += (_single(teller, event) for event in run)
    return told


def highlights(events: Sequence[Event], names: Names) -> list[str]:
    turn, turns, stars, meters = 0, Counter[tuple[int, int]](), Counter[tuple[int, str]](), {}
    winners: Sequence[int] = ()
    filling, ended_by = list[Pleased](), ""
    for event in events:
        match event:
            case TurnBegan():
                turn = event.number
            case Over():
                winners, ended_by = event.winners, event.reason
            case Pleased(giver, host, points, meter, card):
                meters[host] = meter
                filling += [event] * (meter == ORGASM)
                if host != giver:
                    turns[giver, turn] += points
                    stars[giver, card] += points
    found = _deciding(filling, winners, names) if ended_by == "orgasm" else []
    found += [
        say("swing_story.highlight.turn", name=names[player].text, points=points, turn=number)
        for (player, number), points in turns.most_common(1)
        if points >= BIG_TURN
    ]
    found += [
        say("swing_story.highlight.star", name=names[player].text, card=name_of(card), points=given)
        for (player, card), given in stars.most_common(1)
    ]
    found += [
        say("swing_story.highlight.close", name=names[player].text, meter=meters[player])
        for player in winners
        if CLOSE_CALL <= meters.get(player, 0) < ORGASM
    ]
    return found[:3]


def _deciding(filling: Sequence[Pleased], winners: Sequence[int], names: Names) -> list[str]:
    """The card that filled the last meter. A winner's own counts only if no other is full."""
    return [
        say(
            f"swing_story.highlight.deciding.{'own' if gift.player == gift.host else 'given'}",
            name=names[gift.player].text,
            card=name_of(gift.card),
            host=names[gift.host].text,
            was=ORGASM - gift.points,
            full=ORGASM,
        )
        for gift in ([gift for gift in filling if gift.host not in winners] or filling)[-1:]
    ]


def _worth_telling(event: Event) -> bool:
    match event:
        case Dealt(starter=None) | Drew(cards=()) | Laundered(why="used"):
            return False
    return type(event) in SCENES


def _scene(event: Event) -> tuple[str, int | None]:
    scene = SCENES[type(event)]
    return scene, None if scene in ("result", "trigger") else event.player


def _cards(events: Iterable[CardEvent], in_full: bool = False) -> str:
    return (listed if in_full else some)(counted(event.card for event in events))


def _pairs(pairs: Iterable[tuple[str, str]]) -> str:
    return some((say("swing_story.with", card=name_of(a), other=name_of(b)) for a, b in pairs), 3)


def _arrivals(teller: Teller, player: int, events: Sequence[Event]) -> Iterator[str]:
    in_full = player == teller.reader
    for deed in (Placed, Introduced):
        if done := [event for event in events if isinstance(event, deed)]:
            yield teller.tell(f"swing_story.deed.{deed.kind}", player, cards=_cards(done, in_full))
    if pairs := [(e.card, e.guest) for e in events if isinstance(e, Equipped)]:
        yield teller.tell("swing_story.deed.equip", player, cards=_pairs(pairs))


def _tags(teller: Teller, player: int, events: Sequence[Event]) -> Iterator[str]:
    by_host = defaultdict(list)
    for event in events:
        if isinstance(event, Seduced):
            by_host[event.host].append(event)
    for host, seducers in by_host.items():
        yield teller.tell("swing_story.deed.seduce", player, host, cards=_cards(seducers))
    if pairs := [(e.card, e.target_card) for e in events if isinstance(e, Resisted)]:
        yield teller.tell("swing_story.deed.resist", player, cards=_pairs(pairs))
    if uses := [_use(teller, event) for event in events if isinstance(event, Used)]:
        yield teller.tell("swing_story.deed.use", player, cards=some(uses, 3))


def _use(teller: Teller, use: Used) -> str:
    card = name_of(use.card)
    if use.target_card:
        return say("swing_hand.on", card=card, target=name_of(use.target_card))
    if use.host is not None:
        key = "swing_hand.on_you" if use.host == teller.reader else "swing_hand.on"
        return say(key, card=card, target=teller.names[use.host].text)
    return card


def own_clashes(reader: int | None, clashes: Sequence[Clashed]) -> Iterator[str]:
    mine = [clash for clash in clashes if clash.player == reader]
    met = [clash for clash in clashes if clash.host == reader and clash.resister]
    if mine and not any(clash.points for clash in mine):
        yield say("swing_story.came_to_nothing")
    worn = [(c.card, c.worn[0]) for c in mine] + [(c.resister or "", c.worn[1]) for c in met]
    if losses := [say("swing_story.worn", card=name_of(c), points=n) for c, n in worn if n]:
        yield say("swing_story.own", what=listed(losses))


def _result(teller: Teller, events: Sequence[Event]) -> Iterator[str]:
    yield from own_clashes(teller.reader, [e for e in events if isinstance(e, Clashed)])
    gone = defaultdict(list)
    for event in events:
        if isinstance(event, Laundered):
            gone[event.player].append(event)
    if gone:
        losses = (
            teller.owned(player, _cards(lost, in_full=player == teller.reader))
            for player, lost in gone.items()
        )
        yield say("swing_story.laundry", cards="; ".join(losses))
    points, meters = Counter[tuple[int, int]](), {}
    for event in events:
        if isinstance(event, Pleased):
            pair = event.player, event.host
            points[pair] += event.points
            meters[pair] = event.meter
    for (giver, host), given in points.items():
        yield teller.tell(
            "swing_story.pleased_self" if giver == host else "swing_story.pleased",
            giver,
            host,
            points=given,
            meter=meters[giver, host],
            full=ORGASM,
        )


def _single(teller: Teller, event: PlayerEvent) -> str:
    who = event.player
    match event:
        case FirstTop():
            return _first_top(teller, event)
        case Dealt(starter=str(key)):
            starter = starters().get(key)
            return teller.tell("swing_story.deal", who, deck=starter.title if starter else key)
        case TurnBegan(top, number):
            return teller.tell("swing_story.turn", top, number=number)
        case Redrew(cards=(_, *_) as redrawn):
            return say("swing_story.redrew", cards=listed(counted(redrawn)))
        case Drew(card=card):
            cards = listed(counted(event.cards))
            if card:
                return teller.tell("swing_story.draw_for", who, cards=cards, card=name_of(card))
            return teller.tell("swing_story.draw", who, cards=cards)
    return teller.tell(f"swing_story.single.{event.kind}", who)


def _first_top(teller: Teller, event: FirstTop) -> str:
    """Each Host's first Guest, and the one that settled a tie."""
    top, rounds, cards = event.player, event.rounds, catalogue()

    def shown(player: int, guest: str) -> str:
        prowess = cards[guest].prowess if guest in cards else "?"
        return teller.tell("swing_story.revealed", player, card=name_of(guest), prowess=prowess)

    key = "luck" if event.by_luck else "tie" if len(rounds) > 1 else "clear"
    return say(
        f"swing_story.first_top.{key}",
        guests=listed(shown(*pair) for pair in rounds[0]) if rounds else "",
        last=listed(name_of(guest) for player, guest in rounds[-1] if player == top)
        if rounds
        else "",
        top=teller.label(top),
    )
