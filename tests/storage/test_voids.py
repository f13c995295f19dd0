import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import update

from bot.club.periods import period
from bot.storage import results, schema
from bot.storage.moderation import Act
from bot.storage.retention import DAY
from bot.storage.stats import Board
from bot.tables.table import Person
from tests.support.results import ANN, BEN, CAT, COMPUTER, DAN, GUILD, NOW, finish


def void(db, game):
    act = Act(game.guild_id, NOW, "void", Person(DAN, "Danilo"), None, game.game, game.table_id)
    return db.voids.void(game, act)


async def figures(db, user):
    rows = (await db.people.holdings(user)).rows["totals"]
    return {
        row["period"]: row | {name: round(row[name], 9) for name in ("mu", "sigma")} for row in rows
    }


@pytest.mark.parametrize(
    "last",
    [
        {"won": [ANN], "lost": [BEN, CAT], "slaps": {ANN: [120, 300], BEN: [900]}},
        {"won": [BEN], "lost": [CAT], "left": [ANN]},
        {"won": [BEN], "lost": [CAT], "void": [ANN]},
        {"won": [BEN], "lost": [ANN], "unrated": "house_rules"},
        {"won": [BEN], "lost": [ANN, CAT], "latecomers": (1,)},
        {"won": [ANN, BEN], "lost": [COMPUTER, COMPUTER], "teams": [0, 0, 2, 2]},
    ],
)
async def test_voiding_the_last_game_puts_every_figure_back(db, last):
    await finish(db, [ANN], [BEN], slaps={ANN: [300, 500]})
    await finish(db, [COMPUTER], [ANN], slaps={ANN: [100]})
    await finish(db, [ANN], [BEN], slaps={ANN: [410]})

    async def everyone():
        return [await figures(db, user) for user in (ANN, BEN, CAT)]

    before, profile = await everyone(), await db.stats.profile(GUILD, "swap", ANN, BEN)
    game = await finish(db, **last)
    counted = await everyone()
    await db.voids.preview(game)
    assert await everyone() == counted != before
    await void(db, game)
    assert await everyone() == before
    now = await db.stats.profile(GUILD, "swap", ANN, BEN)
    assert (now.ratings, now.rivalry) == (profile.ratings, profile.rivalry)


async def test_later_games_keep_their_changes_even_when_totals_are_counted_again(db):
    await finish(db, [ANN], [BEN])
    game = await finish(db, [BEN], [ANN])
    await finish(db, [ANN], [BEN])
    first, won, lost, last = (await db.stats.profile(GUILD, "swap", ANN, ANN)).ratings
    await void(db, game)
    profile = await db.stats.profile(GUILD, "swap", ANN, ANN)
    totals = profile.standing.totals
    assert profile.ratings == [first, won, won + last - lost]
    assert (totals.games, totals.streak, totals.best_streak) == (2, 2, 2)
    async with db.link.write() as sql:
        again = await results.recount_totals(sql, GUILD, "swap", "all", ANN)
    assert replace(again, mu=0, sigma=0, slap_tally=()) == replace(
        totals, mu=0, sigma=0, slap_tally=()
    )


async def test_two_voids_at_once_are_one_and_a_game_ending_meanwhile_is_kept(db):
    await finish(db, [ANN], [BEN])
    game = await finish(db, [ANN], [BEN])
    *done, _ = await asyncio.gather(void(db, game), void(db, game), finish(db, [BEN], [ANN]))
    assert done.count(None) == 1
    totals = (await figures(db, ANN))["all"]
    assert (totals["games"], totals["wins"]) == (2, 1)
    assert len(await db.moderation.log(GUILD, (), 0, 9)) == 1
    assert game not in await db.voids.recent(GUILD, ["swap"], None, 0, 9)


async def test_a_game_stored_without_its_change_of_skill_is_voided_by_its_points(db):
    await finish(db, [ANN], [BEN], finished_at=NOW - 9 * DAY)
    game = await finish(db, [ANN], [BEN], finished_at=NOW - 8 * DAY)
    async with db.link.write() as sql:
        await sql.execute(update(schema.seats).values(mu_change=None, sigma_change=None))
    await db.retention.sweep(NOW, lambda _: True)
    await void(db, game)
    for name in ("all", period("month", NOW)):
        board = await db.stats.leaderboard(Board(GUILD, "swap", name), 0, ANN)
        assert [(s.totals.rating, s.totals.gain) for s in board.standings] == [
            (1025, 25),
            (975, -25),
        ]
