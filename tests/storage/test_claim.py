"""On a shared PostgreSQL, no server has two processes."""

import asyncio

import pytest

from bot.shards import EVERY_SERVER, Shards
from bot.storage import DatabaseUnusable
from tests.support.postgres import PASSWORD

claims = pytest.importorskip("bot.storage.claim", reason="asyncpg is not installed")


async def refusal(url, shards):
    try:
        async with claims.claim(url, shards):
            return ""
    except DatabaseUnusable as error:
        return str(error)


@pytest.mark.parametrize(
    ("running", "starting"),
    [
        (EVERY_SERVER, EVERY_SERVER),
        (EVERY_SERVER, Shards((1,), 2)),
        (Shards((1,), 2), EVERY_SERVER),
        (Shards((0, 1), 4), Shards((1, 2), 4)),
        (Shards((1,), 2), Shards((3,), 4)),
    ],
)
async def test_servers_that_another_process_hosts_are_refused_until_it_stops(
    postgres, running, starting
):
    url = postgres.new_schema()
    async with claims.claim(url, running):
        why = await refusal(url, starting)
    assert "already running" in why
    assert "SLAPDECK_SHARD_IDS" in why
    assert PASSWORD not in why
    assert not await refusal(url, starting)


async def test_other_shards_and_other_bots_are_let_in(postgres):
    url = postgres.new_schema()
    async with claims.claim(url, Shards((0, 1), 4)):
        assert not await refusal(url, Shards((2, 3), 4))
        assert not await refusal(postgres.new_schema(), EVERY_SERVER)


async def test_a_claim_is_made_again_after_the_server_restarts(postgres, monkeypatch):
    url, taken, take = postgres.new_schema(), asyncio.Event(), claims._take

    async def take_and_tell(*arguments):
        connection = await take(*arguments)
        taken.set()
        return connection

    monkeypatch.setattr(claims, "RETRY_SECONDS", 0.05)
    async with claims.claim(url, EVERY_SERVER):
        monkeypatch.setattr(claims, "_take", take_and_tell)
        postgres.stop()
        postgres.start()
        await asyncio.wait_for(taken.wait(), 30)
        assert "already running" in await refusal(url, EVERY_SERVER)
