"""All of a table's waits, as one value."""

from dataclasses import dataclass

from bot.tables.table import Options

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@dataclass(frozen=True, slots=True)
class Pace:
    """In seconds."""

    turn: float
    # For an answer out of turn, when several people play.
    answer: float
    # Discord's countdown can freeze on a phone, so the end is also announced, this long before.
    warning: float
    # A lobby closes after this long with no change.
    lobby: float
    lobby_warning: float
    # Then anyone seated may take a lobby over.
    host_silence: float


SLOW = {
    "hour": Pace(HOUR, HOUR, 15 * MINUTE, DAY, HOUR, HOUR),
    "day": Pace(DAY, DAY, 4 * HOUR, 3 * DAY, 4 * HOUR, DAY),
}


def pace_of(options: Options) -> Pace:
    turn = options.turn_seconds
    return SLOW.get(options.pace) or Pace(turn, turn / 2, 15, 15 * MINUTE, 2 * MINUTE, 2 * MINUTE)
