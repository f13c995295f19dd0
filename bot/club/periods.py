"""The stretches of time that totals are kept for. Weeks start on Monday, in UTC."""

from datetime import UTC, datetime, timedelta
from math import inf
from typing import Literal

Span = Literal["all", "month", "week"]
SPANS: tuple[Span, ...] = ("all", "month", "week")

ALL_TIME = "all"
# Games against computers alone are totalled apart, as if they were a period of their own.
SOLO = "solo"


def period(span: Span, moment: float) -> str:
    """The stored name of the week, month or all time that holds this Unix time."""
    formats = {"all": ALL_TIME, "month": "month %Y-%m", "week": "week %G-%V"}
    return datetime.fromtimestamp(moment, UTC).strftime(formats[span])


def bounds(name: str) -> tuple[float, float]:
    """When a period starts, and when the next one does."""
    if name.startswith("month"):
        start = datetime.strptime(name, "month %Y-%m").replace(tzinfo=UTC)
        return start.timestamp(), (start + timedelta(days=31)).replace(day=1).timestamp()
    if name.startswith("week"):
        start = datetime.strptime(f"{name}-1", "week %G-%V-%u").replace(tzinfo=UTC)
        return start.timestamp(), (start + timedelta(weeks=1)).timestamp()
    return -inf, inf
