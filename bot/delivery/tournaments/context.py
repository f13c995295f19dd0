"""What the parts of the tournament runner share."""

from dataclasses import dataclass

import discord

from bot.club.tournaments.state import Tournament
from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.presenter import Presenter
from bot.engine import AnyGame
from bot.storage import Database
from bot.storage.tournaments import Edit
from bot.tables.directory import TableDirectory


@dataclass(frozen=True)
class Context:
    client: discord.Client
    db: Database
    api: Api
    clock: LoopClock
    tables: TableDirectory
    presenter: Presenter
    # The host's default.
    turn_seconds: float

    def game(self, t: Tournament) -> AnyGame:
        return self.tables.ports.games[t.plan.game].game

    async def change(self, t: Tournament, edit: Edit) -> Tournament:
        """Edits what is stored, which may be newer than `t`."""
        return await self.db.tournaments.change(t.id, edit, self.clock.now()) or t
