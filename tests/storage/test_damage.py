"""One bad row, or one bad page: only that thing is lost, and the check names it."""

import lzma
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.host.doctor import _damage
from bot.host.settings import Settings
from bot.storage import integrity
from bot.storage.database import link_to
from bot.storage.servers import ServerSettings
from bot.storage.stats import Board
from bot.tables.records import Frame, SavedTable
from bot.tables.shards import EVERY_SERVER
from tests.storage.conftest import everything
from tests.support.postgres import postgres_server
from tests.support.results import ANN, BEN, GUILD, finish, result

NOT_UTF8 = "CAST(x'7bff7d' AS TEXT)"


def steps(first, last, size=1):
    return [Frame(n, 0, "draw", "[]", f'"{"x" * size}"') for n in range(first, last + 1)]


async def spoil(db, statement):
    async with db.link.write() as sql:
        if sql.dialect.name != "sqlite" and ("x'" in statement or "'oops'" in statement):
            pytest.skip("PostgreSQL stores no such value")
        assert (await sql.execute(text(statement))).rowcount


async def named(location):
    async with link_to(location) as link:
        return [thing async for thing in integrity.damage(link, lambda _: None)]


async def anns(db):
    return (await db.stats.profile(GUILD, "swap", ANN, ANN)).standing.totals


@pytest.mark.parametrize(
    "change",
    [
        f"state = {NOT_UTF8}",
        f"events = {NOT_UTF8}",
        "player = 'oops'",
        "state = '{'",
        "events = ''",
    ],
)
async def test_a_win_counts_without_its_replay(db, location, change):
    game = result([ANN], [BEN])
    await db.tables.save(SavedTable(game.table_id, GUILD, "{}"), steps(0, 3))
    assert await named(location) == []
    await spoil(db, f"UPDATE live SET {change} WHERE number = 1")
    assert await named(location) == [f"Frame 1 of the saved game {game.table_id} is damaged"]
    assert len(await db.tables.live()) == 1
    assert await db.tables.close(game.table_id, game, steps(4, 4))
    assert (await anns(db)).wins == 1
    assert await db.replays.get(GUILD, game.table_id) is None


@pytest.mark.parametrize("mended_by", ["a game", "a start"])
@pytest.mark.parametrize(
    "change",
    [
        f"slap_tally = {NOT_UTF8}",
        "slap_tally = '[[1]]'",
        "wins = 'oops'",
        "wins = 70",
        "mu = 1e300",
    ],
)
async def test_damaged_totals_are_counted_again(db, location, change, mended_by):
    await finish(db, [BEN], [ANN])
    await finish(db, [ANN], [BEN], slaps={ANN: [300, 450]})
    before = await anns(db)
    await spoil(db, f"UPDATE totals SET {change} WHERE period = 'all' AND user_id = {ANN}")
    (found,) = await named(location)
    assert found.endswith(f"period all, user_id {ANN} is damaged")
    if mended_by == "a start":
        await integrity.mend_totals(db.link, EVERY_SERVER)
        assert replace(await anns(db), mu=before.mu, sigma=before.sigma) == before
    else:
        game = result([ANN], [BEN])
        assert (await db.tables.close(game.table_id, game, []))[0].before == before.rating
        assert ((await anns(db)).games, (await anns(db)).wins) == (3, 2)
    assert len((await db.stats.leaderboard(Board(GUILD, "swap"), 0, ANN)).standings) == 2
    assert await named(location) == []


@pytest.mark.parametrize("change", [f"seats SET name = {NOT_UTF8}", "seats SET finish = 'wom'"])
async def test_a_damaged_result_hides_no_other(db, location, change):
    bad, good = await finish(db, [ANN], [BEN]), await finish(db, [ANN], [BEN])
    await spoil(db, f"UPDATE {change} WHERE table_id = '{bad.table_id}' AND player = 0")
    assert await db.replays.recent(GUILD, ["swap"], 10) == [good]
    assert bad.table_id in (await named(location))[0]


async def test_a_table_set_aside_with_invalid_text_goes_with_its_players_data(db, location):
    await db.tables.save(SavedTable("bad", GUILD, f'{{"user_id":{ANN}}}'), ())
    await spoil(db, f"UPDATE live SET state = state || {NOT_UTF8}")
    await db.tables.set_aside("bad")
    assert await db.people.delete(ANN) == 0
    assert (await everything(db))["live"] == []


