"""A small tournament through kills, and proof that its audit notices what it looks for."""

import asyncio
import sqlite3
from contextlib import closing

from benchmarks.tournaments import Night, hold
from bot.storage import Database
from tests.wire.fake import Fault


async def test_a_knockout_survives_kills_and_failing_requests(tmp_path):
    async with asyncio.timeout(240):
        trial = await hold(tmp_path, {"knockout": 4}, 2, 1, 0.05, break_seconds=2, limits=False)
    assert not trial.failures
    assert len(trial.nights[0].tables) == 3

    with closing(sqlite3.connect(trial.bot.database)) as database, database:
        database.execute("UPDATE totals SET games = 9")
        database.execute("DELETE FROM seats")
    (tmp_path / "log").write_text(trial.bot.log * 2)
    trial.audit()
    assert len(trial.failures) == 3


async def test_a_thread_or_event_made_twice_by_a_retry_is_tidied_away(discord, bot):
    night, db = Night(discord, "knockout", 3), await Database.open(bot.database)
    for pattern in ("POST /channels/*/threads", "POST /guilds/*/scheduled-events"):
        discord.faults.add(Fault(pattern, 500, after=True))
    await asyncio.sleep(2.5)
    await night.sign_up(db, 0)
    await db.close()
    made = lambda: sum(r.method == "POST" and "events" in r.route for r in discord.requests)  # noqa: E731
    await bot.until(lambda: made() == 2 and len(night.guild.events) == 1)
    await night.organiser.tap(night.saying("Tap **Join**")[0], "Start")
    await bot.until(lambda: sorted(c.archived for c in night.guild.channels[1:]) == [False, True])
    await bot.until(lambda: not night.guild.events)
    assert [bool(c.messages) for c in night.guild.channels[1:]].count(True) == 1
