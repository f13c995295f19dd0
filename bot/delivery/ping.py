"""Calls a player who has not noticed their turn: once, and tidied away afterwards."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from bot.delivery.context import TableContext
from bot.delivery.errors import Undelivered
from bot.delivery.surface import passing_nonce
from bot.delivery.throttle import Urgency
from bot.engine.capabilities import time_limit
from bot.screens.table import ping_note
from bot.tables.ports import Timer


class State(Enum):
    DUE = auto()
    ON_SCREEN = auto()
    # They have had this turn's ping, or want none.
    DONE = auto()


@dataclass
class _Call:
    # Their decision number, which any move of theirs changes.
    decision: int
    at: float
    state: State = State.DUE


class Ping:
    def __init__(self, context: TableContext, reaches: Callable[[int], bool]) -> None:
        self._context = context
        self._reaches = reaches
        self._calls: dict[int, _Call] = {}
        self._turn = -1
        self._timer: Timer | None = None
        self._message_id: int | None = None

    def follow(self) -> None:
        context, awaited = self._context, self._awaited()
        now, runner = context.clock.now(), context.runner
        if awaited and (turn := runner.game.turn(runner.table.state).number) != self._turn:
            self._turn, self._calls = turn, {}
        for user_id, call in list(self._calls.items()):
            if awaited.get(user_id) != call.decision and call.state is State.DUE:
                del self._calls[user_id]
            elif awaited.get(user_id) != call.decision:
                call.state = State.DONE
        for user_id, decision in awaited.items():
            call = self._calls.setdefault(user_id, _Call(decision, now + context.timing.ping_after))
            if context.preferences_of(user_id).pings == "now" or not self._reaches(user_id):
                call.at = min(call.at, now)
        self._tidy()
        self._schedule()

    def answered(self, user_id: int) -> None:
        if user_id in self._in(State.ON_SCREEN):
            self._calls[user_id].state = State.DONE
            self._tidy()

    def _awaited(self) -> dict[int, int]:
        view = self._context.runner.view
        table = view.table
        if not table.started or table.ending or view.clock.paused or not table.options.pings:
            return {}
        # A ping that only its player sees would notify nobody.
        if table.place.alone:
            return {}
        # Who is asked for a quick answer is a secret.
        if time_limit(view.game, table.state) is not None:
            return {}
        seats = (table.seats[player] for player in view.game.waiting_on(table.state))
        seats = (seat for seat in seats if not table.just_called(seat))
        return {seat.user_id: seat.decision for seat in seats if seat.attended and seat.user_id}

    def _in(self, state: State) -> list[int]:
        return sorted(user_id for user_id, call in self._calls.items() if call.state is state)

    def _schedule(self) -> None:
        if self._timer:
            self._timer.cancel()
        clock, times = self._context.clock, [self._calls[user].at for user in self._in(State.DUE)]
        self._timer = None
        if times:
            self._timer = clock.later(min(times) - clock.now(), partial(self._send, min(times)))

    def _tidy(self) -> None:
        if self._message_id and not self._in(State.ON_SCREEN):
            self._context.clock.start(partial(self._context.surface.delete, self._message_id))
            self._message_id = None

    async def _send(self, due: float) -> None:
        context, called = self._context, []
        if context.surface.shut or not context.allowed() or not await context.runner.is_current():
            return
        calls = {user: self._calls[user] for user in self._in(State.DUE)}
        for user_id, call in calls.items():
            wanted = call.at <= due and (await context.look_up(user_id)).pings != "never"
            if call.at <= due and call.state is State.DUE and self._calls.get(user_id) is call:
                call.state = State.ON_SCREEN if wanted else State.DONE
                called += [user_id] if wanted else []
        self._schedule()
        if not called:
            return
        named = self._in(State.ON_SCREEN)
        with context.publicly():
            note = ping_note(context.runner.view, named, called, context.clock.now())
        with suppress(Undelivered):
            sent = await context.surface.send(note, passing_nonce(), Urgency.POST, by_token=True)
            older, self._message_id = self._message_id, sent.id
            self._tidy()
            if self._message_id:
                await context.remember(call_id=sent.id)
            if older:
                await context.surface.delete(older)
