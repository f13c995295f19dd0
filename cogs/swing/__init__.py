"""Everything under /swing. Loaded only when the host has switched SWING! on."""

from bot.client import Slapdeck
from cogs.swing.commands import Swing
from cogs.swing.decks import Decks


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Swing(bot))
    await bot.add_cog(Decks(bot))
