"""Calls a player who has not noticed their turn: once, and tidied away afterwards."""

import secrets
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.delivery.errors import Undelivered
from bot.delivery.throttle import Urgency
from bot.screens.table import ping_note
from bot.tables.ports import Timer

if TYPE_CHECKING:
    from bot.delivery.display import TableDisplay


class Ping:
    def __init__(self, display: "TableDisplay") -> None:
        self._display = display
        self._timer: Timer | None = None
        # Each awaited person's decision number, which any move of theirs changes.
        self._awaited: dict[int, int] = {}
        self._turn = -1
        self._pinged: set[int] = set()
        self._message_id: int | None = None
        self._named: set[int] = set()

    def follow(self) -> None:
        display, awaited = self._display, self._who()
        if awaited:
            turn = display.runner.game.turn(display.runner.table.state).number
            if turn != self._turn:
                self._turn, self._pinged = turn, set()
        self._named = {user for user in self._named if awaited.get(user) == self._awaited.get(user)}
        self._tidy()
        changed, self._awaited = awaited != self._awaited, awaited
        due = awaited.keys() - self._pinged
        cut_off = {user for user in due if not display.reaches(user)}
        if changed or cut_off:
            if self._timer:
                self._timer.cancel()
            wait = 0 if cut_off else display.timing.ping_after
            self._timer = (
                display.clock.later(wait, partial(self._send, cut_off or due)) if due else None
            )

    def answered(self, user_id: int) -> None:
        self._named.discard(user_id)
        self._tidy()

    def _who(self) -> dict[int, int]:
        runner = self._display.runner
        table = runner.table
        if not table.started or table.ending or runner.paused or not table.options.pings:
            return {}
        # Who is asked for a quick answer is a secret.
        if runner.game.time_limit(table.state) is not None:
            return {}
        seats = (table.seats[player] for player in runner.game.waiting_on(table.state))
        return {seat.user_id: seat.decision for seat in seats if seat.attended and seat.user_id}

    def _tidy(self) -> None:
        if self._message_id and not self._named:
            self._display.clock.start(partial(self._display.channel.delete, self._message_id))
            self._message_id = None

    async def _send(self, users: set[int]) -> None:
        display = self._display
        users = (users & self._awaited.keys()) - self._pinged
        if not users or display.channel.shut or not display.allowed():
            return
        self._pinged |= users
        self._named |= users
        if self._awaited.keys() - self._pinged:
            others = self._awaited.keys() - self._pinged
            self._timer = display.clock.later(
                display.timing.ping_after, partial(self._send, others)
            )
        note = ping_note(display.runner, sorted(self._named), sorted(users), display.clock.now())
        with suppress(Undelivered):
            sent = (await display.channel.send(note, secrets.token_hex(12), Urgency.POST)).id
            older, self._message_id = self._message_id, sent
            self._tidy()
            if self._message_id:
                await display.remember(call_id=sent)
            if older:
                await display.channel.delete(older)
