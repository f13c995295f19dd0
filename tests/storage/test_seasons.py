import asyncio
from dataclasses import replace

from bot.club.periods import bounds, period
from bot.storage.champions import Season
from bot.storage.retention import DAY
from bot.storage.stats import Board
from bot.tables.shards import EVERY_SERVER
from tests.support.results import ANN, BEN, CAT, DAN, GUILD, NOW, finish

MARCH = Season(GUILD, "swap", "month 2026-03")
APRIL = bounds(MARCH.period)[1]


async def table(db, name=MARCH.period):
    board = await db.stats.leaderboard(Board(GUILD, "swap", name), 0, ANN)
    return [(standing.rank, standing.name) for standing in board.standings]


async def holders(db):
    people = (ANN, BEN, CAT, DAN)
    return [p for p in people if (await db.stats.profile(GUILD, "swap", p, p)).titles]


async def test_a_month_or_week_ranks_by_what_was_gained_in_it_not_by_lifetime_rating(db):
    for _ in range(8):
        await finish(db, [ANN], [DAN], finished_at=NOW - 40 * DAY)
    await finish(db, [BEN], [ANN])
    assert (await table(db, "all"))[0] == (1, "Annika")
    for span in ("month", "week"):
        assert await table(db, period(span, NOW)) == [(1, "Benedict"), (2, "Annika")]


async def test_a_season_ends_at_midnight_and_a_private_place_has_none(db):
    await finish(db, [ANN], [BEN], finished_at=APRIL - 0.5)
    await finish(db, [CAT], [DAN], finished_at=APRIL)
    await finish(db, [ANN], [BEN], guild_id=-5, unrated="private")
    assert await db.seasons.ended(APRIL - 1, EVERY_SERVER) == []
    assert await db.seasons.ended(APRIL, EVERY_SERVER) == [MARCH]
    await db.seasons.close(MARCH)
    await db.retention.sweep(APRIL + 400 * DAY, lambda _: True)
    assert await table(db) == [(1, "Annika"), (2, "Benedict")]
    assert await holders(db) == [ANN]


async def test_of_two_processes_one_gets_to_announce(db, location, opened):
    other = await opened(location)
    await db.servers.change(GUILD, lambda settings: replace(settings, season_channel=5))
    await finish(db, [ANN], [BEN])

    async def claim(each):
        await each.seasons.close(MARCH)
        return await each.seasons.claim(MARCH, APRIL, 600)

    assert set(await asyncio.gather(claim(db), claim(other))) == {0, None}
    assert await other.seasons.claim(MARCH, APRIL + 600, 600) == APRIL
    await other.seasons.announced(MARCH)
    await db.seasons.close(MARCH)
    assert await db.seasons.claim(MARCH, APRIL + DAY, 600) is None


async def test_equals_share_the_title_and_it_follows_who_is_on_the_board(db):
    await finish(db, [ANN], [BEN])
    await finish(db, [CAT], [DAN])
    await db.seasons.close(MARCH)
    assert await holders(db) == [ANN, CAT]
    for user in (ANN, CAT):
        await db.servers.take_off_board(GUILD, user)
    assert await holders(db) == []
    await db.servers.put_on_board(GUILD, CAT)
    assert await holders(db) == [CAT]


async def test_a_deleted_champion_keeps_a_nameless_place_unless_taken_off_the_board(db):
    await finish(db, [ANN], [BEN, CAT])
    await db.seasons.close(MARCH)
    await db.servers.take_off_board(GUILD, CAT)
    for user in (ANN, CAT):
        await db.people.delete(user)
    assert await table(db) == [(1, ""), (2, "Benedict")]
    assert await db.seasons.champions(MARCH) == [""]
    assert (await db.people.summary(ANN)).all_rows == 0
    await finish(db, [CAT], [BEN], finished_at=APRIL)
    assert await table(db, "month 2026-04") == [(1, "Benedict")]
