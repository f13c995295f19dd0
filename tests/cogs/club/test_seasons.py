import json
from unittest.mock import patch

import pytest

from bot.club.periods import bounds, period
from bot.screens.club.season import month_name
from bot.storage import StorageFailure
from tests.cogs.club.conftest import now, options, record

HOUR = 3600


@pytest.fixture
def club_settings():
    return {"games": ("swap", "swing")}


@pytest.fixture(autouse=True)
async def channel_chosen(club, mod):
    page = await mod.tap(await mod.command("settings"), "Seasons")
    assert f"announced in <#{club.channel.id}>" in (await mod.pick(page, club.channel)).text


def last_month(club):
    return bounds(period("month", now(club)))[0] - HOUR


def announcements(club):
    return [seen for seen in club.messages() if seen.text.startswith("🏆")]


async def come_back(club):
    await club.restart()
    await club.wait(HOUR)


async def test_the_champion_is_announced_when_the_month_ends_and_gets_a_title(club, ann, ben):
    await record(club, [ann], [ben])
    season = period("month", now(club))
    assert (
        "No season has finished"
        in (await ann.tap(await ann.command("leaderboard"), "Seasons")).text
    )
    await club.wait(bounds(season)[1] - now(club) - 1)
    assert not announcements(club)
    await club.wait(120)
    (post,) = announcements(club)
    assert post.text == f"🏆 **Annika** is the SWAP! champion of {month_name(season)}!"
    table = await ben.tap(post, "Final table")
    assert "**1.** Annika · **+25**" in table.text
    assert "Nobody is on this month's board" in (await ben.tap(table, "This season")).text
    assert f"Champion of {month_name(season)}" in (await ann.command("stats")).text


async def test_a_bot_that_was_down_at_midnight_announces_once_and_seasons_can_be_browsed(
    club, ann, ben
):
    await record(club, [ben], [ann], finished_at=last_month(club) - 31 * 24 * HOUR)
    await record(club, [ann], [ben], finished_at=last_month(club))
    for _ in range(2):
        await come_back(club)
        assert ["Annika" in post.text for post in announcements(club)] == [False, True]
    await club.bot.db.people.delete(ben.id)
    newest = await ann.tap(await ann.command("leaderboard"), "Seasons")
    assert "**Annika** is the" in newest.text
    assert "**1.** A former player" in (await ann.pick(newest, options(newest)[1]["value"])).text


async def test_a_process_that_dies_just_after_posting_leaves_one_announcement(club, ann, ben):
    await record(club, [ann], [ben], finished_at=last_month(club))
    with patch.object(club.bot.db.seasons, "announced", side_effect=StorageFailure):
        await club.wait(120)
    assert len(announcements(club)) == 1
    await club.restart()
    with patch.object(club.bot.api, "send") as send:
        await club.wait(HOUR)
    assert not send.called
    assert not await club.bot.db.seasons.ended(now(club), club.bot.settings.shards)


async def test_it_waits_for_a_missing_permission_and_settings_name_it(club, ann, ben, mod):
    await record(club, [ann], [ben])
    await club.deny("send_messages")
    page = await mod.tap(await mod.command("settings"), "Seasons")
    assert "I can't post in" in (await mod.pick(page, club.channel)).text
    await club.wait(bounds(period("month", now(club)))[1] - now(club) + HOUR)
    assert not announcements(club)
    await club.deny()
    await club.wait(HOUR)
    assert len(announcements(club)) == 1


@pytest.mark.parametrize("restricted", [False, True])
async def test_an_adults_champion_is_named_only_behind_the_gate(club, ann, ben, restricted):
    await club.restrict(on=restricted)
    await record(club, [ann], [ben], game="swing", finished_at=last_month(club))
    await club.wait(HOUR)
    assert "Champion" not in json.dumps((await ann.command("stats")).components)
    assert len(announcements(club)) == restricted
    for post in announcements(club):
        assert "Annika" not in post.text + (await ann.tap(post, "Final table")).text
        await club.bot.db.people.confirm_adult(ann.id)
        assert "Annika" in (await ann.tap(post, "Final table")).text
        assert "Champion of" in (await ann.command("swing stats")).text
