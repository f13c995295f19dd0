"""The stored form of a table and its events.

Released snapshots must always open: give a new field a default, or raise VERSION and convert.
"""

import math
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.engine import AnyGame, Event
from bot.engine.capabilities import racers
from bot.tables.events import (
    EVENTS,
)
from bot.tables.records import SavedTable
from bot.tables.table import Table
from bot.tables.turn_clock import TurnClock

VERSION: Literal[1] = 1


@dataclass(frozen=True)
class _Snapshot:
    version: Literal[1]
    table: Table
    state: str | None
    # Only a slow table's is saved.
    clock: TurnClock | None = None


_SNAPSHOT = TypeAdapter(_Snapshot)
# Each event is stored as its kind, player, public facts and secrets.
_EVENTS = TypeAdapter(list[tuple[str, int | None, dict[str, Any], list[Any]]])
_adapter: Callable[[Any], TypeAdapter[Event]] = cache(TypeAdapter)


def dump_table(table: Table, state: str | None, clock: TurnClock | None = None) -> SavedTable:
    text = _SNAPSHOT.dump_json(
        _Snapshot(VERSION, table, state, clock), exclude={"table": {"state"}}
    ).decode()
    return SavedTable(table.id, table.place.guild_id, text)


def load_table(saved: SavedTable, games: dict[str, AnyGame]) -> Table | None:
    """None if its game is not offered now. Raises ValueError if it cannot be read."""
    snapshot = _SNAPSHOT.validate_json(saved.snapshot)
    game = games.get(snapshot.table.game)
    if game is None:
        return None
    table = snapshot.table
    try:
        state = None if snapshot.state is None else game.load(snapshot.state)
        options = replace(
            table.options, default_rules=game.known_rules(table.options.default_rules)
        )
        # A house rule added since the table was saved, or a value since dropped, takes its default.
        rules = game.full_rules(game.known_rules(table.rules))
        table = replace(table, options=options, rules=rules, state=state)
        whole = _is_whole(table, saved) and (state is None or _can_go_on(table, game))
    except Exception:
        # Rules may fail in any way on a state that they never made.
        whole = False
    if not whole:
        raise ValueError("the saved table's parts do not agree")
    return table


def load_clock(saved: SavedTable) -> TurnClock | None:
    return _SNAPSHOT.validate_json(saved.snapshot).clock


def _is_whole(table: Table, saved: SavedTable) -> bool:
    people = [seat.user_id for seat in table.seats if seat.user_id is not None]
    return (
        (table.id, table.place.guild_id) == (saved.id, saved.guild_id)
        and table.ending is None
        and table.started == (table.frames > 0)
        and 0 < table.options.turn_seconds < math.inf
        and 0 < len(people) == len(set(people))
        # Or the database would refuse the result.
        and all(0 < user_id < 2**63 for user_id in people)
    )


def _can_go_on(table: Table, game: AnyGame) -> bool:
    """The game has a player for each seat and no more, and somebody has a move to make."""
    state, players = table.state, len(table.seats)
    for player in range(players):
        game.view(state, player)
    with suppress(IndexError):
        game.view(state, players)
        return False
    for player in game.waiting_on(state):
        game.apply(state, player, game.default_move(state, player))
    return bool(game.waiting_on(state) or racers(game, state)) and not game.outcome(state)


def dump_events(events: list[Event]) -> str:
    rows = []
    for event in events:
        facts = _adapter(type(event)).dump_python(event, exclude_defaults=True)
        rows.append((event.kind, facts.pop("player"), facts, list(facts.pop("secrets", ()))))
    return _EVENTS.dump_json(rows).decode()


def load_events(text: str, game: AnyGame | None = None, players: int = sys.maxsize) -> list[Event]:
    """The table's own events and this game's, passing over other kinds. Raises ValueError."""
    kinds: list[type[Event]] = [*EVENTS, *(game.events if game else ())]
    known = {event.kind: event for event in kinds}
    return [
        _adapter(known[kind]).validate_python(
            facts | {"player": player, "secrets": secrets},
            context={"game": game, "players": players},
        )
        for kind, player, facts, secrets in _EVENTS.validate_json(text)
        if kind in known
    ]
