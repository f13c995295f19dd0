"""Deletes what a killed bot left beside a table: a race, a ping, or a copy of the table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord

from bot.delivery.channel_surface import ChannelSurface
from bot.delivery.context import TableContext
from bot.delivery.errors import Undelivered
from bot.delivery.throttle import Urgency
from bot.screens.table.calls import race_text
from bot.screens.table.controls import MoreTime, ShowHand, Slap, Start
from bot.tables.view import TableView


async def clear_leftovers(context: TableContext, surface: ChannelSurface) -> None:
    """A kill can come before a message's id is saved, so the channel itself is read."""
    runner, view = context.runner, context.runner.view
    resumed = view.table
    found = set() if resumed.slow else {resumed.call_id}
    # Two races must not be on screen at once. All else waits until every player has been told.
    urgency = Urgency.POST if runner.race else Urgency.TIDY
    with suppress(Undelivered):
        # Without Read Message History, there are none.
        if recent := await surface.recent(urgency):
            found = {at for at in found if at and at < recent[-1].id}
            with context.publicly():
                found |= {m.id for m in recent if context.api.wrote(m) and _is_spare(m, view)}
    current = {runner.table.message_id, runner.table.call_id if resumed.slow else None}
    for message_id in sorted(filter(None, found - current - await surface.posted())):
        await surface.delete(message_id, urgency)


def _is_spare(message: discord.Message, view: TableView) -> bool:
    table, controls = view.table, set(_controls(message.components))
    if message.flags.components_v2:
        return not controls.isdisjoint((str(ShowHand(table.id)), str(Start(table.id))))
    if table.slow:
        # This turn's notice, if it was never saved, is given back by its nonce.
        earlier = message.created_at.timestamp() < view.clock.asked_at
        old = earlier or message.id < (table.call_id or 0)
        return old and controls == {str(ShowHand(table.id))}
    if controls:
        return not controls.isdisjoint((str(MoreTime(table.id)), str(Slap(table.id))))
    return any(message.content == race_text(table, p, False) for p in range(len(table.seats)))


def _controls(components: list[Any]) -> Iterator[str]:
    for component in components:
        yield from _controls(getattr(component, "children", []))
        if custom_id := getattr(component, "custom_id", None):
            yield custom_id
