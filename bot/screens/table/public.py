"""The table that everyone sees."""

from typing import Any

from bot.engine.capabilities import time_limit
from bot.panels.game_screens import GameScreens
from bot.panels.panel import Button, Panel, panel, row
from bot.panels.text import TEXT_LENGTH, length, lines
from bot.screens.table.calls import SLAP, hand_button, next_game_button, slaps_on_table
from bot.screens.table.controls import Join, ShowRules, Slap
from bot.screens.table.lobby import lobby_panel
from bot.screens.table.parts import last_moves, series_line, table_names, time_left
from bot.screens.table.recap import closed_panel, recap_panel
from bot.screens.table.rules import changed_rules
from bot.tables import lobby
from bot.tables.view import TableView
from bot.wording import listed, say


def table_panel(
    view: TableView, screens: GameScreens[Any], reactions: bool, short: bool = False
) -> Panel:
    table, game = view.table, view.game
    if table.ending == "finished":
        return recap_panel(view, screens)
    if table.ending:
        return closed_panel(view)
    if not table.started:
        return lobby_panel(view, screens)
    board = screens.board(game.view(table.state, None), table_names(table))
    title = f"### {game.title}"
    changed = changed_rules(game, table.rules)
    careful = say("table.false_slap_warning") if slaps_on_table(view) else None
    status = lines(
        _timer(view),
        series_line(table),
        say("table.house_rules", rules=listed(changed)) if changed else None,
        careful,
    )
    may_join = any(seat.level for seat in table.seats)
    slap = slaps_on_table(view) and not reactions
    buttons = row(
        hand_button(table),
        Button(say("table.slap"), Slap(table.id), "danger", SLAP) if slap else None,
        Button(say("table.rules"), ShowRules(table.game, 0), emoji="📖"),
        Button(say("table.take_seat"), Join(table.id)) if may_join else None,
        next_game_button(table) if lobby.seats_to_spare(table, game) else None,
    )
    if short:
        text = lines(f"-# {game.title}", board.short or board.text, _timer(view), careful)
        return panel(text, buttons, accent=board.accent)
    room = TEXT_LENGTH - length(title + board.text + status) - 10
    story = lines(last_moves(view, screens, 5, room), status)
    return panel(title, board.picture, board.text, story, buttons, accent=board.accent)


def taken_down() -> Panel:
    """Stands in for an adults' game where it may no longer be shown. It names no game."""
    return panel(say("table.ending.age_gate"))


def _timer(view: TableView) -> str | None:
    table, game = view.table, view.game
    if view.clock.paused and table.place.private:
        return say("table.paused")
    on_a_person = any(table.seats[player].attended for player in game.waiting_on(table.state))
    # A quick answer always shows its timer, so that it does not tell who was asked.
    if on_a_person or time_limit(game, table.state) is not None:
        return time_left(view)
    return None
