"""The two short messages that call on players: a race and a ping."""

from collections.abc import Sequence

from bot.tables.live import Live
from bot.tables.table import Table
from bot.ui.panel import Button, Note, control
from bot.ui.table.parts import countdown, duration, table_names
from bot.wording import listed, say

SLAP = "✋"


def slaps_on_table(table: Table) -> bool:
    return table.started and not table.ending and table.rules.get("false_slap", "off") != "off"


def hand_button(table: Table) -> Button:
    return Button(say("table.my_hand"), control("hand", table.id), "primary", "🃏")


def race_note(live: Live, button: bool) -> Note:
    table = live.table
    name = table_names(table)[live.game.turn(table.state).player].text
    if not button:
        return Note(say("table.race_reaction", name=name))
    slap = Button(say("table.slap"), control("slap", table.id), "danger", SLAP)
    return Note(say("table.race_button", name=name), (slap,))


def ping_note(live: Live, named: Sequence[int], notified: Sequence[int], now: float) -> Note:
    table = live.table
    who = listed(f"<@{user_id}>" for user_id in named)
    more_time = Button(say("hand.more_time"), control("time", table.id), emoji="⏳")
    return Note(
        say(
            "table.ping", who=who, time=duration(live.deadline - now), when=countdown(live.deadline)
        ),
        (hand_button(table), more_time),
        tuple(notified),
    )
