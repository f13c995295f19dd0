"""Past Discord's global limit, the bot slows table edits and still gets no 429."""

import asyncio

from tests.wire.fake import FakeDiscord
from tests.wire.ledger import Ledger
from tests.wire.party import Party
from tests.wire.process import BotProcess


async def test_more_edits_than_the_limit_allows_all_land_without_a_429(tmp_path):
    async with FakeDiscord(latency=0.02) as discord:
        parties = [Party(discord, people=1) for _ in range(120)]
        async with BotProcess(discord, tmp_path) as bot:
            lobbies = []
            for at in range(0, len(parties), 10):
                lobbies += await asyncio.gather(*(party.open() for party in parties[at : at + 10]))
            ledger = Ledger(bot.database)
            await bot.until(lambda: all(ledger.table(party.id).message_id for party in parties))
            # A restarted bot holds no tokens, so it redraws every table through its channel.
            await bot.kill()
            discord.gateway.identifies.clear()
            edits = [lobby.edits for lobby in lobbies]
            await bot.start()
            await bot.until(lambda: all(m.edits > n for m, n in zip(lobbies, edits, strict=True)))
        assert not discord.rate_limited()
        discord.check()
