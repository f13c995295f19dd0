"""A page of a leaderboard, with the caller's own row."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.club.periods import SPANS, Span
from bot.club.ratings import PROVISIONAL_GAMES
from bot.engine import AnyGame
from bot.panels.names import names_of
from bot.panels.panel import Button, Divider, Panel, panel, row
from bot.panels.text import lines
from bot.screens.club.controls import ShowBoard, ShowSeason
from bot.screens.club.parts import ACCENT, pager, play_command, rating_text, record_text, tabs
from bot.screens.story import seconds
from bot.storage.stats import ORDERS, PAGE_LENGTH, Leaderboard, Order, Standing
from bot.wording import say


class Choice(NamedTuple):
    game: str
    order: Order
    span: Span
    page: int = 0

    @classmethod
    def of(cls, game: AnyGame, order: Order, span: Span, page: int = 0) -> "Choice":
        return cls(game.key, order if order in orders_of(game) else "wins", span, page)

    def control(self, **change: Any) -> ShowBoard:
        return replace(ShowBoard(self.game, self.order, self.span, 0, *change), **change)


def orders_of(game: AnyGame) -> list[Order]:
    # Only a game with a slap mode has races.
    return [order for order in ORDERS if order != "slaps" or "slap" in game.house_rules]


def leaderboard_panel(
    game: AnyGame, games: Sequence[AnyGame], choice: Choice, board: Leaderboard
) -> Panel:
    """`games` are those that its buttons may lead to."""
    rows, apart = board_rows(board, choice)
    own = lines(apart, _why_no_place(game, choice, board))
    shown = [*board.standings, *([board.caller] if board.caller and apart else [])]
    spans = tabs(
        {span: say(f"stats.span_tab.{span}") for span in SPANS},
        choice.span,
        lambda span: choice.control(span=span),
    )
    assert spans
    by = "gain" if choice.order == "rating" and choice.span != "all" else choice.order
    pages = -(-board.players // PAGE_LENGTH)
    marked = choice.order != "slaps" and any(
        s.totals.provisional and s.totals.rated_games for s in shown
    )
    return panel(
        lines(
            say("stats.board.title", game=game.title),
            "-# "
            + _dotted(
                say(f"stats.board.by.{by}"),
                say(f"stats.span.{choice.span}"),
                say("stats.board.page", page=board.page + 1, of=pages) if pages > 1 else None,
            ),
        ),
        rows or say(f"stats.board.empty.{choice.span}"),
        Divider() if own and board.standings else None,
        own,
        say("stats.provisional_note", games=PROVISIONAL_GAMES) if marked else None,
        pager(board.page, board.page + 1 < pages, lambda page: choice.control(page=page)),
        tabs(
            {order: say(f"stats.order.{order}") for order in orders_of(game)},
            choice.order,
            lambda order: choice.control(order=order),
        ),
        row(*spans.buttons, Button(say("seasons.open"), ShowSeason(game.key))),
        tabs({g.key: g.title for g in games}, game.key, lambda key: choice.control(game=key)),
        accent=ACCENT,
    )


def board_rows(board: Leaderboard, choice: Choice) -> tuple[str, str]:
    """The page's rows, and the caller's own if it is on another page."""
    caller = board.caller
    apart = [caller] if caller and caller.rank and caller not in board.standings else []
    shown = [*board.standings, *apart]
    rows = [
        _row(standing, name.text, choice, standing is caller)
        for standing, name in zip(shown, names_of((s.name, False) for s in shown), strict=True)
    ]
    return lines(*rows[: len(board.standings)]), lines(*rows[len(board.standings) :])


def _dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def _row(standing: Standing, name: str, choice: Choice, is_caller: bool) -> str:
    totals = standing.totals
    rating = rating_text(totals) if totals.rated_games else None
    rated = rating and say("stats.board.rated", rating=rating)
    slap = None if totals.median_slap_ms is None else seconds(totals.median_slap_ms)
    slap_detail = slap and say("stats.board.slap", time=slap)
    figure: str | None
    if choice.order == "rating" and choice.span != "all":
        figure, detail = f"{totals.gain:+d}", _dotted(record_text(totals), rated, slap_detail)
    elif choice.order == "rating":
        figure, detail = rating, _dotted(record_text(totals), slap_detail)
    elif choice.order == "wins":
        figure = say("stats.wins", count=totals.wins)
        if rated and choice.span != "all":
            rated = f"{rated} ({totals.gain:+d})"
        detail = _dotted(say("stats.games", count=totals.games), rated, slap_detail)
    else:
        fastest = say("stats.board.fastest", time=seconds(totals.fastest_slap_ms or 0))
        figure, detail = slap, _dotted(fastest, say("stats.slaps", count=totals.slaps))
    line = "stats.board.own_row" if is_caller else "stats.board.row"
    return lines(say(line, rank=standing.rank, name=name, figure=figure), f"-# {detail}")


def _why_no_place(game: AnyGame, choice: Choice, board: Leaderboard) -> str | None:
    caller = board.caller
    if caller and caller.rank:
        return None
    if board.caller_off_board:
        return say("stats.board.taken_off")
    how = say(f"stats.board.how.{choice.order}", play=play_command(game))
    if caller and not caller.totals.finished:
        return lines(say("stats.board.only_left"), how)
    if not caller and board.caller_played_solo:
        stats = f"`/{game.key} stats`" if game.adults_only else "`/stats`"
        return lines(say("stats.board.only_solo", stats=stats), how)
    return how
