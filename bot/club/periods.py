"""The stretches of time that totals are kept for. Weeks start on Monday, in UTC."""

from datetime import UTC, datetime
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
