"""One player's private hand, kept current through the token of their latest tap."""

from collections import deque
from collections.abc import Callable
from functools import partial

from bot.delivery.context import TableContext
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle, Sent
from bot.delivery.updater import Updater
from bot.panels.panel import Message
from bot.screens.table import hand_panel, taken_down


class HandMessage(Updater):
    def __init__(self, context: TableContext, user_id: int, on_lost: Callable[[], None]) -> None:
        super().__init__(context.clock, context.timing.hand_gap)
        self._context = context
        self._user_id = user_id
        self._on_lost = on_lost
        self._id: int | None = None
        self._handle: Handle | None = None
        # Hands that have been replaced, on which a slow phone may yet tap.
        self._deleted: deque[int] = deque(maxlen=8)
        self._focus = ""
        self._notice = ""
        self._set_at: object = None

    @property
    def reachable(self) -> bool:
        """It can be updated, or is being opened now."""
        return self._writers > 0 or bool(self._handle and self._handle.works(self.clock.now()))

    async def answer(self, reply: Reply, focus: str = "", notice: str = "") -> None:
        """Show the hand as the answer to a tap. It replaces any older one."""
        self._focus, self._notice = focus, notice
        self._set_at = self._moment()
        self.hurry()
        self._stale = False
        message = self._render() or taken_down()
        try:
            gone = reply.tapped_id in self._deleted
            self._adopt(await (reply.private if gone else reply.update)(message))
        except Undelivered:
            # The move stands, so show it through the older token.
            self.shown, self._stale = None, True
            raise

    async def push(self) -> bool:
        handle = self._handle
        if handle is None or not handle.works(self.clock.now()):
            return False
        if self._set_at != self._moment():
            self._focus = self._notice = ""
        elif self._focus and self.shown and self._context.allowed():
            # An edit would close a menu that they have open.
            return False
        message = self._render()
        if message is None or self.shows(message):
            return False
        try:
            self.shown = await self._context.api.edit_own(handle, message, self.shown)
        except Undelivered as failure:
            if failure.problem is not Problem.UNAVAILABLE and self._handle is handle:
                self._handle = None
                self.clock.later(0, self._lost)
            raise
        return True

    async def _lost(self) -> None:
        self._on_lost()

    def _adopt(self, sent: Sent) -> None:
        if sent.id in self._deleted:
            # A newer hand came while this answer was on its way, and that one stays.
            self._stale = True
            return
        if self._id and self._id != sent.id and self._handle:
            self._deleted.append(self._id)
            self.clock.start(partial(self._delete, self._handle, self._id))
        self._id, self._handle, self.shown = sent.id, sent.handle, sent

    async def _delete(self, handle: Handle, message_id: int) -> None:
        if not await self._context.api.delete_own(handle) and message_id in self._deleted:
            self._deleted.remove(message_id)

    def _moment(self) -> object:
        """A sub-menu or notice lasts until this changes."""
        runner = self._context.runner
        table, player = runner.table, runner.table.player(self._user_id)
        if player is None or table.ending:
            return None
        seat = table.seats[player]
        if not self._focus:
            return seat.decision, len(runner.view.history)
        return seat.decision, seat.status, runner.race is not None

    def _render(self) -> Message | None:
        context = self._context
        allowed = context.allowed()
        if not allowed:
            return None if allowed is None else taken_down()
        warning = context.channel.warning(for_host=self._user_id == context.runner.table.host)
        return hand_panel(
            context.runner.view, context.screens, self._user_id, self._focus, self._notice, warning
        )
