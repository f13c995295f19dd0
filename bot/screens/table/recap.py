"""A finished table: who wins, the standings, the highlights and Rematch."""

from typing import Any

from bot.engine import seen_by
from bot.panels.game_screens import GameScreens, Names
from bot.panels.names import names_of, unmarked
from bot.panels.panel import Button, Panel, panel, row
from bot.panels.text import TEXT_LENGTH, length, lines
from bot.screens.story import seconds
from bot.screens.table.controls import PlayAgain
from bot.screens.table.parts import (
    last_moves,
    review_button,
    series_line,
    table_names,
    winners_line,
)
from bot.tables import lobby
from bot.tables.events import (
    Slaps,
)
from bot.tables.records import GameResult
from bot.tables.results import FAIR_TURNS, dealt_in, ruling, walkover, won_for_them
from bot.tables.table import Table
from bot.tables.view import TableView
from bot.wording import listed, say

ACCENT = 0xFCCC50
HIGHLIGHTS = 3


def recap_panel(view: TableView, screens: GameScreens[Any]) -> Panel:
    table, names = view.table, table_names(view.table)
    board = screens.board(view.game.view(table.state, None), names)
    title = lines(f"## {verdict(view)}", f"-# {view.game.title}")
    standing = lines(_series(table, names), _ratings(view))
    room = TEXT_LENGTH - length(title + board.text + standing) - 10
    slap = _fastest_slap(view, names)
    best = screens.highlights(seen_by(view.history, None), names)[: HIGHLIGHTS - bool(slap)]
    highlights = lines(say("table.highlights"), *(f"- {line}" for line in (*best, slap) if line))
    if not (best or slap) or length(highlights) > room:
        highlights = ""
    review = review_button(table.game, table.id) if table.ending == "finished" else None
    return panel(
        title,
        board.picture,
        board.text,
        last_moves(view, screens, 2, room - length(highlights)),
        highlights,
        standing,
        row(_rematch(table.id, next_game=_series_goes_on(table)), review),
        accent=ACCENT,
    )


def closed_panel(view: TableView) -> Panel:
    """A table that closed with no game played out. Walking out of it may still have counted."""
    ratings = _ratings(view) if ratings_moved(view) else None
    return panel(lines(f"### {view.game.title}", verdict(view)), ratings)


def verdict(view: TableView) -> str:
    """How a table ended. A win that is a computer's is marked and explained."""
    if view.table.ending != "finished":
        return say(f"table.ending.{view.table.ending}")
    table, outcome = view.table, view.game.outcome(view.table.state)
    winners = outcome.winners if outcome else ()
    covered = [player for player in winners if won_for_them(table, view.game, player)]
    names = names_of((s.name, p in covered or not s.attended) for p, s in enumerate(table.seats))
    people = listed(unmarked(names[player]) for player in covered)
    return lines(
        winners_line([names[player].text for player in winners]),
        say("story.won_for_them", names=people) if covered else None,
    )


def result_panel(result: GameResult) -> Panel:
    """A finished table from its stored result, for one that a restart left looking unfinished."""
    names = names_of((seat.name, seat.level is not None) for seat in result.seats)
    pairs = zip(names, result.seats, strict=True)
    winners = [name.text for name, seat in pairs if seat.finish == "won"]
    return panel(
        f"## {winners_line(winners)}" if winners else say("table.over"),
        row(
            _rematch(result.table_id, next_game=False),
            review_button(result.game, result.table_id) if result.played_out else None,
        ),
        accent=ACCENT,
    )


def _rematch(table_id: str, next_game: bool) -> Button:
    label = say("table.next_game" if next_game else "table.rematch")
    return Button(label, PlayAgain(table_id), "primary", "🔁")


def _series_goes_on(table: Table) -> bool:
    scores = [seat.score for seat in table.seats]
    return bool(
        table.best_of and not lobby.series_decided(scores, table.series_game, table.best_of)
    )


def _series(table: Table, names: Names) -> str:
    if not table.best_of or _series_goes_on(table):
        return lines(series_line(table))
    top = max(seat.score for seat in table.seats)
    best = [name.text for name, seat in zip(names, table.seats, strict=True) if seat.score == top]
    return lines(series_line(table), say("table.series_won", names=listed(best), count=len(best)))


def rating_line(view: TableView, player: int) -> str:
    change = view.ratings[player]
    return say(
        "table.provisional" if change.provisional else "table.rating",
        name=unmarked(table_names(view.table)[player]),
        after=change.after,
        change=f"{change.after - change.before:+d}",
    )


def ratings_moved(view: TableView) -> bool:
    return any(change.after != change.before for change in view.ratings.values())


def _ratings(view: TableView) -> str:
    """A line for each person whose rating moved, or for whom the game counted in some other way."""
    table, moved, told = view.table, ratings_moved(view), []
    for player, name in enumerate(table_names(table)):
        rated = player in view.ratings and moved
        if (why := _why(view, player)) or rated:
            who = rating_line(view, player) if rated else unmarked(name)
            told.append(f"- {who} · {why}" if why else f"- {who}")
    note: str | None
    if table.unrated:
        note = say("table.unrated", why=say(f"table.why_unrated.{table.unrated}"))
    else:
        note = say("table.ratings_unmoved") if view.ratings and not moved else None
    if walkover(table):
        note = say("table.walkover", count=FAIR_TURNS)
    return lines(say("table.ratings") if told else None, *told, note)


def _why(view: TableView, player: int) -> str:
    table, seat = view.table, view.table.seats[player]
    finish, reason = ruling(table, view.game, player)
    if reason == "late" and finish == "void":
        return say("counting.too_late")
    if reason == "helped" and finish == "lost":
        return say("counting.helped_and_lost")
    if reason == "never_tapped" and seat.moved:
        return say("counting.reason.unfinished")
    if reason:
        why = say(f"counting.reason.{reason}")
        return say("counting.took_a_hint", why=why) if seat.helped and reason != "helped" else why
    if player not in view.ratings or view.ratings[player].weight == 1:
        return ""
    forfeit = all(ruling(table, view.game, other).finish != "lost" for other in dealt_in(table))
    return say("counting.forfeit" if forfeit and finish == "won" else "counting.repeat")


def _fastest_slap(view: TableView, names: Names) -> str | None:
    slaps = [
        (took, player)
        for event in view.history
        if isinstance(event, Slaps)
        for player, took in event.times
        if took is not None
    ]
    if not slaps:
        return None
    took, player = min(slaps)
    return say("table.fastest_slap", name=names[player].text, time=seconds(took))
