import pytest

from bot.storage.retention import DAY, REMOVED_DAYS, REPLAY_DAYS
from bot.tables.records import SavedTable
from tests.storage.conftest import everything, fill
from tests.support.results import ANN, BEN, CAT, GUILD, NOW, finish, frames


async def test_after_a_deletion_only_a_moderators_bar_holds_the_id_and_nothing_the_name(db):
    game = await fill(db)
    await fill(db, GUILD + 1)
    assert all((await everything(db)).values())
    ben = await db.stats.profile(GUILD, "swap", BEN, BEN)
    assert await db.people.delete(ANN) == 0
    left = await everything(db)
    assert {name for name, rows in left.items() if str(ANN) in str(rows)} == {"bans", "members"}
    assert "Annika" not in str(left)
    assert await db.servers.off_board(GUILD) == {ANN: ""}
    assert await db.stats.profile(GUILD, "swap", BEN, BEN) == ben
    replay = await db.replays.get(GUILD, game.table_id)
    assert [(seat.user_id, seat.finish) for seat in replay.result.seats] == [
        (None, "won"),
        (BEN, "lost"),
    ]
    assert replay.frames == frames(0, 2)


async def test_a_deletion_spares_and_reports_tables_in_play(db):
    await db.tables.save(SavedTable("theirs", GUILD, f'{{"user_id":{ANN}}}'), [])
    await db.tables.save(SavedTable("a longer id", GUILD, f'{{"user_id":{ANN}0}}'), [])
    assert (await db.people.holdings(ANN)).open_tables == 1
    assert await db.people.delete(ANN) == 1
    assert len(await db.tables.live()) == 2


async def test_holdings_are_one_persons_rows_only(db):
    await fill(db)
    held = await db.people.holdings(ANN)
    assert all(held.rows.values())
    assert "Benedict" not in str(held)
    assert not any((await db.people.holdings(CAT)).rows.values())


async def test_a_server_is_deleted_thirty_days_after_the_bot_is_found_gone(db):
    await fill(db)
    await fill(db, GUILD + 1)
    for _ in range(101):
        await finish(db, [ANN], [BEN])

    async def sweep(days):
        await db.retention.sweep(NOW + days * DAY, lambda guild_id: guild_id != GUILD)
        return await everything(db)

    await sweep(0)
    assert str(GUILD) in str((await sweep(REMOVED_DAYS - 0.1))["seats"])
    left = await sweep(REMOVED_DAYS)
    assert str(GUILD) not in str(left)
    # Whoever has finished a game needs no offer of a lesson.
    assert [table for table, rows in left.items() if not rows] == ["lesson_offers"]


@pytest.mark.parametrize("back", ["while running", "while off", "another process's"])
async def test_a_server_that_may_still_have_the_bot_is_kept(db, back):
    game = await fill(db)
    await db.retention.removed(GUILD, NOW)
    if back == "while running":
        await db.retention.rejoined(GUILD)
    elif back == "while off":
        await db.retention.sweep(NOW + 35 * DAY, lambda _: True)
    await db.retention.sweep(NOW + 40 * DAY, lambda _: None if "process" in back else False)
    assert await db.tables.result(GUILD, game.table_id) == game


async def test_totals_outlive_replays_and_past_weeks(db):
    old = await finish(db, [ANN], [BEN], finished_at=NOW - (REPLAY_DAYS + 1) * DAY)
    recent = await finish(db, [ANN], [BEN], finished_at=NOW - (REPLAY_DAYS - 1) * DAY)
    latest = await finish(db, [ANN], [BEN])
    profile = await db.stats.profile(GUILD, "swap", ANN, BEN)
    await db.retention.sweep(NOW, lambda _: True)
    assert await db.replays.get(GUILD, old.table_id) is None
    assert await db.replays.recent(GUILD, ["swap"], 5) == [latest, recent]
    assert await db.stats.profile(GUILD, "swap", ANN, BEN) == profile
    periods = {row["period"] for row in (await db.people.holdings(ANN)).rows["totals"]}
    assert periods == {"all", "month 2025-12", "month 2026-03", "week 2026-12"}
