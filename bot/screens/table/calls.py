"""The two short messages that call on players: a race and a ping."""

from collections.abc import Sequence

from bot.engine.capabilities import Racing, time_limit
from bot.panels.panel import Button, Note
from bot.screens.table.controls import MoreTime, NextGame, ShowHand, Slap
from bot.screens.table.parts import countdown, duration, table_names
from bot.tables.table import Table
from bot.tables.view import TableView
from bot.wording import listed, say

SLAP = "✋"


def slaps_on_table(view: TableView) -> bool:
    table, game = view.table, view.game
    playing = table.started and not table.ending
    return playing and isinstance(game, Racing) and game.punishes_false_slaps(table.rules)


def hand_button(table: Table) -> Button:
    return Button(say("table.my_hand"), ShowHand(table.id), "primary", "🃏")


def next_game_button(table: Table) -> Button:
    return Button(say("series.next_game"), NextGame(table.id))


def race_text(table: Table, player: int, button: bool) -> str:
    name = table_names(table)[player].text
    return say("table.race_button" if button else "table.race_reaction", name=name)


def race_note(view: TableView, button: bool) -> Note:
    table = view.table
    text = race_text(table, view.game.turn(table.state).player, button)
    slap = Button(say("table.slap"), Slap(table.id), "danger", SLAP)
    return Note(text, (slap,) if button else ())


def ping_note(view: TableView, named: Sequence[int], notified: Sequence[int], now: float) -> Note:
    table = view.table
    who = listed(f"<@{user_id}>" for user_id in named)
    more_time = Button(say("hand.more_time"), MoreTime(table.id), emoji="⏳")
    return Note(
        say(
            "table.ping",
            who=who,
            time=duration(view.clock.deadline - now),
            when=countdown(view.clock.deadline),
        ),
        (hand_button(table), more_time),
        tuple(notified),
    )


def slow_note(view: TableView, named: Sequence[int], notified: Sequence[int]) -> Note:
    phrase = "pace.turn" if time_limit(view.game, view.table.state) is None else "pace.answer"
    who = listed(f"<@{user_id}>" for user_id in named)
    text = say(phrase, who=who, when=countdown(view.clock.deadline))
    return Note(_as_due(view, text), (hand_button(view.table),), tuple(notified))


def direct_note(view: TableView) -> Note:
    """A DM is outside every age gate."""
    link, when = view.table.place.link, countdown(view.clock.deadline)
    if view.game.adults_only:
        return Note(_as_due(view, say("pace.direct_unnamed", link=link, when=when)))
    return Note(_as_due(view, say("pace.direct", game=view.game.title, link=link, when=when)))


def _as_due(view: TableView, notice: str) -> str:
    return say("pace.reminder", notice=notice) if view.clock.warned else notice
