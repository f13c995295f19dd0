"""Gives each open table a stage, and forgets it when the table closes."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.clock import LoopClock
from bot.tables.live import Live
from bot.tables.table import Place
from bot.ui.delivery.api import Api
from bot.ui.delivery.stage import Stage
from bot.ui.delivery.timing import Timing
from bot.ui.face import Face

_OBFUSCATED = "___hidden___"


class Presenter:
    def __init__(
        self,
        client: discord.Client,
        faces: Mapping[str, Face[Any]],
        api: Api,
        clock: LoopClock,
        timing: Timing,
    ) -> None:
        self._client = client
        self._faces = faces
        self._api = api
        self._clock = clock
        self._timing = timing
        self._stages: dict[str, Stage] = {}

    def __len__(self) -> int:
        return len(self._stages)

    def stage(self, live: Live) -> Stage:
        table = live.table
        stage = self._stages.get(table.id)
        if stage is None:
            face = self._faces[table.game]
            stage = Stage(live, face, self._api, self._clock, self._timing, self.age_restricted)
            if not table.ending:
                self._stages[table.id] = stage
            if call_id := table.call_id:
                # A race or ping from before a restart.
                self._clock.start(lambda: stage.channel.delete(call_id))
        return stage

    def show(self, live: Live) -> None:
        self.stage(live).show()
        if live.table.ending:
            self._stages.pop(live.table.id, None)

    def age_restricted(self, place: Place) -> bool | None:
        """Whether a channel, or a thread's parent, is marked for adults. None if unknown."""
        guild = self._client.get_guild(place.guild_id)
        channel = guild.get_channel(place.parent_id or place.channel_id) if guild else None
        # Discord blanks the fields of a channel that the bot cannot view, its age flag included.
        if channel is None or not channel.permissions_for(channel.guild.me).view_channel:
            return None
        return None if channel.name == _OBFUSCATED else bool(getattr(channel, "nsfw", False))
