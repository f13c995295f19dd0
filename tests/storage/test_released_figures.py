"""The first release's ratings and results, under seasons and voids."""

import lzma
import sqlite3
from contextlib import closing

import pytest

from bot.games.registry import GAMES
from bot.storage.stats import Board
from bot.tables.shards import EVERY_SERVER
from tests.storage.test_released import SAMPLES
from tests.storage.test_voids import void

LATER = 4e9


def rows(file, query):
    with closing(sqlite3.connect(file)) as sql, sql:
        return sql.execute(query).fetchall()


@pytest.fixture
def file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(lzma.decompress((SAMPLES / "0001.sql.xz").read_bytes()).decode())
    return tmp_path / "old.db"


async def test_ratings_and_totals_carry_over_unchanged(file, opened):
    before = rows(file, "SELECT * FROM totals")
    db = await opened(file)
    for season in await db.seasons.ended(LATER, EVERY_SERVER):
        await db.seasons.close(season)
    assert before
    assert rows(file, "SELECT * FROM totals") == before


async def test_months_that_it_swept_away_come_back_as_unannounced_seasons(file, opened):
    months = "FROM totals WHERE period LIKE 'month%'"
    query = f"SELECT game, period, user_id, games, wins, rating, gain, median_slap_ms {months}"
    before = rows(file, query)
    rows(file, f"DELETE {months}")
    rows(file, """UPDATE servers SET settings = '{"season_channel": 5}'""")
    db = await opened(file)
    seasons = await db.seasons.ended(LATER, EVERY_SERVER)
    for season in seasons:
        await db.seasons.close(season)
        assert await db.seasons.claim(season, LATER, 600) is None
    assert rows(file, query) == before
    assert len(rows(file, "SELECT * FROM titles")) == len(seasons) == len(GAMES)


async def test_its_results_can_be_voided(file, opened):
    db = await opened(file)
    games = await db.voids.recent(1, list(GAMES), None, 0, 25)
    assert len(games) == len(GAMES)
    for game in games:
        assert {totals.rating for totals in (await void(db, game)).after.values()} == {1000}
        assert not (await db.stats.leaderboard(Board(1, game.game), 0, 1)).players
