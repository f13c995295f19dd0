"""The events that a table adds to its game's own."""

from bot.engine.events import Event, Player, PlayerEvent


class Back(PlayerEvent):
    kind = "back"


class Left(PlayerEvent):
    kind = "left"


class Removed(PlayerEvent):
    kind = "removed"


class Ejected(PlayerEvent):
    """By a moderator. They then leave."""

    kind = "ejected"


class Joined(PlayerEvent):
    kind = "joined"


class MoreTime(PlayerEvent):
    kind = "more_time"


class Hinted(Event):
    kind = "hint"


class TimedOut(PlayerEvent):
    kind = "timeout"
    # A computer now keeps the seat.
    away: bool


class Voted(PlayerEvent):
    kind = "vote"
    target: Player
    votes: int
    needed: int


class Slaps(Event):
    kind = "slaps"
    # Milliseconds, fastest first. None for a slap that came early.
    times: tuple[tuple[Player, int | None], ...]


class LateSlap(PlayerEvent):
    """It came after the race was decided, and changes nothing."""

    kind = "late_slap"
    millis: int


EVENTS = (
    Back,
    Left,
    Removed,
    Ejected,
    Joined,
    MoreTime,
    Hinted,
    TimedOut,
    Voted,
    Slaps,
    LateSlap,
)
