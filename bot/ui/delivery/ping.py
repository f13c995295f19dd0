"""Calls a player who has not noticed their turn: once, and tidied away afterwards."""

import secrets
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.tables.ports import Timer
from bot.ui.delivery.throttle import Urgency
from bot.ui.delivery.trouble import Undelivered
from bot.ui.table import ping_note

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage


class Ping:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._timer: Timer | None = None
        # Each awaited person's decision number, which any move of theirs changes.
        self._awaited: dict[int, int] = {}
        self._turn = -1
        self._pinged: set[int] = set()
        self._message_id: int | None = None
        self._named: set[int] = set()

    def follow(self) -> None:
        stage, awaited = self._stage, self._who()
        if awaited:
            turn = stage.live.game.turn(stage.live.table.state).number
            if turn != self._turn:
                self._turn, self._pinged = turn, set()
        self._named = {user for user in self._named if awaited.get(user) == self._awaited.get(user)}
        self._tidy()
        changed, self._awaited = awaited != self._awaited, awaited
        due = awaited.keys() - self._pinged
        cut_off = {user for user in due if not stage.reaches(user)}
        if changed or cut_off:
            if self._timer:
                self._timer.cancel()
            wait = 0 if cut_off else stage.timing.ping_after
            self._timer = (
                stage.clock.later(wait, partial(self._send, cut_off or due)) if due else None
            )

    def answered(self, user_id: int) -> None:
        self._named.discard(user_id)
        self._tidy()

    def _who(self) -> dict[int, int]:
        live = self._stage.live
        table = live.table
        if not table.started or table.ending or live.paused or not table.options.pings:
            return {}
        # Who is asked for a quick answer is a secret.
        if live.game.time_limit(table.state) is not None:
            return {}
        seats = (table.seats[player] for player in live.game.waiting_on(table.state))
        return {seat.user_id: seat.decision for seat in seats if seat.attended and seat.user_id}

    def _tidy(self) -> None:
        if self._message_id and not self._named:
            self._stage.clock.start(partial(self._stage.channel.delete, self._message_id))
            self._message_id = None

    async def _send(self, users: set[int]) -> None:
        stage = self._stage
        users = (users & self._awaited.keys()) - self._pinged
        if not users or stage.channel.shut or not stage.allowed():
            return
        self._pinged |= users
        self._named |= users
        if self._awaited.keys() - self._pinged:
            others = self._awaited.keys() - self._pinged
            self._timer = stage.clock.later(stage.timing.ping_after, partial(self._send, others))
        note = ping_note(stage.live, sorted(self._named), sorted(users), stage.clock.now())
        with suppress(Undelivered):
            sent = (await stage.channel.send(note, secrets.token_hex(12), Urgency.POST)).id
            older, self._message_id = self._message_id, sent
            self._tidy()
            if self._message_id:
                await stage.remember(call_id=sent)
            if older:
                await stage.channel.delete(older)
