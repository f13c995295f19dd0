"""A shedding game's events in words, and the best of them."""

from collections import Counter
from collections.abc import Sequence

from bot.engine import Event
from bot.games.shedding.screens.cards import card_text, color_text, counted
from bot.panels.game_screens import Names
from bot.wording import listed, say

# A smaller gain than this is no story.
_NOTABLE = 2


def story(game: str, events: Sequence[Event], names: Names, reader: int | None) -> list[str]:
    told: list[str] = []
    # Half of all turns are forced draws, so a run of them shares a line.
    draws: list[Event] = []
    last: Event | None = None
    for event in events:
        if event.kind == "draw" and event.facts["why"] == "turn":
            draws.append(event)
        elif event.kind != "pass" or not event.facts["drew"]:
            if draws:
                told.append(_draws(game, draws, names))
                draws = []
            line = _line(game, event, names, reader)
            if event.kind == "color" and last and last.kind == "play":
                told[-1] += say("shedding.story.and_named", color=color_text(event.facts["color"]))
            elif event.kind in ("swap", "super") and last and last.kind == "play":
                told[-1] = f"{told[-1]} {line}"
            elif line:
                told.append(line)
        last = event
    if draws:
        told.append(_draws(game, draws, names))
    return told


def _draws(game: str, draws: Sequence[Event], names: Names) -> str:
    counts = Counter(event.player for event in draws if event.player is not None)
    who = listed(
        say("shedding.story.times", name=names[player].text, count=count)
        for player, count in counts.items()
    )
    line = say("shedding.story.drew", who=who)
    seen = Counter(event.facts["card"] for event in draws if "card" in event.facts)
    cards = listed(counted(card_text(game, card), count) for card, count in seen.items())
    return f"{line} {say('shedding.story.you_got', cards=cards)}" if seen else line


def _line(game: str, event: Event, names: Names, reader: int | None) -> str | None:
    kind, facts = event.kind, event.facts
    if event.player is None:
        return say("shedding.story.reshuffle") if kind == "reshuffle" else None
    name = names[event.player].text
    card = card_text(game, facts["card"]) if "card" in facts else None
    if kind == "deal":
        return say("shedding.story.deal", name=name, card=card_text(game, facts["top"]))
    if kind == "play":
        return say("shedding.story.play", name=name, card=card)
    if kind == "color":
        return say("shedding.story.color", name=name, color=color_text(facts["color"]))
    if kind == "swap":
        return _swap(event.player, event, names, reader)
    if kind == "super":
        return _super(event, names)
    if kind in ("take", "draw"):
        if kind == "take":
            key = "shedding.story.lost_race" if facts["race"] else "shedding.story.take"
            line = say(key, name=name, giver=names[facts["giver"]].text)
        else:
            line = say(f"shedding.story.draw.{facts['why']}", name=name)
        return f"{line} {say('shedding.story.it_was', card=card)}" if card else line
    if kind == "false_slap":
        return say(f"shedding.story.false_slap.{facts['penalty']}", name=name)
    if kind == "win":
        return say("shedding.story.pot", name=name, count=facts["pot"]) if facts["pot"] else None
    return say(f"shedding.story.{kind}", name=name) if kind in ("pass", "skip") else None


def _swap(player: int, event: Event, names: Names, reader: int | None) -> str:
    facts = event.facts
    name, target = names[player].text, names[facts["target"]].text
    if reader in (player, facts["target"]):
        other, count = (target, facts["got"]) if reader == player else (name, facts["gave"])
        line = say(
            "shedding.story.you_now_hold", name=other, cards=say("common.cards", count=count)
        )
    else:
        line = say(
            "shedding.story.swap",
            name=name,
            target=target,
            gave=say("common.cards", count=facts["gave"]),
            got=facts["got"],
        )
    return f"{line} {say('shedding.story.seats_traded')}" if facts["seats"] else line


def _super(event: Event, names: Names) -> str:
    facts = event.facts
    line = say(f"shedding.story.super.{facts['direction']}")
    if "giver" not in facts:
        return line
    name, cards = names[facts["giver"]].text, say("common.cards", count=len(facts["hand"]))
    return f"{line} {say('shedding.story.you_now_hold', name=name, cards=cards)}"


def highlights(events: Sequence[Event], names: Names) -> list[str]:
    found: list[str] = []
    swaps = [event for event in events if event.kind == "swap"]
    best = max(swaps, key=lambda event: event.facts["gave"] - event.facts["got"], default=None)
    if best and best.player is not None and best.facts["gave"] - best.facts["got"] >= _NOTABLE:
        target = names[best.facts["target"]].text
        facts = {"gave": best.facts["gave"], "got": best.facts["got"], "target": target}
        found.append(say("shedding.highlight.swap", name=names[best.player].text, **facts))
    winner = next((event.player for event in events if event.kind == "win"), None)
    if winner is not None:
        behind = _furthest_behind(events, winner, len(names))
        if behind >= _NOTABLE:
            found.append(say("shedding.highlight.comeback", name=names[winner].text, count=behind))
    plays = sum(event.kind == "play" for event in events)
    swapped = say("shedding.highlight.swaps", count=len(swaps))
    found.append(say("shedding.highlight.totals", count=plays, swaps=swapped))
    return found


def _furthest_behind(events: Sequence[Event], winner: int, players: int) -> int:
    """The most cards by which the winner ever trailed the leader, between moves."""
    counts, seating, worst = [0] * players, list(range(players)), 0
    for event in events:
        kind, player, facts = event.kind, event.player, event.facts
        if player is None:
            continue
        if kind == "deal":
            counts = [facts["size"]] * players
        elif kind == "play":
            worst = max(worst, counts[winner] - min(counts))
            counts[player] -= 1
        elif kind in ("draw", "take"):
            counts[player] += 1
            if kind == "take":
                counts[facts["giver"]] -= 1
        elif kind == "swap":
            target = facts["target"]
            counts[player], counts[target] = counts[target], counts[player]
            if facts["seats"]:
                seating = [{player: target, target: player}.get(p, p) for p in seating]
        elif kind == "super":
            back = -1 if facts["direction"] == "left" else 1
            counts = [counts[seating[(seating.index(p) + back) % players]] for p in range(players)]
    return worst
