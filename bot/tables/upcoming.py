"""What happens next at a table if nobody does anything."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.tables.race import Race
from bot.tables.view import TableView


@dataclass(frozen=True, slots=True)
class RaceEnds:
    at: float
    race: Race


@dataclass(frozen=True, slots=True)
class ComputerMoves:
    at: float
    player: int


@dataclass(frozen=True, slots=True)
class TimeIsShort:
    at: float


@dataclass(frozen=True, slots=True)
class TimeIsUp:
    at: float


Upcoming: TypeAlias = RaceEnds | ComputerMoves | TimeIsShort | TimeIsUp


def upcoming(view: TableView, race: Race | None, computer_seconds: float) -> Upcoming | None:
    table, clock = view.table, view.clock
    if table.ending or clock.paused:
        return None
    if race:
        return RaceEnds(race.due(), race)
    for player in view.game.waiting_on(table.state) if table.started else ():
        if not table.seats[player].attended:
            # Someone playing alone holds nobody up, so they keep their whole time.
            alone = table.people == [player]
            at = clock.deadline if alone else clock.asked_at + computer_seconds
            return ComputerMoves(at, player)
    if not clock.warned:
        return TimeIsShort(clock.deadline - clock.warning)
    return TimeIsUp(clock.deadline)
