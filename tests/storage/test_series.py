"""Finding the rest of a series from any of its games."""

from dataclasses import replace

import sqlalchemy as sa

from bot.storage import Database, migrations
from tests.support.results import ANN, BEN, CAT, GUILD, result


async def played(db, name, scores, number=1, follows=None):
    game = result(lost=scores, table_id=name, series_game=number, follows=follows)
    seats = tuple(replace(seat, score=scores[seat.user_id]) for seat in game.seats)
    await db.tables.close(name, replace(game, seats=seats), ())


async def latest(db, *names):
    return [(await db.tables.latest_of_series(GUILD, name)).table_id for name in names]


async def test_any_game_leads_to_the_newest_of_its_own_series(db):
    await played(db, "a1", {ANN: 1, BEN: 0})
    await played(db, "a2", {ANN: 1, BEN: 1}, 2, "a1")
    await played(db, "a3", {ANN: 2, BEN: 1}, 3, "a2")
    await played(db, "b1", {ANN: 1, BEN: 0})
    assert await latest(db, "a1", "a2", "a3", "b1") == ["a3", "a3", "a3", "b1"]
    assert await db.tables.latest_of_series(GUILD + 1, "a1") is None
    assert await db.tables.latest_of_series(GUILD, "unknown") is None


async def test_wins_outlast_a_game_sat_out_but_not_the_series(db):
    await played(db, "a1", {ANN: 1, BEN: 0})
    await played(db, "a2", {BEN: 1, CAT: 0}, 2, "a1")
    await played(db, "b1", {BEN: 0, CAT: 1}, 1, "a2")
    assert [await db.tables.series_wins("a2", who) for who in (ANN, BEN, CAT)] == [1, 1, 0]
    assert [await db.tables.series_wins("b1", who) for who in (ANN, BEN, CAT)] == [0, 0, 1]


async def test_series_stored_without_links_are_joined_up(tmp_path):
    games = [
        ("a1", 1, ANN, {ANN: 1, BEN: 0}),
        ("b1", 1, BEN, {ANN: 0, BEN: 1}),
        ("c1", 1, ANN, {ANN: 1, CAT: 0}),
        ("a2", 2, ANN, {ANN: 2, BEN: 0}),
        ("c2", 2, CAT, {ANN: 1, CAT: 1}),
        ("a3", 3, BEN, {ANN: 2, BEN: 1, CAT: 0}),
    ]
    engine = sa.create_engine(f"sqlite:///{tmp_path / 'old.db'}")
    with engine.begin() as sql:
        migrations.upgrade(sql, "0001")
        for at, (name, number, winner, scores) in enumerate(games):
            sql.exec_driver_sql(
                "INSERT INTO results VALUES (?, ?, 'swap', ?, '{}', 0, NULL, 1, 0, ?, NULL)",
                (name, GUILD, at, number),
            )
            for player, (who, score) in enumerate(scores.items()):
                sql.exec_driver_sql(
                    "INSERT INTO seats (table_id, player, guild_id, game, finished_at, user_id,"
                    " name, finish, team, slaps_ms, score, status)"
                    " VALUES (?, ?, ?, 'swap', ?, ?, 'Someone', ?, 0, '[]', ?, 'here')",
                    (name, player, GUILD, at, who, "won" if who == winner else "lost", score),
                )
    engine.dispose()
    db = await Database.open(tmp_path / "old.db")
    try:
        assert await latest(db, "a1", "a2", "b1", "c1") == ["a3", "a3", "b1", "c2"]
    finally:
        await db.close()
