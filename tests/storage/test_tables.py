import asyncio
import zlib
from dataclasses import replace

import pytest

from bot.storage.live import BATCH_ROWS
from bot.storage.replays import unpack
from bot.tables.records import Frame, Resumable, SavedTable, StorageFailure
from bot.tables.shards import Shards
from tests.storage.conftest import everything
from tests.support.results import ANN, BEN, CAT, COMPUTER, GUILD, finish, frames, result


def table(snapshot="{}", table_id="t"):
    return SavedTable(table_id, GUILD, snapshot)


def events(*groups):
    return [frame.events for group in groups for frame in group]


async def test_a_table_resumes_with_its_last_snapshot_and_every_event(db, location, opened):
    await db.tables.save(table("lobby"), [])
    assert await db.tables.live() == [Resumable(table("lobby"), [])]
    await db.tables.save(table("dealt"), frames(0, 0))
    await db.tables.save(table("moved"), frames(1, 11))
    await db.tables.save(table("latest ✋"), [])
    await db.close()
    again = await opened(location)
    assert await again.tables.live() == [Resumable(table("latest ✋"), events(frames(0, 11)))]


async def test_saving_an_earlier_frame_drops_those_after_it(db):
    await db.tables.save(table(), frames(0, 1))
    await db.tables.save(table(), frames(2, 5))
    await db.tables.save(table(), frames(2, 3, "again"))
    assert (await db.tables.live())[0].events == events(frames(0, 1), frames(2, 3, "again"))


async def test_a_commit_that_landed_but_was_reported_failed_leaves_no_stray_frames(db, monkeypatch):
    await db.tables.save(table(), frames(0, 0))
    put_live = db.link.put_live

    async def lose_the_answer(rows):
        await put_live(rows)
        raise StorageFailure("lost")

    monkeypatch.setattr(db.link, "put_live", lose_the_answer)
    with pytest.raises(StorageFailure):
        await db.tables.save(table(), frames(1, 3))
    monkeypatch.undo()
    await db.tables.save(table(), frames(1, 1, "other"))
    assert (await db.tables.live())[0].events == events(frames(0, 0), frames(1, 1, "other"))


async def test_saves_at_one_moment_share_commits_and_none_is_lost(db, monkeypatch):
    tables = [table(table_id=f"t{n:03}") for n in range(120)]
    for each in tables:
        await db.tables.save(each, frames(0, 0))
    commits, put_live = [], db.link.put_live
    monkeypatch.setattr(db.link, "put_live", lambda rows: commits.append(rows) or put_live(rows))
    await asyncio.gather(*(db.tables.save(each, frames(1, 1, each.id)) for each in tables))
    assert [len(rows) for rows in commits] == [2, BATCH_ROWS, BATCH_ROWS, 38]
    assert await db.tables.live() == [
        Resumable(each, events(frames(0, 0), frames(1, 1, each.id))) for each in tables
    ]


async def test_a_process_reads_only_its_own_shards_tables(db):
    for number in range(8):
        guild_id = (300_000_000_000 + number) << 22 | 12345
        await db.tables.save(SavedTable(f"t{number}", guild_id, "{}"), frames(0, 0))
    shards = Shards((1, 2), 4)
    found = [saved.table for saved in await db.tables.live(shards)]
    assert [saved.id for saved in found] == ["t1", "t2", "t5", "t6"]
    assert all(shards.own(saved.guild_id) for saved in found)


async def test_cancelling_one_save_does_not_lose_the_others_in_its_commit(db):
    saves = [asyncio.create_task(db.tables.save(table(table_id=name), [])) for name in "abc"]
    await saves[0]
    saves[1].cancel()
    await saves[2]
    assert {"a", "c"} <= {saved.table.id for saved in await db.tables.live()}


