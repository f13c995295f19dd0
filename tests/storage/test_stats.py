import pytest

from bot.club.periods import period
from bot.storage.retention import DAY
from bot.storage.stats import ORDERS, Board, Rivalry
from tests.support.results import ANN, BEN, CAT, COMPUTER, DAN, GUILD, NOW, finish


async def ranks(db, page=0, **board):
    found = await db.stats.leaderboard(Board(GUILD, "swap", **board), page, ANN)
    return [(standing.rank, standing.name) for standing in found.standings]


async def test_each_order_ranks_by_its_own_figure(db):
    for _ in range(2):
        await finish(db, [BEN], [ANN], unrated="house_rules", slaps={ANN: [100, 900], BEN: [400]})
    await finish(db, [CAT], [DAN], slaps={CAT: [700]})
    assert await ranks(db, order="rating") == [(1, "Catriona"), (2, "Danilo")]
    assert await ranks(db, order="wins") == list(
        enumerate(["Benedict", "Catriona", "Danilo", "Annika"], 1)
    )
    assert await ranks(db, order="slaps") == [(1, "Benedict"), (2, "Annika"), (3, "Catriona")]


async def test_servers_games_and_periods_are_kept_apart(db):
    await finish(db, [ANN], [BEN], guild_id=GUILD + 1)
    await finish(db, [ANN], [BEN], game="switchedup")
    await finish(db, [CAT], [ANN], finished_at=NOW - 40 * DAY)
    await finish(db, [CAT], [BEN], finished_at=NOW - 7 * DAY)
    await finish(db, [CAT], [DAN])
    counts = {}
    for span in ("week", "month", "all"):
        board = await db.stats.leaderboard(Board(GUILD, "swap", period(span, NOW)), 0, CAT)
        counts[span] = (board.players, board.caller.totals.wins, board.caller.totals.rating)
    assert counts == {"week": (2, 1, 1070), "month": (3, 2, 1070), "all": (4, 3, 1070)}


async def test_pages_hold_ten_and_ties_share_a_rank_across_them(db):
    for pair in range(12):
        await finish(db, [100 + pair], [200 + pair if pair else ANN])
    assert [rank for rank, _ in await ranks(db)] == [1] * 10
    assert [rank for rank, _ in await ranks(db, 1)] == [1] * 2 + [13] * 8
    first, last = [await db.stats.leaderboard(Board(GUILD, "swap"), n, ANN) for n in (-1, 99)]
    assert (first.page, first.players, first.caller.rank) == (0, 24, 13)
    assert (last.page, len(last.standings), last.caller.rank) == (2, 4, 13)


@pytest.mark.parametrize("order", ORDERS)
async def test_forfeits_and_wins_over_computers_earn_no_rank(db, order):
    slaps = {ANN: [200], BEN: [300]}
    for _ in range(20):
        await finish(db, left=[BEN], void=[ANN], played_out=False, slaps=slaps)
        await finish(db, [ANN], [COMPUTER], slaps=slaps)
    await finish(db, [ANN, BEN], [COMPUTER, COMPUTER], teams=[0, 0, 1, 1])
    assert await ranks(db, order=order) == []
    ann, ben = [await db.stats.profile(GUILD, "swap", who, who) for who in (ANN, BEN)]
    assert (ann.standing, ann.solo.wins) == (None, 21)
    assert (ben.standing.rank, ben.standing.totals.games, ben.standing.totals.wins) == (None, 20, 0)
    assert ben.ratings == sorted(set(ben.ratings), reverse=True)


async def test_someone_taken_off_the_board_stays_off_and_can_be_put_back(db):
    assert not await db.servers.take_off_board(GUILD, ANN)
    await finish(db, [ANN], [COMPUTER])
    assert await db.servers.take_off_board(GUILD, ANN)
    await finish(db, [ANN], [BEN], names={ANN: "Renamed", BEN: "Benedict"})
    board = await db.stats.leaderboard(Board(GUILD, "swap"), 0, ANN)
    assert (board.caller.rank, board.caller_off_board) == (None, True)
    assert await ranks(db) == [(1, "Benedict")]
    assert await db.servers.off_board(GUILD) == {ANN: "Renamed"}
    await db.servers.put_on_board(GUILD, ANN)
    assert await ranks(db) == [(1, "Renamed"), (2, "Benedict")]


async def test_head_to_head_counts_games_on_opposite_sides(db):
    await finish(db, [ANN], [BEN])
    await finish(db, [ANN], left=[BEN])
    await finish(db, [BEN], [ANN, CAT])
    await finish(db, [CAT], [ANN, BEN])
    await finish(db, [ANN, BEN], [CAT, DAN], teams=[0, 0, 1, 1])
    await finish(db, left=[BEN], void=[ANN])
    await finish(db, [ANN], [BEN], game="swing")
    assert (await db.stats.profile(GUILD, "swap", BEN, ANN)).rivalry == Rivalry(4, 2, 1)
    assert (await db.stats.profile(GUILD, "swap", ANN, ANN)).rivalry is None


async def test_the_chart_follows_rated_games_only(db):
    await finish(db, [ANN], [BEN])
    await finish(db, [ANN], [BEN], unrated="hint")
    await finish(db, [BEN], [ANN])
    assert (await db.stats.profile(GUILD, "swap", ANN, ANN)).ratings == [1000, 1025, 998]


async def test_the_game_shown_first_is_the_one_last_played(db):
    games = ["swap", "switchedup"]
    assert await db.stats.last_played(GUILD, ANN, games) is None
    await finish(db, [CAT], [DAN], game="switchedup")
    assert await db.stats.last_played(GUILD, ANN, games) == "switchedup"
    await finish(db, [ANN], [BEN])
    await finish(db, [ANN], [BEN], game="swing")
    assert await db.stats.last_played(GUILD, ANN, games) == "swap"
