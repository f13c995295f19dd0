"""Events in words: what was played, what it came to, and what is worth retelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bot.engine import Event
from bot.games.swing.rules import ORGASM, catalogue, starters
from bot.games.swing.screens.cards import counted, name_of, some
from bot.panels.game_screens import Names
from bot.wording import listed, say

# Consecutive events of one scene, by one player, share a line.
SCENES = {
    **dict.fromkeys(("place", "introduce", "equip"), "arrival"),
    **dict.fromkeys(("seduce", "resist", "use"), "tags"),
    **dict.fromkeys(("clash", "laundry", "pleasure"), "result"),
    **dict.fromkeys(("turn", "draw", "reshuffle"), "drawing"),
    **{kind: kind for kind in ("first_top", "deal", "redraw", "orgasm")},
}
CLAUSES_TO_A_LINE = 3
# A Seduction, and a winner's meter, worth a mention.
BIG_TURN, CLOSE_CALL = 8, 20


class Teller(NamedTuple):
    names: Names
    reader: int | None

    def subject(self, player: int) -> str:
        return say("swing_story.subject") if player == self.reader else self.names[player].text

    def object(self, player: int) -> str:
        return say("swing_story.object") if player == self.reader else self.names[player].text

    def owned(self, player: int, what: str) -> str:
        key = "swing_hand.yours" if player == self.reader else "swing_hand.theirs"
        return say(key, name=self.names[player].text, what=what)

    def sentences(self, player: int, clauses: Sequence[str]) -> Iterator[str]:
        for at in range(0, len(clauses), CLAUSES_TO_A_LINE):
            deeds = "; ".join(clauses[at : at + CLAUSES_TO_A_LINE])
            yield say("swing_story.sentence", who=self.subject(player), deeds=deeds)


def story(events: Sequence[Event], names: Names, reader: int | None) -> list[str]:
    teller, told = Teller(names, reader), list[str]()
    known = (event for event in events if event.kind in SCENES and _worth_telling(event))
    for (scene, _), group in groupby(known, _scene):
        run = list(group)
        player = run[0].player or 0
        if scene == "arrival":
            told += teller.sentences(player, list(_arrivals(run)))
        elif scene == "tags":
            told += teller.sentences(player, list(_tags(teller, run)))
        elif scene == "result":
            told += _result(teller, run)
        elif scene == "drawing":
            told.append(" ".join(_single(teller, event) for event in run))
        else:
            told += (_single(teller, event) for event in run)
    return told


def highlights(events: Sequence[Event], names: Names) -> list[str]:
    turn, turns, stars, meters = 0, Counter[tuple[int, int]](), Counter[tuple[int, str]](), {}
    winners: list[int] = []
    for event in events:
        facts = event.facts
        if event.kind == "turn":
            turn = facts["number"]
        elif event.kind == "over":
            winners = facts["winners"]
        elif event.kind == "pleasure" and event.player is not None:
            meters[facts["host"]] = facts["meter"]
            if facts["host"] != event.player:
                turns[event.player, turn] += facts["points"]
                stars[event.player, facts["card"]] += facts["points"]
    found = [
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


def _worth_telling(event: Event) -> bool:
    facts = event.facts
    if event.kind == "deal":
        return bool(facts.get("starter"))
    if event.kind == "draw":
        return "cards" in facts
    return event.kind != "laundry" or facts["why"] != "used"


def _scene(event: Event) -> tuple[str, int | None]:
    scene = SCENES[event.kind]
    return scene, None if scene == "result" else event.player


def _facts(events: Iterable[Event], kind: str) -> list[dict[str, Any]]:
    return [event.facts for event in events if event.kind == kind]


def _cards(facts: Iterable[dict[str, Any]]) -> str:
    return some(counted(fact["card"] for fact in facts))


def _pairs(key: str, facts: Iterable[dict[str, Any]], other: str) -> str:
    return some((say(key, card=name_of(f["card"]), other=name_of(f[other])) for f in facts), 3)


def _arrivals(events: Sequence[Event]) -> Iterator[str]:
    for kind in ("place", "introduce"):
        if facts := _facts(events, kind):
            yield say(f"swing_story.deed.{kind}", cards=_cards(facts))
    if facts := _facts(events, "equip"):
        yield say("swing_story.deed.equip", cards=_pairs("swing_story.with", facts, "guest"))


def _tags(teller: Teller, events: Sequence[Event]) -> Iterator[str]:
    by_host = defaultdict(list)
    for fact in _facts(events, "seduce"):
        by_host[fact["host"]].append(fact)
    for host, facts in by_host.items():
        yield say("swing_story.deed.seduce", host=teller.object(host), cards=_cards(facts))
    if facts := _facts(events, "resist"):
        pairs = _pairs("swing_story.with", facts, "target_card")
        yield say("swing_story.deed.resist", cards=pairs)
    if facts := _facts(events, "use"):
        yield say("swing_story.deed.use", cards=some((_use(teller, fact) for fact in facts), 3))


def _use(teller: Teller, fact: dict[str, Any]) -> str:
    card = name_of(fact["card"])
    if fact["target_card"]:
        return say("swing_story.on", card=card, other=name_of(fact["target_card"]))
    if fact["host"] is not None:
        return say("swing_story.on", card=card, other=teller.object(fact["host"]))
    return card


def _result(teller: Teller, events: Sequence[Event]) -> Iterator[str]:
    gone = defaultdict(list)
    for event in events:
        if event.kind == "laundry":
            gone[event.player or 0].append(event.facts)
    if gone:
        losses = (teller.owned(player, _cards(facts)) for player, facts in gone.items())
        yield say("swing_story.laundry", cards="; ".join(losses))
    points, meters = Counter[tuple[int, int]](), {}
    for event in events:
        if event.kind == "pleasure":
            pair = event.player or 0, event.facts["host"]
            points[pair] += event.facts["points"]
            meters[pair] = event.facts["meter"]
    for (giver, host), given in points.items():
        yield say(
            "swing_story.pleased_self" if giver == host else "swing_story.pleased",
            who=teller.subject(giver),
            host=teller.object(host),
            points=given,
            meter=meters[giver, host],
            full=ORGASM,
        )


def _single(teller: Teller, event: Event) -> str:
    facts, player = event.facts, event.player or 0
    who = teller.subject(player)
    if event.kind == "first_top":
        return _first_top(teller, player, facts)
    if event.kind == "deal":
        starter = starters().get(facts["starter"])
        return say("swing_story.deal", who=who, deck=starter.name if starter else facts["starter"])
    if event.kind == "turn":
        return say("swing_story.turn", number=facts["number"], top=teller.object(player))
    if event.kind == "draw":
        cards = some(counted(facts["cards"]))
        if facts["card"]:
            return say("swing_story.draw_for", who=who, cards=cards, card=name_of(facts["card"]))
        return say("swing_story.draw", who=who, cards=cards)
    return say(f"swing_story.single.{event.kind}", who=who)


def _first_top(teller: Teller, top: int, facts: dict[str, Any]) -> str:
    """Each Host's first Guest, and the one that settled a tie."""
    rounds, cards = facts["rounds"], catalogue()

    def shown(player: int, guest: str) -> str:
        prowess = cards[guest].prowess if guest in cards else "?"
        name = teller.object(player)
        return say("swing_story.revealed", name=name, card=name_of(guest), prowess=prowess)

    key = "luck" if facts["by_luck"] else "tie" if len(rounds) > 1 else "clear"
    return say(
        f"swing_story.first_top.{key}",
        guests=listed(shown(*pair) for pair in rounds[0]) if rounds else "",
        last=listed(name_of(guest) for player, guest in rounds[-1] if player == top)
        if rounds
        else "",
        top=teller.object(top),
    )
