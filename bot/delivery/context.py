"""What the messages of one table share: its runner, its surface, and leave to show its game."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.club.preferences import Preferences
from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.surface import Surface
from bot.delivery.throttle import Urgency
from bot.delivery.timing import Timing
from bot.engine.capabilities import slap_style
from bot.panels.game_screens import GameScreens
from bot.storage.preferences import PreferenceStore
from bot.tables.place import Place
from bot.tables.ports import Timer
from bot.tables.records import StorageFailure
from bot.tables.runner import TableRunner
from bot.tables.table import Ending
from bot.wording import Refusal, closest, speaking

log = logging.getLogger(__name__)

# How long an adults' table waits, paused, for its channel to be seen again.
HIDDEN_SECONDS = 60 * 60


@dataclass(eq=False)
class TableContext:
    runner: TableRunner
    screens: GameScreens[Any]
    surface: Surface
    api: Api
    clock: LoopClock
    timing: Timing
    age_restricted: Callable[[Place], bool | None]
    preference_store: PreferenceStore
    # Each person's, as of their latest tap.
    preferences: dict[int, Preferences] = field(default_factory=dict, init=False)
    discord_languages: dict[int, str] = field(default_factory=dict, init=False)
    # The id of the newest message that everyone sees, and that is there to stay.
    last_post: int = field(default=0, init=False)
    _hidden: Timer | None = field(default=None, init=False)

    @property
    def races_by_reaction(self) -> bool:
        table = self.runner.table
        wanted = slap_style(self.runner.game, table.rules) == "reaction" and not table.slow
        return wanted and all(map(self.surface.can, ("add_reactions", "read_message_history")))

    def publicly(self) -> AbstractContextManager[None]:
        """Speak the table's language."""
        return speaking(self.runner.table.options.language)

    def privately(self, user_id: int) -> AbstractContextManager[None]:
        """Speak this person's language. Unless they have tapped here, `look_up` first."""
        chosen = self.preferences_of(user_id)
        heard = chosen.discord_language or self.discord_languages.get(user_id)
        return speaking(closest(chosen.language) or heard)

    def preferences_of(self, user_id: int) -> Preferences:
        return self.preferences.get(user_id) or Preferences()

    async def look_up(self, user_id: int) -> Preferences:
        """Also of someone who has not tapped since a restart."""
        with suppress(StorageFailure):
            self.preferences[user_id] = await self.preference_store.of(user_id, self.clock.now())
        return self.preferences_of(user_id)

    def allowed(self) -> bool | None:
        """Whether this game may be shown here. None while the channel cannot be checked."""
        runner = self.runner
        if not runner.game.adults_only:
            return True
        allowed = self.age_restricted(runner.table.place)
        if allowed is None and not (runner.table.ending or runner.view.clock.paused):
            # Nobody can be shown their turn, so nobody may time out.
            runner.pause()
            give_up = partial(self.close, "unreachable")
            self._hidden = self._hidden or self.clock.later(HIDDEN_SECONDS, give_up)
        elif allowed and self._hidden:
            self._hidden.cancel()
            self._hidden = None
            runner.carry_on()
        elif allowed is False and not runner.table.ending:
            self.clock.start(partial(self.close, "age_gate"))
        return allowed and runner.table.ending != "age_gate"

    def tidy_away(self, message_id: int) -> None:
        """Delete it when there is room: in a burst of deadlines, telling players comes first."""
        self.clock.start(partial(self.surface.delete, message_id, Urgency.EDIT))

    async def remember(self, message_id: int | None = None, call_id: int | None = None) -> None:
        """Play does not depend on it."""
        with suppress(StorageFailure, Refusal):
            await self.runner.remember(message_id, call_id)

    async def close(self, ending: Ending) -> None:
        try:
            with suppress(Refusal):
                await self.runner.close(ending)
        except StorageFailure as failure:
            # Its timers will close it once the database is back.
            log.warning("Table %s could not be closed: %s", self.runner.table.id, failure)
