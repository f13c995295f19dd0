"""Gives each open table a display, and forgets it when the table closes."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.display import TableDisplay
from bot.delivery.timing import Timing
from bot.panels.game_screens import GameScreens
from bot.storage.preferences import PreferenceStore
from bot.tables.place import Place
from bot.tables.runner import TableRunner

_OBFUSCATED = "___hidden___"


class Presenter:
    def __init__(
        self,
        client: discord.Client,
        screens: Mapping[str, GameScreens[Any]],
        api: Api,
        clock: LoopClock,
        timing: Timing,
        preferences: PreferenceStore,
    ) -> None:
        self._client = client
        self._screens = screens
        self._api = api
        self._clock = clock
        self._timing = timing
        self._preferences = preferences
        self._started_at = clock.now()
        self._displays: dict[str, TableDisplay] = {}

    def __len__(self) -> int:
        return len(self._displays)

    def display(self, runner: TableRunner) -> TableDisplay:
        table = runner.table
        display = self._displays.get(table.id)
        if display is None or display.runner is not runner:
            screens = self._screens[table.game]
            # A slow table is loaded again and again, but its clock tells when it last moved.
            shown_since = table.slow and runner.view.clock.asked_at > self._started_at
            display = TableDisplay(
                runner,
                screens,
                self._api,
                self._clock,
                self._timing,
                self.age_restricted,
                self._preferences,
                resumed=runner.revived and not (shown_since or table.ending),
            )
            if not (table.ending or runner.unloaded):
                self._displays[table.id] = display
        return display

    def show(self, runner: TableRunner) -> None:
        if runner.unloaded:
            if (display := self._displays.get(runner.table.id)) and display.runner is runner:
                del self._displays[runner.table.id]
            return
        self.display(runner).show()
        if runner.table.ending and (display := self._displays.pop(runner.table.id, None)):
            self._client.dispatch("table_closed", display)

    def showing(self, runner: TableRunner) -> bool:
        display = self._displays.get(runner.table.id)
        return display is not None and display.busy

    def age_restricted(self, place: Place) -> bool | None:
        """Whether a channel, or a thread's parent, is marked for adults. None if unknown."""
        guild = self._client.get_guild(place.guild_id)
        channel = guild.get_channel(place.parent_id or place.channel_id) if guild else None
        # Discord blanks the fields of a channel that the bot cannot view, its age flag included.
        if channel is None or not channel.permissions_for(channel.guild.me).view_channel:
            return None
        return None if channel.name == _OBFUSCATED else bool(getattr(channel, "nsfw", False))
