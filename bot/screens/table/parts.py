"""Lines that the public table and the hands both use."""

from typing import Any, Literal

from bot.engine import seen_by
from bot.games.registry import PACKAGES
from bot.panels.game_screens import GameScreens, Names
from bot.panels.names import names_of
from bot.panels.panel import Button
from bot.panels.text import length
from bot.screens.story import tell
from bot.screens.table.controls import ShowReview
from bot.tables.table import Table
from bot.tables.view import TableView
from bot.wording import listed, say


def table_names(table: Table) -> Names:
    return names_of((seat.name, not seat.attended) for seat in table.seats)


def last_moves(view: TableView, screens: GameScreens[Any], count: int, room: int) -> str:
    """The latest lines of the public story that fit in `room` characters."""
    events = seen_by(view.history[-screens.story_span :], None)
    told = [f"> {line}" for line in tell(screens, events, table_names(view.table), None)[-count:]]
    while told and sum(length(line) + 1 for line in told) > room:
        del told[0]
    return "\n".join(told)


def countdown(when: float) -> str:
    return f"<t:{int(when)}:R>"


def duration(seconds: float) -> str:
    """Rounded to the largest unit that says it well."""
    for unit, size in (("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size or round(seconds) == size:
            return say(f"common.duration.{unit}", count=round(seconds / size))
    return say("common.duration.seconds", count=max(1, round(seconds)))


def time_left(view: TableView) -> str:
    """In words as well, since Discord's countdown can freeze on a phone."""
    started = view.table.started
    if view.clock.warned:
        phrase = "table.running_out" if started else "lobby.running_out"
        return say(phrase, time=duration(view.clock.warning))
    phrase = "table.time_left" if started else "lobby.time_left"
    return say(
        phrase,
        time=duration(view.clock.deadline - view.clock.asked_at),
        when=countdown(view.clock.deadline),
    )


def winners_line(winners: list[str]) -> str:
    return say("table.wins", names=listed(winners), count=len(winners))


def series_line(table: Table) -> str | None:
    if table.series_game == 1 and table.best_of is None:
        return None
    scores = zip(table_names(table), table.seats, strict=True)
    score = " · ".join(f"{name.text} {seat.score}" for name, seat in scores)
    if table.best_of:
        return say("table.round_robin", game=table.series_game, of=table.best_of, score=score)
    return say("table.series", game=table.series_game, score=score)


def review_button(game: str, table_id: str, shown: Literal["", "here"] = "") -> Button | None:
    """For a game that was played to its end."""
    if PACKAGES[game].reviewer is None:
        return None
    return Button(say("review.button"), ShowReview(table_id, shown), emoji="📈")
