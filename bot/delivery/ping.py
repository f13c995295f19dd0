"""Calls a player who has not noticed their turn: once, and tidied away afterwards."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery.context import TableContext
from bot.delivery.errors import Undelivered
from bot.delivery.throttle import Urgency
from bot.engine.capabilities import time_limit
from bot.screens.table import ping_note
from bot.tables.ports import Timer


class Ping:
    def __init__(self, context: TableContext, reaches: Callable[[int], bool]) -> None:
        self._context = context
        self._reaches = reaches
        self._timer: Timer | None = None
        # Each awaited person's decision number, which any move of theirs changes.
        self._awaited: dict[int, int] = {}
        self._turn = -1
        self._pinged: set[int] = set()
        self._message_id: int | None = None
        self._named: set[int] = set()

    def follow(self) -> None:
        context, awaited = self._context, self._who()
        if awaited:
            turn = context.runner.game.turn(context.runner.table.state).number
            if turn != self._turn:
                self._turn, self._pinged = turn, set()
        self._named = {user for user in self._named if awaited.get(user) == self._awaited.get(user)}
        self._tidy()
        changed, self._awaited = awaited != self._awaited, awaited
        due = awaited.keys() - self._pinged
        cut_off = {user for user in due if not self._reaches(user)}
        if changed or cut_off:
            if self._timer:
                self._timer.cancel()
            wait = 0 if cut_off else context.timing.ping_after
            self._timer = (
                context.clock.later(wait, partial(self._send, cut_off or due)) if due else None
            )

    def answered(self, user_id: int) -> None:
        self._named.discard(user_id)
        self._tidy()

    def _who(self) -> dict[int, int]:
        runner = self._context.runner
        table = runner.table
        if not table.started or table.ending or runner.view.clock.paused or not table.options.pings:
            return {}
        # Who is asked for a quick answer is a secret.
        if time_limit(runner.game, table.state) is not None:
            return {}
        seats = (table.seats[player] for player in runner.game.waiting_on(table.state))
        return {seat.user_id: seat.decision for seat in seats if seat.attended and seat.user_id}

    def _tidy(self) -> None:
        if self._message_id and not self._named:
            self._context.clock.start(partial(self._context.channel.delete, self._message_id))
            self._message_id = None

    async def _send(self, users: set[int]) -> None:
        context = self._context
        users = (users & self._awaited.keys()) - self._pinged
        if not users or context.channel.shut or not context.allowed():
            return
        self._pinged |= users
        self._named |= users
        if self._awaited.keys() - self._pinged:
            others = self._awaited.keys() - self._pinged
            self._timer = context.clock.later(
                context.timing.ping_after, partial(self._send, others)
            )
        note = ping_note(
            context.runner.view, sorted(self._named), sorted(users), context.clock.now()
        )
        with suppress(Undelivered):
            sent = (await context.channel.send(note, secrets.token_hex(12), Urgency.POST)).id
            older, self._message_id = self._message_id, sent
            self._tidy()
            if self._message_id:
                await context.remember(call_id=sent)
            if older:
                await context.channel.delete(older)
