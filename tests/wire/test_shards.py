"""Several processes, each with some of the shards, on one PostgreSQL."""

import asyncio

import pytest

from tests.support.postgres import postgres_server
from tests.wire.fake import FakeDiscord
from tests.wire.ledger import decision, offered
from tests.wire.party import Party
from tests.wire.process import BotProcess


@pytest.fixture
def database():
    with postgres_server() as postgres:
        yield postgres.new_database()


async def position(party):
    """Every hand, freshly drawn, once somebody is to move."""
    last = None
    while True:
        hands = await party.refresh()
        now = [(decision(hand), offered(hand), offered(hand, True)) for hand in hands]
        # Twice over, so that the hands are not from either side of a race's end.
        if party.choices() and now == last:
            return now
        last = now
        party.slap()
        await asyncio.sleep(0.2)


async def move(party):
    before = await position(party)
    await party.play(1)
    after = await position(party)
    assert after != before
    return after


async def test_shards_fail_apart_and_can_be_recounted(database, tmp_path):
    async with FakeDiscord() as discord:
        # One server on each shard.
        parties = [Party(discord), Party(discord, "switchedup")]
        first, second = (
            BotProcess(discord, tmp_path / str(n), database=database, shard_count=2, shard_ids=n)
            for n in range(2)
        )
        twin = BotProcess(discord, tmp_path / "twin", **second.settings)
        try:
            # Together, so that both try to migrate and to identify at once.
            await asyncio.gather(first.start(), second.start())
            await asyncio.gather(*(party.deal() for party in parties))
            _, frozen = await asyncio.gather(*map(move, parties))

            assert await asyncio.wait_for((await twin.launch()).wait(), 60) == 1
            assert "already running" in twin.log

            await second.kill()
            await move(parties[0])
            await second.start()
            assert "Tables resumed: 1" in second.log
            assert await position(parties[1]) == frozen
            positions = await asyncio.gather(*map(move, parties))
        finally:
            await asyncio.gather(first.kill(), second.kill(), twin.kill())
        assert discord.gateway.early_identifies == 0
        assert [r.method for r in discord.requests if r.route.endswith("/commands")] == ["PUT"]

        discord.gateway.identifies.clear()
        async with BotProcess(discord, tmp_path / "all", database=database, shard_count=1) as both:
            assert await asyncio.gather(*map(position, parties)) == positions
            await asyncio.gather(*map(move, parties))
        for bot in (first, second, both):
            assert "Traceback" not in bot.log
            assert database not in bot.log
        discord.check()


async def test_a_private_table_follows_its_taps_from_process_to_process(database, tmp_path):
    async with FakeDiscord(limits=False, max_concurrency=2) as discord:
        party = Party(discord, "switchedup", guild=discord.add_guild(has_bot=False))
        bots = [
            BotProcess(discord, tmp_path / str(n), database=database, shard_count=2, shard_ids=n)
            for n in range(2)
        ]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            await party.deal()
            left_at = await position(party)
            for shard in (0, 1, 0, 1):
                party.channel.guild.heard_by = shard
                assert await position(party) == left_at
                left_at = await move(party)
        finally:
            await asyncio.gather(*(bot.kill() for bot in bots))
        assert not any("Traceback" in bot.log for bot in bots)
