"""One player's private hand, kept current through the token of their latest tap."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.ui.delivery.api import Token
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.trouble import Trouble, Undelivered
from bot.ui.delivery.updater import Updater
from bot.ui.panel import Message
from bot.ui.table import hand_panel, taken_down

if TYPE_CHECKING:
    from bot.ui.delivery.stage import Stage


class HandMessage(Updater):
    def __init__(self, stage: "Stage", user_id: int) -> None:
        super().__init__(stage.clock, stage.timing.hand_gap)
        self._stage = stage
        self._user_id = user_id
        self._id: int | None = None
        self._token: Token | None = None
        self._focus = ""
        self._notice = ""
        self._set_at: object = None

    @property
    def reachable(self) -> bool:
        """It can be updated, or is being opened now."""
        return self._writers > 0 or bool(self._token and self._token.expires > self.clock.now())

    async def answer(self, reply: Reply, in_place: bool, focus: str = "", notice: str = "") -> None:
        """Show the hand as the answer to a tap. It replaces any older one."""
        self._focus, self._notice = focus, notice
        self._set_at = self._moment()
        self.hurry()
        self._stale = False
        message = self._render() or taken_down()
        try:
            message_id = await (reply.update if in_place else reply.private)(message)
        except Undelivered:
            # The move stands, so show it through the older token.
            self.shown, self._stale = None, True
            raise
        if self._id and self._id != message_id and self._token:
            self.clock.start(partial(self._discard, self._token, self._id))
        self._id, self._token, self.shown = message_id, reply.token, message

    async def push(self) -> bool:
        token, message_id = self._token, self._id
        if token is None or message_id is None or token.expires <= self.clock.now():
            return False
        if self._set_at != self._moment():
            self._focus = self._notice = ""
        elif self._focus and self.shown and self._stage.allowed():
            # An edit would close a menu that they have open.
            return False
        message = self._render()
        if message is None or message == self.shown:
            return False
        try:
            await self._stage.api.edit_own(token, message_id, message, self.shown)
        except Undelivered as failure:
            if failure.trouble is not Trouble.UNAVAILABLE and self._token is token:
                self._token = None
                self.clock.later(0, self._stage.ping.follow_soon)
            raise
        self.shown = message
        return True

    def _moment(self) -> object:
        """A sub-menu or notice lasts until this changes."""
        live = self._stage.live
        table, player = live.table, live.table.player(self._user_id)
        if player is None or table.ending:
            return None
        seat = table.seats[player]
        if not self._focus:
            return seat.decision, len(live.history)
        return seat.decision, seat.status, live.race is not None

    def _render(self) -> Message | None:
        stage = self._stage
        allowed = stage.allowed()
        if not allowed:
            return None if allowed is None else taken_down()
        warning = stage.warning(self._user_id)
        return hand_panel(stage.live, stage.face, self._user_id, self._focus, self._notice, warning)

    async def _discard(self, token: Token, message_id: int) -> None:
        if token.expires > self.clock.now():
            with suppress(Undelivered):
                await self._stage.api.delete_own(token, message_id)
