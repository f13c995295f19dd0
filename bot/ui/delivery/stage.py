"""Everything on screen for one table."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.clock import LoopClock
from bot.tables.live import Live
from bot.tables.records import StorageFailure
from bot.tables.table import Ending, Place
from bot.ui.delivery.api import Api
from bot.ui.delivery.hand_message import HandMessage
from bot.ui.delivery.invite import NICE_TO_HAVE, lacking, needed_to_post
from bot.ui.delivery.ping import Ping
from bot.ui.delivery.race_message import RaceMessage
from bot.ui.delivery.table_message import TableMessage
from bot.ui.delivery.timing import Timing
from bot.ui.delivery.trouble import Undelivered
from bot.ui.face import Face
from bot.wording import Refusal, say

log = logging.getLogger(__name__)


class Stage:
    def __init__(
        self,
        live: Live,
        face: Face[Any],
        api: Api,
        clock: LoopClock,
        timing: Timing,
        age_restricted: Callable[[Place], bool | None],
    ) -> None:
        self.live = live
        self.face = face
        self.api = api
        self.clock = clock
        self.timing = timing
        self.channel_id = live.table.place.channel_id
        self.table = TableMessage(self)
        self.ping = Ping(self)
        self.race: RaceMessage | None = None
        self._hands: dict[int, HandMessage] = {}
        self._age_restricted = age_restricted
        # As of the latest tap. Until there is one, requests find out.
        self._permissions = discord.Permissions.all()

    def show(self) -> None:
        self.table.follow()
        self.show_hands()
        self.ping.follow()
        race = self.live.race
        if self.race and self.race.race is not race:
            self.clock.start(self.race.clear)
            self.race = None
        if race and not self.race and race.has_people and not race.called_off:
            self.race = RaceMessage(self, race)
            self.clock.start(self.race.run)

    def show_hands(self) -> None:
        for user_id, hand in list(self._hands.items()):
            hand.poke()
            if self.live.table.player(user_id) is None and not hand.reachable:
                del self._hands[user_id]

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(self, user_id)
        return self._hands[user_id]

    def reaches(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    def allowed(self) -> bool | None:
        """Whether this game may be shown here. None while the channel cannot be checked."""
        if not self.live.game.adults_only:
            return True
        allowed = self._age_restricted(self.live.table.place)
        if allowed is False and not self.live.table.ending:
            self.clock.start(lambda: self.close("age_gate"))
        return allowed and self.live.table.ending != "age_gate"

    def tapped(self, permissions: discord.Permissions) -> None:
        """A tap shows that Discord is there, and what the bot may do now."""
        self._permissions = permissions
        self.table.hurry()
        if self.live.paused:
            self.live.carry_on()
        if self.table.blocked and not lacking(permissions, self._needed):
            self.table.blocked = False
            self.table.poke()

    def can(self, permission: str) -> bool:
        return self._permissions.administrator or bool(getattr(self._permissions, permission))

    @property
    def races_by_reaction(self) -> bool:
        wanted = self.live.table.rules.get("slap") == "reaction"
        return wanted and self.can("add_reactions") and self.can("read_message_history")

    def warning(self, user_id: int) -> str:
        """What a player should know of the bot's permissions here."""
        if missing := lacking(self._permissions, self._needed):
            return say("hand.cannot_post", missing=missing)
        if self.table.blocked:
            return say("hand.cannot_post", missing=lacking(discord.Permissions(), self._needed))
        if user_id == self.live.table.host and (
            missing := lacking(self._permissions, NICE_TO_HAVE)
        ):
            return say("hand.lacking", missing=missing)
        return ""

    async def remember(self, **message_ids: int) -> None:
        """Play does not depend on it."""
        with suppress(StorageFailure):
            await self.live.remember(**message_ids)

    async def delete(self, message_id: int) -> None:
        with suppress(Undelivered):
            await self.api.delete(self.channel_id, message_id)

    async def close(self, ending: Ending) -> None:
        try:
            with suppress(Refusal):
                await self.live.close(ending)
        except StorageFailure as failure:
            # Its timers will close it once the database is back.
            log.warning("Table %s could not be closed: %s", self.live.table.id, failure)

    @property
    def _needed(self) -> tuple[str, ...]:
        return needed_to_post(self.live.table.place.parent_id is not None)
