"""The answer to /tables: a person's games, and the other open tables of their server."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import AnyGame
from bot.panels.panel import Panel, panel
from bot.panels.text import TEXT_LENGTH, length, lines
from bot.screens.table.lobby import ACCENT
from bot.screens.table.parts import countdown
from bot.tables.table import Table
from bot.wording import say

# For the line that counts what was left out.
_SPARE = 100


class Entry(NamedTuple):
    table: Table
    game: AnyGame
    # Known only for a slow table.
    deadline: float | None


def tables_panel(
    user_id: int, own: Sequence[Entry], others: Sequence[Entry], adults: bool
) -> Panel:
    """Unless `adults` may be shown here, an adults' table is only an unnamed link."""
    waiting = [entry for entry in own if _waits_for(entry, user_id)]
    sections = {
        "waiting": sorted(waiting, key=lambda entry: entry.deadline or 0),
        "yours": [entry for entry in own if entry not in waiting],
        "server": sorted(others, key=lambda entry: entry.table.started),
    }
    shown: list[str] = []
    left_out = 0
    for section, entries in sections.items():
        for at, entry in enumerate(entries):
            line = _line(entry, section == "waiting", adults)
            line = line if at else lines(say(f"pace.tables.{section}"), line)
            if left_out or length(lines(*shown, line)) > TEXT_LENGTH - _SPARE:
                left_out += 1
            else:
                shown.append(line)
    more = say("pace.tables.more", count=left_out) if left_out else None
    return panel(lines(*shown, more) or say("pace.tables.none"), accent=ACCENT)


def _waits_for(entry: Entry, user_id: int) -> bool:
    table, game, _ = entry
    if table.started:
        return table.player(user_id) in game.waiting_on(table.state)
    return table.host == user_id and len(table.seats) in game.seats(table.rules)


def _line(entry: Entry, waiting: bool, adults: bool) -> str:
    table, game, deadline = entry
    if game.adults_only and not adults:
        return f"- [{say('pace.tables.unnamed')}](<{table.place.link}>)"
    stage = "playing" if table.started else "lobby"
    facts = [
        f"- [{game.title}](<{table.place.link}>)",
        say(f"pace.tables.{stage}", count=len(table.seats)),
        say(f"pace.name.{table.options.pace}") if table.slow else None,
        say("pace.tables.due", when=countdown(deadline)) if waiting and deadline else None,
    ]
    return " · ".join(filter(None, facts))
