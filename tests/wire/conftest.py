import asyncio

import pytest

from tests.support.template import ready_made
from tests.wire.fake import FakeDiscord
from tests.wire.ledger import Ledger, is_current
from tests.wire.party import Party
from tests.wire.process import BotProcess

GAMES = ("swap", "switchedup", "swing")


@pytest.fixture
async def discord():
    """With no rate limits, so that games can be played faster than people would."""
    async with FakeDiscord(latency=0.004, limits=False) as discord:
        yield discord
        discord.check()


@pytest.fixture
async def parties(discord):
    return [Party(discord, game) for game in GAMES]


@pytest.fixture
async def bot(discord, parties, tmp_path):
    """Every test that uses it also checks the log for errors and tokens."""
    ready_made(tmp_path / "slapdeck.db")
    async with BotProcess(discord, tmp_path) as bot:
        yield bot
    log = bot.log
    assert "Traceback" not in log, log
    assert discord.token not in log
    assert not any(token in log for token in discord.interactions)


@pytest.fixture
def ledger(bot):
    return Ledger(bot.database)


@pytest.fixture
def each(parties):
    """Run a step at the tables of all three games at once."""
    return lambda step: asyncio.gather(*map(step, parties))


@pytest.fixture
def settled(ledger):
    """Wait until somebody is to move and every hand shows the committed position."""

    async def wait(party, seconds=20):
        def current():
            party.slap()
            table, hands = ledger.table(party.id), [*map(party.hand, party.people)]
            shown = table and party.choices() and all(h and is_current(h, table) for h in hands)
            return table if shown else None

        return await party.channel.until(current, seconds)

    return wait
