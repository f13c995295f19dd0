"""/replay: finished games, step by step and in private."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.delivery.publish import ANYWHERE
from bot.panels.panel import MENU_LENGTH
from bot.screens.club.controls import (
    DownloadReplay,
    HintAtStep,
    JumpToStep,
    ListReplays,
    PickReplay,
    ShowMoment,
    ShowStep,
)
from bot.screens.club.playback import Playback, Steps, find_steps
from bot.screens.club.replay import file_panel, list_panel, step_panel
from bot.storage.replays import Replay
from bot.storage.retention import REPLAY_DAYS
from bot.tables.records import GameResult
from bot.wording import Refusal, say
from cogs import guards
from cogs.play import chosen_game
from cogs.routing import Cog, Reply, guarded, on_control
from cogs.stats import games_beside

log = logging.getLogger(__name__)

# Limits on the replays held in memory between taps. A game's frames are about 100,000 characters.
HELD_GAMES = 8
HELD_CHARACTERS = 4_000_000
HELD_SECONDS = 10 * 60


async def show_replays(bot: Slapdeck, reply: Reply, game: str, page: int = 0) -> None:
    games = games_beside(bot, game)
    keys = [each.key for each in games]
    results = await bot.db.replays.recent(reply.guild_id, keys, MENU_LENGTH + 1, page * MENU_LENGTH)
    await reply.update(list_panel(games, results, page, bot.clock.now()))


class Replays(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        # By table, oldest first.
        self._held: dict[str, Steps] = {}

    @app_commands.command(description=say("replay.command"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def replay(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await show_replays(self.bot, Reply.of(interaction), chosen_game(self.bot, None))

    @on_control(guards.by_game)
    async def turn_to(self, reply: Reply, tap: ListReplays) -> None:
        await show_replays(self.bot, reply, tap.game, max(0, tap.page))

    @on_control(guards.by_replay)
    async def pick(self, reply: Reply, tap: PickReplay, result: GameResult) -> None:
        await self.step(reply, ShowStep(tap.table_id, 0), result)

    @on_control(guards.by_replay)
    async def step(self, reply: Reply, tap: ShowStep | JumpToStep, result: GameResult) -> None:
        async with self._playback(result) as playback:
            shown = step_panel(playback, playback.nearest(tap.step))
        await reply.update(shown)

    @on_control(guards.by_replay)
    async def moment(self, reply: Reply, tap: ShowMoment, result: GameResult) -> None:
        async with self._playback(result) as playback:
            shown = step_panel(playback, playback.step_at(tap.frame))
        await reply.update(shown)

    @on_control(guards.by_replay)
    async def hint(self, reply: Reply, tap: HintAtStep, result: GameResult) -> None:
        async with self._playback(result) as playback:
            at = playback.nearest(tap.step)
            shown = step_panel(playback, at, await playback.hint(at, self.bot.thinker))
        await reply.update(shown)

    @on_control(guards.by_replay)
    async def download(self, reply: Reply, tap: DownloadReplay, result: GameResult) -> None:
        async with self._playback(result) as playback:
            # A long game takes long enough to hold up other tables.
            shown = await asyncio.to_thread(file_panel, playback)
        await reply.private(shown)

    @asynccontextmanager
    async def _playback(self, result: GameResult) -> AsyncIterator[Playback]:
        try:
            steps = self._held.get(result.table_id) or await self._load(result)
            game, computers, screens = self.bot.games[result.game]
            yield Playback(Replay(result, steps.frames), game, computers, screens, steps)
        except ValueError:
            log.warning("The replay of table %s cannot be read", result.table_id)
            raise Refusal("replay.unreadable") from None

    async def _load(self, result: GameResult) -> Steps:
        replay = await self.bot.db.replays.get(result.guild_id, result.table_id)
        if replay is None:
            raise Refusal("replay.gone", days=REPLAY_DAYS)
        steps = await asyncio.to_thread(find_steps, replay, self.bot.games[result.game].screens)
        held = self._held
        held[result.table_id] = steps
        while len(held) > HELD_GAMES or sum(each.size for each in held.values()) > HELD_CHARACTERS:
            del held[next(iter(held))]
        self.bot.clock.later(HELD_SECONDS, partial(self._drop, result.table_id))
        return steps

    async def _drop(self, table_id: str) -> None:
        self._held.pop(table_id, None)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Replays(bot))
