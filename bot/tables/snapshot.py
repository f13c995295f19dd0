"""The stored form of a table and its events.

Released snapshots must always open: give a new field a default, or raise VERSION and convert.
"""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter

from bot.engine import AnyGame, Event
from bot.tables.records import SavedTable
from bot.tables.table import Table

VERSION: Literal[1] = 1


@dataclass(frozen=True)
class _Snapshot:
    version: Literal[1]
    table: Table
    state: str | None


_SNAPSHOT = TypeAdapter(_Snapshot)
_EVENTS = TypeAdapter(list[Event])


def dump_table(table: Table, state: str | None) -> SavedTable:
    text = _SNAPSHOT.dump_json(
        _Snapshot(VERSION, table, state), exclude={"table": {"state"}}
    ).decode()
    return SavedTable(table.id, table.place.guild_id, text)


def load_table(saved: SavedTable, games: dict[str, AnyGame]) -> Table | None:
    """None if its game is not offered now. Raises ValueError if it cannot be read."""
    snapshot = _SNAPSHOT.validate_json(saved.snapshot)
    game = games.get(snapshot.table.game)
    if game is None:
        return None
    # A house rule added since the table was saved takes its default.
    rules = game.full_rules({}) | dict(snapshot.table.rules)
    state = None if snapshot.state is None else game.load(snapshot.state)
    return replace(snapshot.table, rules=rules, state=state)


def dump_events(events: list[Event]) -> str:
    return _EVENTS.dump_json(events).decode()


def load_events(text: str) -> list[Event]:
    return _EVENTS.validate_json(text)
