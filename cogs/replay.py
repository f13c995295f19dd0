"""/replay: finished games, step by step and in private."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.panels.panel import MENU_LENGTH
from bot.screens.club.playback import Playback, Steps, find_steps
from bot.screens.club.replay import file_panel, list_panel, step_panel
from bot.storage.replays import Replay
from bot.storage.retention import REPLAY_DAYS
from bot.tables.records import GameResult
from bot.wording import Refusal, say
from cogs.play import chosen_game
from cogs.routing import Cog, Reply, on_control
from cogs.stats import shelf

log = logging.getLogger(__name__)

# Limits on the replays held in memory between taps. A game's frames are about 100,000 characters.
HELD_GAMES = 8
HELD_CHARACTERS = 4_000_000
HELD_SECONDS = 10 * 60


async def show_replays(bot: Slapdeck, reply: Reply, game: str, page: int = 0) -> None:
    games = await shelf(bot, reply, game)
    keys = [each.key for each in games]
    results = await bot.db.replays.recent(reply.guild_id, keys, MENU_LENGTH + 1, page * MENU_LENGTH)
    await reply.update(list_panel(games, results, page, bot.clock.now()))


class Replays(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        # By table, oldest first.
        self._held: dict[str, Steps] = {}

    @app_commands.command(description=say("replay.command"))
    async def replay(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await show_replays(self.bot, Reply.of(interaction), chosen_game(self.bot, None))

    @on_control("replays")
    async def turn_to(self, reply: Reply, game: str, page: str) -> None:
        await show_replays(self.bot, reply, game, max(0, int(page)))

    @on_control("replay_pick")
    async def pick(self, reply: Reply) -> None:
        await self.step(reply, reply.values[0], "0")

    @on_control("replay_jump")
    async def jump(self, reply: Reply, table_id: str) -> None:
        await self.step(reply, table_id, reply.values[0])

    @on_control("replay")
    async def step(self, reply: Reply, table_id: str, step: str, _button: str = "") -> None:
        async with self._playback(reply, table_id) as playback:
            shown = step_panel(playback, playback.nearest(int(step)))
        await reply.update(shown)

    @on_control("replay_hint")
    async def hint(self, reply: Reply, table_id: str, step: str) -> None:
        async with self._playback(reply, table_id) as playback:
            at = playback.nearest(int(step))
            shown = step_panel(playback, at, await playback.hint(at, self.bot.thinker))
        await reply.update(shown)

    @on_control("replay_file")
    async def download(self, reply: Reply, table_id: str) -> None:
        async with self._playback(reply, table_id) as playback:
            # A long game takes long enough to hold up other tables.
            shown = await asyncio.to_thread(file_panel, playback)
        await reply.private(shown)

    @asynccontextmanager
    async def _playback(self, reply: Reply, table_id: str) -> AsyncIterator[Playback]:
        try:
            # Read at every tap, so that a deleted name or replay is never shown from memory.
            result = await self.bot.db.replays.result(reply.guild_id, table_id)
            if result is None:
                raise Refusal("replay.gone", days=REPLAY_DAYS)
            # The stored game decides whether the gate applies, never the control.
            await shelf(self.bot, reply, result.game)
            steps = self._held.get(table_id) or await self._load(result)
            game, computers, screens = self.bot.games[result.game]
            yield Playback(Replay(result, steps.frames), game, computers, screens, steps)
        except ValueError:
            log.warning("The replay of table %s cannot be read", table_id)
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
