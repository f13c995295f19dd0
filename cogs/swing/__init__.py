"""Everything under /swing. Loaded only when the host has switched SWING! on."""

from bot.client import Slapdeck
from cogs.swing.builder import Builder
from cogs.swing.challenge_decks import ChallengeDecks
from cogs.swing.commands import Swing
from cogs.swing.decks import Decks
from cogs.swing.entry_decks import EntryDecks
from cogs.swing.showing import Showing
from cogs.swing.trials import Trials


async def setup(bot: Slapdeck) -> None:
    for cog in (Swing, Decks, Builder, Trials, Showing, EntryDecks, ChallengeDecks):
        await bot.add_cog(cog(bot))
