"""At a slow table, tells the player on turn once and reminds them once, whatever restarts."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from bot.delivery.context import TableContext
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.throttle import Urgency
from bot.engine.capabilities import openly_asked
from bot.screens.table.calls import direct_note, slow_note
from bot.tables.ports import Timer
from bot.tables.records import StorageFailure
from bot.tables.view import TableView
from bot.wording import Refusal


class SlowNotices:
    def __init__(self, context: TableContext, reaches: Callable[[int], bool]) -> None:
        self._context = context
        self._reaches = reaches
        self._message_id = context.runner.table.call_id
        self._timer: Timer | None = None
        self._sending = False

    @property
    def busy(self) -> bool:
        return self._sending or self._timer is not None

    def follow(self) -> None:
        context, view = self._context, self._context.runner.view
        if self._sending:
            return
        if self._message_id and (view.table.ending or view.table.call_id != self._message_id):
            context.tidy_away(self._message_id)
            self._message_id = None
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if awaited := _due(view):
            # Someone whose hand is open may be about to move.
            watching = all(
                self._reaches(user) and context.preferences_of(user).pings != "now"
                for user in awaited
            )
            at = view.clock.asked_at + context.timing.ping_after * watching
            self._timer = context.clock.later(at - context.clock.now(), self._send)

    def answered(self, user_id: int) -> None:
        """The notice stays until they move: it is their way back to the table."""

    async def _send(self) -> None:
        context, runner = self._context, self._context.runner
        self._timer = None
        if self._sending:
            return
        self._sending = True
        try:
            view = runner.view
            if not (_due(view) and context.allowed() and await runner.is_current()):
                return
            older, self._message_id = self._message_id, await self._tell(view) or self._message_id
            with suppress(StorageFailure, Refusal):
                await runner.told(view.clock, self._message_id)
            if older and older != self._message_id:
                context.tidy_away(older)
        except Undelivered:
            # Discord is down. The notice stays due, so the table is woken for it again.
            return
        finally:
            self._sending = False
        self.follow()

    async def _tell(self, view: TableView) -> int | None:
        """Gives the id of the public notice, if there is one."""
        context, table, notified = self._context, view.table, []
        named = _people(view, openly_asked(view.game, table.state))
        # The same after a crash, so that Discord drops the repeat.
        about = f"{table.id}/{view.clock.asked_at}/{view.clock.warned}"
        for user_id in dict.fromkeys((*named, *_due(view))):
            chosen = await context.look_up(user_id)
            if chosen.dm:
                with suppress(Undelivered), context.privately(user_id):
                    nonce = _nonce(f"{about}/{user_id}")
                    await context.api.send_direct(user_id, direct_note(view), nonce)
                    continue
            called = table.just_called(table.seats[table.player(user_id) or 0])
            if user_id in named and chosen.pings != "never" and (view.clock.warned or not called):
                notified.append(user_id)
        if not (named and table.options.pings) or table.place.alone or context.surface.shut:
            return None
        try:
            with context.publicly():
                note = slow_note(view, named, notified)
            return (await context.surface.send(note, _nonce(about), Urgency.POST)).id
        except Undelivered as failure:
            if failure.problem is Problem.UNAVAILABLE:
                raise
            return None


def _due(view: TableView) -> list[int]:
    """The people who are being waited for, if they are owed a notice."""
    table, clock = view.table, view.clock
    owed = not clock.told or (clock.warned and not clock.reminded)
    if not (owed and table.started) or table.ending or clock.paused:
        return []
    return _people(view, view.game.waiting_on(table.state))


def _people(view: TableView, players: tuple[int, ...]) -> list[int]:
    seats = (view.table.seats[player] for player in players)
    return [seat.user_id for seat in seats if seat.attended and seat.user_id]


def _nonce(about: str) -> str:
    return hashlib.sha256(about.encode()).hexdigest()[:24]
