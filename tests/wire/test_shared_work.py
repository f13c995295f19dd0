"""Two processes on one PostgreSQL do each piece of timed work once between them."""

import asyncio
import re
import time
from dataclasses import replace
from functools import partial

from sqlalchemy import func, select

from benchmarks.slow_tables import add_tables
from benchmarks.tournaments import Night
from bot.club.periods import bounds, period
from bot.host import health
from bot.host.backups import backups_of
from bot.host.settings import Settings
from bot.storage import Database, schema
from bot.tables.place import Place
from tests.support.postgres import postgres_server
from tests.support.results import ANN, BEN, finish
from tests.wire.fake import FakeDiscord
from tests.wire.process import BotProcess, hurried

HURRIED = {
    "cogs.seasons.GRACE_SECONDS": 0.2,
    "cogs.seasons.LONGEST_WAIT_SECONDS": 0.5,
    "cogs.seasons.RETRY_SECONDS": 1,
    "bot.tables.scheduler.SHARED_POLL_SECONDS": 0.3,
    "bot.host.backups.FIRST_LOOK_SECONDS": 0,
    "bot.host.backups.LOOK_SECONDS": 0.5,
    "bot.client.IDENTIFY_SECONDS": 0,
}


def saying(channel, words):
    return [message for message in channel.seen_by(None) if words in message.text]


async def begin(night):
    create = partial(night.organiser.slash, night.channel, "tournament create", format="knockout")
    await night.insist(create, "being posted|already has")
    (post,) = await night.channel.until(lambda: night.saying("Tap **Join**"), 60)
    for person in night.people:
        await night.insist(partial(person.tap, post, "Join"), "You're in")
    start = partial(night.organiser.tap, post, post.button("Start"))
    await night.insist(start, "Off we go|already started")


async def test_seasons_slow_deadlines_tournaments_and_backups_happen_once(tmp_path):
    with postgres_server() as postgres:
        async with FakeDiscord(limits=False, max_concurrency=2) as discord:
            await share_the_work(discord, postgres.new_schema(), tmp_path)


async def share_the_work(discord, url, home):
    nights = [Night(discord, "knockout", 3) for _ in range(2)]
    assert {night.guild.shard(2) for night in nights} == {0, 1}
    slow = [discord.add_channel(night.guild) for night in nights]
    folder = str(home / "backups")
    settings = Settings(database=url, backup_dir=folder)
    shared = {"database": url, "backup_dir": folder, "shard_count": 2}
    bots = [
        BotProcess(discord, home / str(n), hurried(HURRIED), shard_ids=n, **shared) for n in (0, 1)
    ]
    db = await Database.open(url)
    try:
        for night in nights:
            where = {"guild_id": night.guild.id}
            channel = night.channel.id
            await db.servers.change(
                night.guild.id, lambda old, channel=channel: replace(old, season_channel=channel)
            )
            last_month = bounds(period("month", time.time()))[0] - 3600
            await finish(db, [ANN], [BEN], finished_at=last_month, **where)
        await asyncio.gather(*(bot.start() for bot in bots))
        await bots[0].until(lambda: all(saying(night.channel, "champion") for night in nights))
        # Only now, since a deadline that passes while the bot is down is given back.
        await add_tables(db, ((Place(c.guild.id, c.id), time.time() + 3) for c in slow))
        await asyncio.gather(*map(begin, nights))

        def calls():
            return [m for c in discord.channels.values() for m in saying(c, "your table")]

        await bots[0].until(lambda: len(calls()) == 2 and all(saying(c, "your move") for c in slow))
        await bots[0].until(lambda: "Saved the daily backup" in bots[0].log, 180)
        # Long enough for both to look at everything again.
        await asyncio.sleep(2)

        assert len(calls()) == 2
        async with db.link.read() as sql:
            assert await sql.scalar(select(func.count()).select_from(schema.titles)) == 2
        for night, channel in zip(nights, slow, strict=True):
            assert len(saying(night.channel, "champion")) == 1
            assert len(saying(channel, "your move")) == 1
            (table,) = saying(channel, "ran out of time")
            assert table.text.count("ran out of time") == 1
        assert [len(re.findall(r"Table \w+ opened", bot.log)) for bot in bots] == [1, 1]
        assert [each.kind for each in backups_of(settings).newest_first()] == ["daily"]
        assert [bot.log.count("daily backup") for bot in bots] == [1, 0]

        assert (await health.check(settings)).well
        await bots[1].kill()
        async with asyncio.timeout(10):
            while (found := await health.check(settings)).well:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        assert "not running for shard 1 of 2" in found.text
        assert (await health.check(Settings(database=url, shard_count=2, shard_ids=(0,)))).well
    finally:
        await asyncio.gather(db.close(), *(bot.kill() for bot in bots))
    for bot in bots:
        assert "Traceback" not in bot.log, bot.log