async def test_a_released_database_is_found_whole_before_its_upgrade(tmp_path):
    sample, file = Path(__file__).parent / "released/0001.sql.xz", tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old:
        old.executescript(lzma.decompress(sample.read_bytes()).decode())
    assert [found.verdict async for found in _damage(Settings(database=str(file)))] == ["ok"]


def spoil_page(file, table, holding):
    """Blank the header of one of this table's pages."""
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (root,) = connection.execute(query, [table]).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    data = bytearray(file.read_bytes())
    at = size * (data.rindex(holding) // size if holding else root - 1)
    data[at : at + 8] = bytes(8)
    file.write_bytes(data)


@pytest.mark.parametrize(
    ("table", "holding"), [("totals", None), ("replays", None), ("live", b"marked")]
)
async def test_a_win_counts_around_a_damaged_page(tmp_path, opened, table, holding):
    file, game = tmp_path / "slapdeck.db", result([ANN], [BEN])
    db = await opened(file)
    await finish(db, [ANN], [BEN])
    marked = [f._replace(move="marked") if f.number == 9 else f for f in steps(0, 19, 1500)]
    await db.tables.save(SavedTable(game.table_id, GUILD, "{}"), marked)
    await db.tables.save(SavedTable("other", GUILD, "{}"), steps(0, 1))
    await db.close()
    spoil_page(file, table, holding)
    assert await named(file) == [f"Pages of the table {table}, or of its indexes, are damaged"]

    db = await opened(file)
    await integrity.mend_totals(db.link, EVERY_SERVER)
    assert {each.table.id for each in await db.tables.live()} == {game.table_id, "other"}
    await db.tables.close(game.table_id, game, steps(20, 20))
    assert await db.tables.result(GUILD, game.table_id) == game
    assert [each.table.id for each in await db.tables.live()] == ["other"]
    if table != "totals":
        assert (await anns(db)).wins == 2


async def test_a_win_counts_around_a_damaged_page_of_postgresql(opened):
    with postgres_server() as server:
        url = server.new_schema()
        db = await opened(url)
        await finish(db, [ANN], [BEN])
        async with db.link.read() as sql:
            file = server._data / await sql.scalar(text("SELECT pg_relation_filepath('totals')"))
        await db.close()
        server.stop()
        file.write_bytes(b"\xff" * 24 + file.read_bytes()[24:])
        server.start()
        (found,) = await named(url)
        assert found.startswith("The table totals cannot be read")
        db = await opened(url)
        game = await finish(db, [ANN], [BEN])
        assert await db.tables.result(GUILD, game.table_id) == game
        await db.close()


@pytest.mark.parametrize("stored", ["'{'", "'[1]'", "'{\"channels\": 3}'", NOT_UTF8, "7"])
async def test_damaged_settings_fall_back_to_the_defaults_and_are_named(tmp_path, opened, stored):
    db = await opened(tmp_path / "slapdeck.db")
    await db.servers.change(GUILD, lambda old: replace(old, threads=True))
    await spoil(db, f"UPDATE servers SET settings = {stored}")
    assert await db.servers.settings(GUILD) == ServerSettings()
    assert await named(db.link.path) == [f"The row of servers with guild_id {GUILD} is damaged"]
    await db.servers.change(GUILD, lambda old: replace(old, pings=False))
    assert await db.servers.settings(GUILD) == ServerSettings(pings=False)
    assert await named(db.link.path) == []


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("seats", "score = 'oops'"),
        ("seats", f"finish = {NOT_UTF8}"),
        ("seats", f"user_id = {NOT_UTF8}"),
        ("results", "series_game = 'oops'"),
        ("results", f"game = {NOT_UTF8}"),
    ],
)
async def test_one_damaged_row_does_not_block_an_upgrade(tmp_path, opened, table, change):
    sample, file = Path(__file__).parent / "released/0001.sql.xz", tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old, old:
        old.executescript(lzma.decompress(sample.read_bytes()).decode())
        first = "SELECT table_id, user_id FROM seats WHERE user_id IS NOT NULL LIMIT 1"
        key = "table_id, user_id" if table == "seats" else "table_id, ?2"
        old.execute(
            f"UPDATE {table} SET {change} WHERE ({key}) = (?1, ?2)", old.execute(first).fetchone()
        )
    assert await (await opened(file)).link.examine() == "current"
    (found,) = await named(file)
    assert found.startswith(f"The row of {table} ")
