"""Challenges: one person asks another for a game."""

from bot.client import Slapdeck
from cogs.challenge.answering import Answering
from cogs.challenge.asking import Asking


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Asking(bot))
    await bot.add_cog(Answering(bot))
