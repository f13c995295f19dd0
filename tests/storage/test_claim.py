"""On a shared PostgreSQL, no server has two processes."""

import asyncio
import logging
import re

import pytest

from bot.storage import DatabaseUnusable
from bot.tables.shards import EVERY_SERVER, Shards
from tests.host.cli import until
from tests.support.postgres import PASSWORD

claims = pytest.importorskip("bot.storage.claim", reason="asyncpg is not installed")


async def refusal(url, shards):
    try:
        async with claims.claim(url, shards):
            return ""
    except DatabaseUnusable as error:
        return str(error)


async def until_free(url):
    async with asyncio.timeout(30):
        while await claims.hosted(url):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@pytest.mark.parametrize(
    ("running", "starting", "cause"),
    [
        (EVERY_SERVER, EVERY_SERVER, "for every server: stop"),
        (EVERY_SERVER, Shards((1,), 2), "for every server, but"),
        (Shards((1,), 2), EVERY_SERVER, "this process is set to run for every server"),
        (Shards((0, 1), 4), Shards((1, 2), 4), "for shard 1 of 4"),
        (Shards((1,), 2), Shards((3,), 4), "2 shards, but this process is set to run as part of 4"),
    ],
)
async def test_servers_that_another_process_hosts_are_refused_until_it_stops(
    postgres, running, starting, cause
):
    url = postgres.new_schema()
    async with claims.claim(url, running):
        why = await refusal(url, starting)
    assert "already running" in why
    assert cause in why
    assert "SLAPDECK_SHARD_IDS" in why
    assert PASSWORD not in why
    await until_free(url)
    assert not await refusal(url, starting)


async def test_other_shards_and_other_bots_are_let_in(postgres):
    url = postgres.new_schema()
    async with claims.claim(url, Shards((0, 1), 4)):
        assert not await refusal(url, Shards((2, 3), 4))
        assert not await refusal(postgres.new_schema(), EVERY_SERVER)


async def test_a_claim_is_made_again_after_the_server_restarts(postgres, caplog):
    url = postgres.new_schema()
    caplog.set_level(logging.INFO, "bot")
    async with claims.claim(url, EVERY_SERVER):
        postgres.stop()
        await until(lambda: "Lost the database" in caplog.text)
        postgres.start()
        await until(lambda: re.search(r"The database \S+ is back", caplog.text))
        assert await claims.hosted(url) == EVERY_SERVER


async def test_a_process_stops_if_another_took_its_shards_meanwhile(postgres, monkeypatch):
    url, hosting, twin_is_in = postgres.new_schema(), asyncio.Event(), asyncio.Event()
    take_when_back = claims._take_when_back

    async def too_late(*arguments):
        await twin_is_in.wait()
        return await take_when_back(*arguments)

    async def host():
        async with claims.claim(url, EVERY_SERVER):
            hosting.set()
            await asyncio.Event().wait()

    monkeypatch.setattr(claims, "_take_when_back", too_late)
    first = asyncio.create_task(host())
    await asyncio.wait_for(hosting.wait(), 30)
    postgres.stop()
    postgres.start()
    async with claims.claim(url, EVERY_SERVER):
        twin_is_in.set()
        with pytest.raises(DatabaseUnusable, match="Another process took over"):
            await asyncio.wait_for(first, 30)
