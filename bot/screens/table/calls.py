"""The two short messages that call on players: a race and a ping."""

from collections.abc import Sequence

from bot.panels.panel import Button, Note, control
from bot.screens.table.parts import countdown, duration, table_names
from bot.tables.runner import TableRunner
from bot.tables.table import Table
from bot.wording import listed, say

SLAP = "✋"


def slaps_on_table(table: Table) -> bool:
    return table.started and not table.ending and table.rules.get("false_slap", "off") != "off"


def hand_button(table: Table) -> Button:
    return Button(say("table.my_hand"), control("hand", table.id), "primary", "🃏")


def race_note(runner: TableRunner, button: bool) -> Note:
    table = runner.table
    name = table_names(table)[runner.game.turn(table.state).player].text
    if not button:
        return Note(say("table.race_reaction", name=name))
    slap = Button(say("table.slap"), control("slap", table.id), "danger", SLAP)
    return Note(say("table.race_button", name=name), (slap,))


def ping_note(
    runner: TableRunner, named: Sequence[int], notified: Sequence[int], now: float
) -> Note:
    table = runner.table
    who = listed(f"<@{user_id}>" for user_id in named)
    more_time = Button(say("hand.more_time"), control("time", table.id), emoji="⏳")
    return Note(
        say(
            "table.ping",
            who=who,
            time=duration(runner.deadline - now),
            when=countdown(runner.deadline),
        ),
        (hand_button(table), more_time),
        tuple(notified),
    )
