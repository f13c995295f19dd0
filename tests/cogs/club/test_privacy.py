import json

import pytest

from bot.storage.retention import DAY, REMOVED_DAYS
from tests.cogs.club.conftest import downloaded, options, record
from tests.storage.conftest import everything


async def delete(member):
    panel = await member.tap(await member.command("privacy"), "Delete my data")
    return await member.tap(panel, "Delete everything")


async def test_someone_who_never_played_has_nothing_to_delete(ann):
    panel = await ann.command("privacy")
    assert "keeps nothing about you" in panel.text
    assert (panel.ephemeral, panel.buttons) == (True, [])


@pytest.mark.parametrize("club_settings", [{"games": ("swap", "swing")}])
async def test_what_is_kept_is_shown_and_exported(club, ann, ben):
    await record(club, [ann], [ben], slaps={ann.id: [321]})
    await club.bot.db.servers.subscribe(club.guild.id, ann.id, True)
    await club.bot.db.people.confirm_adult(ann.id)
    await club.bot.db.decks.save(ann.id, "Mine", {"card": 2})
    ungated = (await ann.command("privacy")).text
    assert "Other data" in ungated
    assert "deck" not in ungated.replace("Slapdeck", "")
    assert "18 or" not in ungated
    await club.restrict()
    panel = await ann.command("privacy")
    for kept in ["under: Annika", "1 game", "1 rating", "lobby pings", "1 saved deck", "18 or"]:
        assert kept in panel.text
    file = await ann.tap(panel, "Export")
    text = await downloaded(file)
    export = json.loads(text)
    assert file.ephemeral
    assert (export["user_id"], export["seats"][0]["slaps_ms"]) == (str(ann.id), [321])
    assert export["decks"] == [{"name": "Mine", "cards": {"card": 2}}]
    assert "Benedict" not in text
    assert str(ben.id) not in text


async def test_nothing_is_deleted_without_the_confirmation(club, ann, ben):
    await record(club, [ann], [ben])
    before = await everything(club.bot.db)
    panel = await ann.tap(await ann.command("privacy"), "Delete my data")
    assert "1 game" in (await ann.tap(panel, "Cancel")).text
    assert await everything(club.bot.db) == before


@pytest.mark.parametrize("others", [1, 2])
async def test_deleting_in_mid_game_leaves_no_trace_and_others_keep_theirs(club, ann, ben, others):
    rest = [ben, await club.member("Catriona")][:others]
    await club.start(ann, *rest, rules={"hand_size": "5"})
    await club.play_out(ann, *rest)
    await club.start(ann, *rest, rules={"hand_size": "5"})
    side = await club.thread()
    await ann.within(side).command("play")

    assert "Your data is deleted\nIf you play again" in (await delete(ann)).text
    for _ in ("at once", "after the game"):
        left = str(await everything(club.bot.db))
        assert str(ann.id) not in left
        assert "Annika" not in left
        await club.play_out(*rest)

    assert "keeps nothing" in (await ann.command("privacy")).text
    assert "Annika" not in (await ben.command("leaderboard")).text
    assert " game" in (await ben.command("stats")).text
    listing = await ben.command("replay")
    assert "A former player" in (await ben.pick(listing, options(listing)[-1]["value"])).text


async def test_a_table_out_of_this_process_s_reach_is_owned_up_to(club, ann, monkeypatch):
    await ann.command("play", game="switchedup")
    await club.restart()
    monkeypatch.setattr(club.bot.tables, "_by_id", {})
    assert "still holds your name" in (await delete(ann)).text


async def test_a_table_whose_game_is_switched_off_is_deleted_too(club, ann, tmp_path):
    await ann.command("play", game="switchedup")
    await club.restart(games=("swap",))
    await delete(ann)
    assert "Annika" not in str(await everything(club.bot.db))
    assert [file for file in tmp_path.glob("club.db*") if b"Annika" in file.read_bytes()] == []


async def test_a_switched_off_table_goes_with_its_server(club, ann):
    await ann.command("play", game="switchedup")
    await club.restart(games=("swap",))
    club.env.backend.remove_guild(club.guild.id)
    await club.wait((REMOVED_DAYS + 1) * DAY)
    assert "Annika" not in str(await everything(club.bot.db))


@pytest.mark.parametrize("noticed", ["at once", "at the next start"])
async def test_a_servers_data_goes_thirty_days_after_the_bot_does(club, ann, ben, noticed):
    kept = await record(club, [ann], [ben])
    if noticed == "at once":
        gone = club.env.create_guild().id
        await club.env.settle()
    else:
        gone = club.guild.id + 1
    game = await record(club, [ann], [ben], guild_id=gone)
    if noticed == "at once":
        club.env.backend.remove_guild(gone)
        await club.env.settle()
    await club.wait((REMOVED_DAYS - 1) * DAY)
    assert await club.bot.db.tables.result(gone, game.table_id)
    await club.wait(2 * DAY)
    assert str(gone) not in str(await everything(club.bot.db))
    assert await club.bot.db.tables.result(club.guild.id, kept.table_id)


async def test_another_shards_server_is_left_alone(club, ann, ben, monkeypatch):
    game = await record(club, [ann], [ben], guild_id=1 << 22)
    on_shard_0 = club.bot.settings.model_copy(update={"shard_count": 2, "shard_ids": (0,)})
    monkeypatch.setattr(club.bot, "settings", on_shard_0)
    await club.wait((REMOVED_DAYS + 1) * DAY)
    assert await club.bot.db.tables.result(game.guild_id, game.table_id)


@pytest.mark.parametrize("club_settings", [{"privacy_url": "https://example.org/privacy"}])
async def test_the_panel_links_the_hosts_policy_and_loads_no_rows(club, ann, ben, monkeypatch):
    await record(club, [ann], [ben])
    monkeypatch.setattr(club.bot.db.people, "holdings", None)
    text = (await ann.command("privacy")).text
    assert "1 game" in text
    assert "https://example.org/privacy" in text


async def test_a_long_export_is_the_same_but_made_in_a_worker(club, ann, ben, monkeypatch):
    await record(club, [ann], [ben])
    panel = await ann.command("privacy")
    short = await downloaded(await ann.tap(panel, "Export"))
    monkeypatch.setattr("cogs.privacy.SHORT_EXPORT_ROWS", 0)
    monkeypatch.setattr(club.bot.db.people, "holdings", None)
    assert await downloaded(await ann.tap(panel, "Export")) == short
