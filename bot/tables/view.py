"""A table at one moment: all that panels are drawn from, and that says what happens next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine import AnyGame, Event
from bot.tables.records import RatingChange
from bot.tables.table import Table
from bot.tables.turn_clock import TurnClock


@dataclass(frozen=True, slots=True)
class TableView:
    table: Table
    game: AnyGame
    # With everyone's secrets: filter it for the reader.
    history: tuple[Event, ...] = field(repr=False)
    clock: TurnClock
    # By player number, once the game has been counted.
    ratings: Mapping[int, RatingChange] = field(default_factory=dict)
