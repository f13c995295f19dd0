"""One player's private hand, kept current through the token of their latest tap."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial

import discord

from bot.delivery.context import TableContext
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle, Sent, Token
from bot.delivery.updater import Updater
from bot.panels.panel import Message
from bot.screens.table import hand_panel, taken_down

# Where the chat cannot be heard, a hand this old is taken to be buried.
BURIED_SECONDS = 45


class Turn(Enum):
    OTHERS = auto()
    # It has fallen to this hand, which comes to the bottom if it is buried.
    CALLED = auto()
    IN_VIEW = auto()
    # Its owner has tapped since, so it must stay under their finger.
    CHOOSING = auto()


class HandMessage(Updater):
    def __init__(
        self,
        context: TableContext,
        user_id: int,
        on_lost: Callable[[], None],
        table_moving: Callable[[], bool],
    ) -> None:
        super().__init__(context.clock, context.timing.hand_gap)
        self._context = context
        self._user_id = user_id
        self._on_lost = on_lost
        self._table_moving = table_moving
        self._id: int | None = None
        self._handle: Handle | None = None
        # Hands that have been replaced, on which a slow phone may yet tap.
        self._deleted: deque[int] = deque(maxlen=8)
        # Shown until the game starts.
        self.offers_lesson = False
        self._focus = ""
        self._notice = ""
        self._set_at: object = None
        self._turn = Turn.OTHERS
        self._turn_number = 0
        # The id of the newest private message that its owner has had here.
        self._last_private = 0

    @property
    def reachable(self) -> bool:
        """It can be updated, or is being opened now."""
        return self._writers > 0 or bool(self._handle and self._handle.works(self.clock.now()))

    @property
    def token(self) -> Token | None:
        return self._handle.token if self._handle and self._handle.works(self.clock.now()) else None

    @property
    def choosing(self) -> bool:
        return self._turn is Turn.CHOOSING

    def follow(self) -> None:
        runner = self._context.runner
        table = runner.table
        asked = runner.game.waiting_on(table.state) if table.started and not table.ending else ()
        if (player := table.player(self._user_id)) not in asked or not table.seats[player].attended:
            self._turn = Turn.OTHERS
        elif self._turn is Turn.OTHERS or self._turn_number != runner.game.turn(table.state).number:
            self._turn = Turn.CALLED
        self._turn_number = runner.game.turn(table.state).number if table.started else 0
        self.poke()

    def table_moved(self) -> None:
        if self._turn is Turn.IN_VIEW:
            self._turn = Turn.CALLED
        self.poke()

    def covered_by(self, message_id: int) -> None:
        self._last_private = message_id

    async def answer(self, reply: Reply, focus: str = "", notice: str = "") -> None:
        """Show the hand as the answer to a tap. It replaces any older one."""
        self._focus, self._notice = focus, notice
        self._set_at = self._moment()
        if self._turn is not Turn.OTHERS:
            self._turn = Turn.CHOOSING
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
        moves = False
        if self._turn is Turn.CALLED and not self._table_moving():
            self._turn, moves = Turn.IN_VIEW, self._buried() and handle.token.follow_ups >= 1
        if message is None or (self.shows(message) and not moves):
            return False
        try:
            if moves:
                await self._move(handle, message)
            else:
                self.shown = await self._context.api.edit_own(handle, message, self.shown)
        except Undelivered as failure:
            if failure.problem is not Problem.UNAVAILABLE and self._handle is handle:
                self._handle = None
                self.clock.later(0, self._lost)
            raise
        return True

    def _buried(self) -> bool:
        context, message_id = self._context, self._id or 0
        age = self.clock.now() - discord.utils.snowflake_time(message_id).timestamp()
        unheard = not context.surface.has_channel and age > BURIED_SECONDS
        return max(context.last_post, self._last_private) > message_id or unheard

    async def _move(self, handle: Handle, message: Message) -> None:
        api = self._context.api
        try:
            sent = await api.follow_up(handle.token, message)
        except Undelivered:
            self.shown = await api.edit_own(handle, message, self.shown)
            return
        if self._handle is handle and not self.choosing:
            self._adopt(sent)
        elif sent.handle:
            # They tapped the old one meanwhile, so that one stays.
            self._deleted.append(sent.id)
            await self._delete(sent.handle, sent.id)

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
        with self._context.privately(self._user_id):
            return self._panel()

    def _panel(self) -> Message | None:
        context = self._context
        allowed = context.allowed()
        if not allowed:
            return None if allowed is None else taken_down()
        warning = context.surface.warning(for_host=self._user_id == context.runner.table.host)
        return hand_panel(
            context.runner.view,
            context.screens,
            self._user_id,
            self._focus,
            self._notice,
            warning,
            context.preferences_of(self._user_id).confirm,
            self.offers_lesson,
        )
