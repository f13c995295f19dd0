"""Everything on screen for one table. Cogs tell it what happened, and never touch a message."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.delivery.api import Api
from bot.delivery.channel_surface import ChannelSurface
from bot.delivery.clock import LoopClock
from bot.delivery.context import TableContext
from bot.delivery.errors import Undelivered
from bot.delivery.hand_message import HandMessage
from bot.delivery.leftovers import clear_leftovers
from bot.delivery.ping import Ping
from bot.delivery.race_message import RaceMessage
from bot.delivery.reply import Reply
from bot.delivery.sent import Handle, Token
from bot.delivery.slow_notices import SlowNotices
from bot.delivery.surface import is_passing
from bot.delivery.table_message import TableMessage
from bot.delivery.throttle import Urgency
from bot.delivery.timing import Timing
from bot.delivery.token_surface import TokenSurface
from bot.engine.capabilities import time_limit
from bot.panels.game_screens import GameScreens
from bot.panels.panel import Message
from bot.screens.table import slaps_on_table
from bot.storage.preferences import PreferenceStore
from bot.tables.place import Place
from bot.tables.runner import TableRunner
from bot.tables.table import Ending


class TableDisplay:
    def __init__(
        self,
        runner: TableRunner,
        screens: GameScreens[Any],
        api: Api,
        clock: LoopClock,
        timing: Timing,
        age_restricted: Callable[[Place], bool | None],
        preferences: PreferenceStore,
        resumed: bool,
    ) -> None:
        """`resumed` says that the table was last shown by an earlier run of the bot."""
        self.runner = runner
        self.screens = screens
        place = runner.table.place
        self._channel = (
            None if place.private else ChannelSurface(api, clock, place, self._reopened, self._uses)
        )
        surface = self._channel or TokenSurface(api, clock, place, self._reopened)
        self._context = TableContext(
            runner, screens, surface, api, clock, timing, age_restricted, preferences
        )
        self._table = TableMessage(self._context, self._someone_choosing, self._table_moved)
        slow = runner.table.slow
        self._ping = (SlowNotices if slow else Ping)(self._context, self._reaches)
        self._race: RaceMessage | None = None
        self._last_race: RaceMessage | None = None
        self._hands: dict[int, HandMessage] = {}
        # Private panels for setting the game up, by message id. They go when it starts.
        self._set_up: dict[int, Handle] = {}
        if resumed and self._channel:
            clock.start(partial(clear_leftovers, self._context, self._channel))

    @property
    def busy(self) -> bool:
        return self._table.busy or (isinstance(self._ping, SlowNotices) and self._ping.busy)

    def show(self) -> None:
        context, race = self._context, self.runner.race
        self._table.follow()
        self._show_hands()
        self._ping.follow()
        while self._set_up and (self.runner.table.started or self.runner.table.ending):
            context.clock.start(partial(context.api.delete_own, self._set_up.popitem()[1]))
        if self._race and self._race.race is not race:
            context.clock.start(self._race.clear)
            self._race, self._last_race = None, self._race
        if race and not self._race and race.has_people and not race.called_off:
            self._race = RaceMessage(context, race)
            context.clock.start(self._race.run)

    async def open(self, reply: Reply) -> bool:
        """Make the lobby the answer to this command. False if it has to be posted apart."""
        self.tapped(reply)
        return await self._table.post(reply)

    async def close(self, ending: Ending) -> None:
        await self._context.close(ending)

    async def table_placed(self) -> None:
        """Wait for a table that has just opened, so that what follows lands below it."""
        await self._table.placed.wait()

    async def announce(self, message: Message, about: str) -> None:
        """Post beside the table, if that can be done. Each subject is posted once."""
        if self._context.allowed():
            with suppress(Undelivered):
                await self._context.surface.send(message, f"news{about}", Urgency.POST)

    def check_age_flag(self) -> None:
        """Takes the table down if its channel has lost the flag."""
        self._context.allowed()

    def tapped(self, reply: Reply) -> None:
        """A tap shows that Discord is there, and what the bot may do now."""
        reply.on_table = self.is_table(reply.tapped_id)
        self._context.preferences[reply.user_id] = reply.preferences
        self._context.discord_languages[reply.user_id] = reply.discord_language
        self._context.surface.tapped(reply)
        self.runner.heard_from(reply.user_id)
        self._table.hurry()
        if self.runner.view.clock.paused:
            self.runner.carry_on()

    def preferences_changed(self, reply: Reply) -> None:
        self._context.preferences[reply.user_id] = reply.preferences
        self.show()

    @asynccontextmanager
    async def answering(self, reply: Reply) -> AsyncIterator[HandMessage]:
        """Around a tap that is answered with its person's hand."""
        context, table, user_id = self._context, self._table, reply.user_id
        if user_id not in self._hands:
            hand = HandMessage(context, user_id, self._ping.follow, lambda: table.moving)
            self._hands[user_id] = hand
        spare = self._on_spare_table(reply)
        if self._channel and self._may_post_through_taps():
            reply.once_answered(partial(self._channel.follow_ups.add, reply.token))
        with ExitStack() as holding:
            holding.enter_context(self._hands[user_id].writing())
            if table.wants_token(reply) and not context.surface.has_channel:
                # Or it would be posted again for want of the token that it is about to get.
                holding.enter_context(table.writing())
            if table.wants_token(reply) or spare:
                await reply.acknowledge()
            try:
                yield self._hands[user_id]
            finally:
                # Only now, since requests on one token go one at a time and the hand comes first.
                table.adopt(reply)
        self._ping.answered(user_id)
        if spare and reply.tapped_handle:
            await context.api.delete_own(reply.tapped_handle)

    async def acknowledge(self, reply: Reply) -> bool:
        """Answer a tap whose effect the table shows. False if it is too late to answer silently."""
        if answered := await reply.acknowledge():
            self._table.adopt(reply)
        return answered

    async def set_up(self, reply: Reply, message: Message) -> None:
        """Answer with a private panel that is true only until the game starts."""
        sent = await reply.update(message)
        if sent.handle:
            self._set_up[sent.id] = sent.handle

    def is_table(self, message_id: int | None) -> bool:
        return message_id is not None and message_id == self._table.id

    def slap_pressed(self, reply: Reply) -> bool:
        """Whether a tap on Slap counted in a race."""
        return self._race is not None and self._race.pressed(reply, self.is_table(reply.tapped_id))

    async def slapped_late(self, message_id: int | None, user_id: int, at: float) -> bool:
        last = self._last_race
        if self._race or last is None or message_id != last.id:
            return False
        return await self.runner.late_slap(last.race, user_id, at)

    async def slap_reacted(self, message_id: int, user_id: int, at: float) -> bool:
        """Whether a player's ✋ was one that the game takes notice of."""
        runner = self.runner
        if not (self.is_table(message_id) and slaps_on_table(runner.view)):
            if self._race:
                self._race.reacted(message_id, user_id, at)
                wrong = self._race.id not in (None, message_id) and user_id in self._hands
                if wrong and (token := self._hands[user_id].token):
                    await self._race.point_to(user_id, token)
            return self._race is not None or await self.slapped_late(message_id, user_id, at)
        if runner.race:
            runner.slap(user_id, at)
        else:
            await runner.false_slap(user_id, at)
        return True

    def bot_reacted(self, message_id: int) -> None:
        if self._race:
            self._race.hand_is_up(message_id)

    def bot_posted(self, message: discord.Message) -> None:
        if self._race:
            self._race.posted(message)
        if message.flags.ephemeral or (self._channel and self._channel.follow_ups.heard(message)):
            return
        if not is_passing(message.nonce):
            self._context.last_post = max(self._context.last_post, message.id)

    def chatted(self, message_id: int) -> None:
        self._table.chatted()
        self._context.last_post = max(self._context.last_post, message_id)

    def told_privately(self, user_id: int, message_id: int) -> None:
        if user_id in self._hands:
            self._hands[user_id].covered_by(message_id)

    def deleted(self, message_ids: Collection[int]) -> None:
        if self._table.id in message_ids:
            self._table.lost()

    def _may_post_through_taps(self) -> bool:
        table = self.runner.table
        # A follow-up names whoever tapped, and who is asked for a quick answer is a secret.
        secret = table.started and time_limit(self.runner.game, table.state) is not None
        # A slow table's posts outlive any token.
        return not (secret or table.slow)

    def _uses(self, token: Token) -> bool:
        return token is self._table.token or any(token is h.token for h in self._hands.values())

    def _reaches(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    def _show_hands(self) -> None:
        for user_id, hand in list(self._hands.items()):
            hand.follow()
            if self.runner.table.player(user_id) is None and not hand.reachable:
                del self._hands[user_id]

    def _on_spare_table(self, reply: Reply) -> bool:
        """An earlier copy of this table, which could not be deleted when it was replaced."""
        tapped = reply.interaction.message
        public = tapped and tapped.flags.components_v2 and not tapped.flags.ephemeral
        older = tapped is not None and tapped.id < (self._table.id or 0)
        return bool(public) and older and self.runner.table.id in str(reply.interaction.data)

    def _someone_choosing(self) -> bool:
        return any(hand.choosing for hand in self._hands.values())

    def _table_moved(self) -> None:
        for hand in self._hands.values():
            hand.table_moved()

    def _reopened(self) -> None:
        """The surface has shut or opened, or has a fresh token."""
        if self.runner.view.clock.paused and not self._context.surface.has_channel:
            self.runner.carry_on()
        self._table.poke()
        self._show_hands()
