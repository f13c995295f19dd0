"""A hung connection is given up on, but a wait for a rate limit never is."""

import discord as library
import pytest
from discord.http import Route

from bot.delivery import patience
from bot.delivery.api import Api
from bot.delivery.errors import Undelivered
from bot.delivery.throttle import Throttle
from bot.delivery.timing import Timing
from tests.wire.fake import Fault


async def test_only_time_on_the_wire_counts(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    channel, held = discord.add_channel(discord.add_guild()), []
    throttle = Throttle(45, held.append)
    trace = patience.watch(throttle.watcher())
    async with library.Client(intents=library.Intents.none(), http_trace=trace) as client:
        await client.login(discord.token)
        api = Api(client, Timing(patience=0.5, retry_after=0), throttle)
        discord.limit_globally(1.5)
        await api.look_at(channel.id)
        assert (len(discord.rate_limited()), held) == (1, [pytest.approx(2)])
        hang = discord.faults.add(Fault("GET /channels/*", delay=30, times=None))
        with pytest.raises(Undelivered, match="TimeoutError"):
            await api.look_at(channel.id)
        assert hang.struck == 3
