"""The bot: the one place where the parts are wired together."""

import asyncio
import importlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom
from typing import Any, Protocol

import discord
from discord.ext import commands

from bot.delivery import patience, publish
from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.invite import invite_link
from bot.delivery.presenter import Presenter
from bot.delivery.report import Report
from bot.delivery.throttle import Throttle
from bot.delivery.timing import Timing
from bot.delivery.tournaments.context import Context
from bot.delivery.tournaments.runner import TournamentRunner
from bot.delivery.unread import skip_unread
from bot.games.registry import GAMES, PACKAGES
from bot.storage import Database, StorageFailure
from bot.tables.directory import TableDirectory
from bot.tables.ports import Ports
from bot.tables.shards import Shards
from bot.tables.thinking import Thinker
from bot.wording import say

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.routing",
    "cogs.gate",
    "cogs.play",
    "cogs.challenge",
    "cogs.tables",
    "cogs.lobby",
    "cogs.next_game",
    "cogs.hand",
    "cogs.evening",
    "cogs.welcome",
    "cogs.events",
    "cogs.help",
    "cogs.learn",
    "cogs.puzzle",
    "cogs.stats",
    "cogs.seasons",
    "cogs.moderate",
    "cogs.replay",
    "cogs.review",
    "cogs.settings",
    "cogs.preferences",
    "cogs.privacy",
    "cogs.checkup",
    "cogs.tournament",
)

# Discord allows one identify in 5 seconds.
IDENTIFY_SECONDS = 5.2
# The turn to identify is held this long, unless Discord answers sooner.
IDENTIFY_PATIENCE = 15
EMOJI_ATTEMPTS = 5
EMOJI_RETRY_SECONDS = 60
CLOSING_SECONDS = 3.0


class HostSettings(Protocol):
    """What the running bot needs of `bot.host.settings`."""

    @property
    def games(self) -> Sequence[str]: ...
    @property
    def database(self) -> str: ...
    @property
    def pace(self) -> float: ...
    @property
    def turn_seconds(self) -> float: ...
    @property
    def shard_count(self) -> int | None: ...
    @property
    def shard_ids(self) -> Sequence[int] | None: ...
    @property
    def shards(self) -> Shards: ...
    @property
    def privacy_url(self) -> str | None: ...
    @property
    def support_url(self) -> str | None: ...


class Slapdeck(commands.AutoShardedBot):
    """Whoever opened the database closes it."""

    def __init__(
        self,
        settings: HostSettings,
        db: Database,
        timing: Timing | None = None,
        thinker: Thinker | None = None,
        random: Random | None = None,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count}
        if settings.shard_ids:
            shards["shard_ids"] = list(settings.shard_ids)
        self.timing = timing or Timing()
        # Processes divide the global rate limit as they divide the shards.
        throttle = Throttle(self.timing.requests_per_second * settings.shards.share, self._held)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            activity=discord.CustomActivity(say("help.status")),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            http_trace=patience.watch(throttle.watcher()),
            **shards,
        )
        skip_unread(self)
        self.settings = settings
        self.db = db
        self.thinker = thinker or Thinker()
        self.clock = LoopClock()
        self.games = {key: GAMES[key] for key in settings.games}
        self.api = Api(self, self.timing, throttle)
        self.report = Report(throttle)
        screens = {key: entry.screens for key, entry in self.games.items()}
        self.presenter = Presenter(self, screens, self.api, self.clock, self.timing, db.preferences)
        self.tables = TableDirectory(
            Ports(
                games=self.games,
                store=db.tables,
                clock=self.clock,
                thinker=self.thinker,
                pace=settings.pace,
                random=random or SystemRandom(),
                shards=settings.shards,
            ),
            self.presenter.show,
            self.presenter.showing,
            self._present,
        )
        self.tournaments = TournamentRunner(
            Context(
                self, db, self.api, self.clock, self.tables, self.presenter, settings.turn_seconds
            ),
            self.timing.table_gap,
        )
        self.started_at = 0.0

    async def setup_hook(self) -> None:
        self.started_at = self.clock.now()
        own = dict.fromkeys(PACKAGES[key].extension for key in self.games)
        for name in (*EXTENSIONS, *filter(None, own)):
            # Not load_extension, which would run a second copy of modules that cogs share.
            await importlib.import_module(name).setup(self)
        await self.tables.resume()
        log.info("Tables resumed: %d", len(self.tables))
        publish.offer_anywhere(self.tree)
        if self._publishes:
            await publish.sync_commands(self.tree, self.db.meta, self.api)
        if self.timing.card_emoji:
            self.clock.start(partial(self._load_emoji, EMOJI_ATTEMPTS))
        self.clock.later(self.timing.report_every, self._report)
        if self.timing.announce and self.application_id:
            print(f"Invite Slapdeck to a server: {invite_link(self.application_id)}", flush=True)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.settings.shard_ids is None:
            await super().before_identify_hook(shard_id, initial=initial)
            return
        while True:
            with suppress(StorageFailure):
                if await self.db.meta.claim("identify", self.clock.now(), IDENTIFY_PATIENCE):
                    return
            await asyncio.sleep(0.5)

    async def on_shard_connect(self, _shard_id: int) -> None:
        """The gap is counted from Discord's answer, so that no stall can shorten it."""
        if self.settings.shard_ids is not None:
            with suppress(StorageFailure):
                await self.db.meta.hold_until("identify", self.clock.now() + IDENTIFY_SECONDS)

    async def close(self) -> None:
        if not self.clock.closed:
            self.tables.scheduler.stop()
            self.tournaments.scheduler.stop()
            for runner in self.tables:
                runner.pause()
            if self.is_ready():
                # Edits that are waiting out their gap, a last recap among them.
                await asyncio.sleep(self.timing.table_gap)
            await self.clock.close(CLOSING_SECONDS)
            self.thinker.close()
        await super().close()

    @property
    def _publishes(self) -> bool:
        """Of several processes, the one with shard 0 syncs commands and uploads emoji."""
        return 0 in self.settings.shards.ids

    def _present(self, guild_id: int) -> bool | None:
        guild = self.get_guild(guild_id)
        return None if guild and guild.unavailable else guild is not None

    def _held(self, seconds: float) -> None:
        """Pings and posts wait out a global rate limit, so the players get that time back."""
        for runner in self.tables:
            runner.extend(seconds)

    async def _load_emoji(self, attempts: int) -> None:
        if not await publish.load_emoji(self, self.api, self._publishes) and attempts > 1:
            self.clock.later(EMOJI_RETRY_SECONDS, partial(self._load_emoji, attempts - 1))

    async def _report(self) -> None:
        self.report.write(len(self.tables))
        self.clock.later(self.timing.report_every, self._report)
