"""What is stored beside an open table so that it can be found, and woken, without loading it."""

from bot.tables.pace import DAY
from bot.tables.records import Listing
from bot.tables.upcoming import ComputerMoves, upcoming
from bot.tables.view import TableView

# A live game in a private place that nobody comes back to is closed after this long.
PAUSED_DAYS = 7
# What a loaded table does at once is left to it for this long. After that it must have crashed.
GRACE_SECONDS = 60


def listing_of(view: TableView, now: float) -> Listing:
    table, place = view.table, view.table.place
    return Listing(
        place_key=place.key,
        channel_id=place.channel_id,
        parent_id=place.parent_id,
        game=table.game,
        opened_at=table.opened_at,
        follows=table.follows,
        slow=table.slow,
        wake_at=wake_at(view, now),
        players=tuple(seat.user_id for seat in table.seats if seat.held and seat.user_id),
        lobby_host=None if table.started else table.host,
    )


def wake_at(view: TableView, now: float) -> float | None:
    """When the table must be loaded if nobody taps. None for one that is always loaded."""
    table, clock = view.table, view.clock
    if not table.on_demand:
        return None
    if not table.started:
        return clock.deadline
    if not table.slow:
        return now + PAUSED_DAYS * DAY
    if isinstance(due := upcoming(view, None, 0), ComputerMoves):
        return due.at + GRACE_SECONDS
    if not (clock.told and view.game.waiting_on(table.state)):
        return clock.asked_at + GRACE_SECONDS
    return clock.deadline if clock.reminded else clock.deadline - clock.warning