async def test_closing_keeps_the_result_and_rolls_the_frames_into_a_replay(db):
    game = result([ANN], [COMPUTER], [BEN], slaps={ANN: [412, 388]}, table_id="t", best_of=3)
    game = replace(game, seats=(replace(game.seats[0], deck="Mine", score=2), *game.seats[1:]))
    await db.tables.save(table(), frames(0, 7))
    await db.tables.close("t", game, frames(6, 6, "last"))
    assert (await everything(db))["live"] == []
    assert await db.tables.result(GUILD, "t") == game
    assert await db.replays.get(GUILD, "t") == (game, frames(0, 5) + frames(6, 6, "last"))


async def test_closing_again_counts_nothing_twice_and_gives_the_same_changes(db, location, opened):
    game = result([ANN], [BEN], void=[CAT])
    other_process = await opened(location)
    first, second = await asyncio.gather(
        *(each.tables.close(game.table_id, game, frames(0, 3)) for each in (db, other_process))
    )
    assert first == second == {0: (1000, 1025, True, 1), 1: (1000, 975, True, 1)}
    stored = await everything(db)
    assert await db.tables.close(game.table_id, game, frames(3, 3)) == first
    assert await everything(db) == stored
    assert (await db.stats.profile(GUILD, "swap", ANN, ANN)).standing.totals.games == 1


async def test_games_that_end_together_all_count(db):
    await asyncio.gather(*(finish(db, [ANN], [BEN]) for _ in range(8)))
    assert (await db.stats.profile(GUILD, "swap", ANN, ANN)).standing.totals.wins == 8


async def test_a_result_that_cannot_be_written_leaves_the_table_open(db):
    await db.tables.save(table(), frames(0, 1))
    before = await everything(db)
    game = result([ANN], [BEN], table_id="t")
    refused = replace(game, seats=(game.seats[0], replace(game.seats[1], score=None)))
    with pytest.raises(StorageFailure) as failure:
        await db.tables.close("t", refused, [])
    assert "Benedict" not in str(failure.value)
    assert await everything(db) == before


async def test_only_whole_finished_games_of_this_server_have_replays(db):
    await db.tables.save(table(table_id="playing"), frames(0, 1))
    await db.tables.save(table(table_id="lobby"), [])
    assert await db.tables.close("lobby", None, []) == {}
    await finish(db, left=[ANN], void=[BEN], played_out=False, table_id="cut short")
    await finish(db, [ANN], [BEN], guild_id=GUILD + 1, table_id="elsewhere")
    await db.tables.close("gap", result([ANN], [BEN], table_id="gap"), frames(4, 5))
    older, newer = [await finish(db, [ANN], [BEN]) for _ in range(2)]
    await finish(db, [ANN], [BEN], game="swing")
    for table_id in ("playing", "lobby", "cut short", "elsewhere", "gap"):
        assert await db.replays.get(GUILD, table_id) is None
    assert await db.tables.result(GUILD, "elsewhere") is None
    assert await db.replays.recent(GUILD, ["swap"], 5) == [newer, older]
    assert await db.replays.recent(GUILD, ["swap"], 5, skip=1) == [older]


async def test_a_table_set_aside_is_kept_but_not_resumed(db):
    await db.tables.save(table("unreadable"), frames(0, 1))
    await db.tables.save(table(table_id="fine"), [])
    for table_id in ("t", "t", "unknown"):
        await db.tables.set_aside(table_id)
    assert [saved.table.id for saved in await db.tables.live()] == ["fine"]
    assert "unreadable" in str((await everything(db))["live"])


async def test_names_stay_text(db):
    names = {ANN: "'); DROP TABLE seats; --", BEN: "a\0b\ud83d"}
    game = await finish(db, [ANN], [BEN], names=names)
    stored = await db.tables.result(GUILD, game.table_id)
    assert [seat.name for seat in stored.seats] == [names[ANN], "ab?"]


def test_the_first_replay_format_always_opens():
    blob = b"\x01" + zlib.compress(b'[[0, null, "", "[]", "{}"]]')
    assert unpack(blob) == [Frame(0, None, "", "[]", "{}")]
    for damaged in (b"", blob[:-3], b"\x02" + blob[1:], b"\x01" + zlib.compress(b"[[1]]")):
        with pytest.raises(ValueError, match="the replay is"):
            unpack(damaged)
