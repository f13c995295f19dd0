"""A finished season's table, and the announcement of its champion."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.club.periods import bounds
from bot.engine import AnyGame
from bot.panels.names import names_of
from bot.panels.panel import MENU_LENGTH, Button, Divider, Menu, Note, Option, Panel, panel, row
from bot.screens.club.controls import PickSeason, ShowSeason
from bot.screens.club.leaderboard import Choice, board_rows
from bot.screens.club.parts import ACCENT, pager
from bot.storage.stats import PAGE_LENGTH, Leaderboard
from bot.wording import listed, say

_CHAMPIONS_NAMED = 10


def _start(period: str) -> datetime:
    return datetime.fromtimestamp(bounds(period)[0], UTC)


def month_name(period: str) -> str:
    return say("seasons.month", date=_start(period))


def month_number(period: str) -> int:
    """A season as a control holds it."""
    return int(f"{_start(period):%Y%m}")


def champions_named(champions: Sequence[str]) -> str:
    names = [name.text for name in names_of((each, False) for each in champions[:_CHAMPIONS_NAMED])]
    if more := len(champions) - len(names):
        return say("seasons.several", names=", ".join(names), count=more)
    return listed(names)


def _crowned(game: AnyGame, period: str, champions: Sequence[str]) -> str:
    names, month = champions_named(champions), month_name(period)
    return say("seasons.champion", count=len(champions), names=names, game=game.title, month=month)


def announcement(game: AnyGame, period: str, champions: Sequence[str]) -> Note:
    """An adults' game names its champion only behind the button, which asks each reader's age."""
    gated = say("seasons.gated", game=game.title, month=month_name(period))
    table = Button(say("seasons.final_table"), ShowSeason(game.key, month_number(period)))
    return Note(gated if game.adults_only else _crowned(game, period, champions), (table,))


def _back(game: AnyGame) -> Button:
    return Button(say("seasons.this_season"), Choice(game.key, "rating", "month").control(page=0))


def no_seasons_panel(game: AnyGame) -> Panel:
    return panel(say("seasons.none", game=game.title), row(_back(game)), accent=ACCENT)


def season_panel(
    game: AnyGame, period: str, periods: Sequence[str], board: Leaderboard, champions: Sequence[str]
) -> Panel:
    rows, own = board_rows(board, Choice(game.key, "rating", "month"))
    # The menu moves with the season shown, so that every one can be reached.
    near = periods[max(0, periods.index(period) - MENU_LENGTH // 2) :][:MENU_LENGTH]
    options = tuple(Option(month_name(p), str(month_number(p)), chosen=p == period) for p in near)
    more = (board.page + 1) * PAGE_LENGTH < board.players
    return panel(
        say("seasons.title", game=game.title, month=month_name(period)),
        _crowned(game, period, champions) if champions else None,
        rows or say("seasons.empty"),
        Divider() if own else None,
        own,
        pager(board.page, more, lambda page: ShowSeason(game.key, month_number(period), page)),
        Menu(PickSeason(game.key), say("seasons.choose"), options) if len(periods) > 1 else None,
        row(_back(game)),
        accent=ACCENT,
    )
