import statistics
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.club.periods import ALL_TIME, period
from bot.club.ratings import PROVISIONAL_GAMES, Skill, rate
from bot.club.totals import count
from tests.support.results import ANN, BEN, CAT, COMPUTER, DAN, result


class Club:
    def __init__(self):
        self.ledger = {}

    def play(self, *args, **fields):
        after, changes = count(result(*args, **fields), self.ledger)
        self.ledger |= after
        return {player: change.after - change.before for player, change in changes.items()}

    def __getitem__(self, user_id):
        return self.ledger[ALL_TIME, user_id]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["free-for-all", "teams"])
def test_ratings_put_players_of_known_strength_in_order(kind, seed):
    luck, club = Random(seed), Club()
    strength = {user_id: 2**user_id for user_id in range(1, 7)}
    for _ in range(1000):
        if kind == "teams":
            a, b, c, d = luck.sample(list(strength), 4)
            odds = [strength[a] * strength[b], strength[c] * strength[d]]
            won, lost = luck.choices([([a, b], [c, d]), ([c, d], [a, b])], odds)[0]
            club.play(won, lost, teams=[0, 0, 1, 1])
        else:
            table = luck.sample(list(strength), luck.randint(2, 5))
            won = luck.choices(table, [strength[user_id] for user_id in table])
            club.play(won, [user_id for user_id in table if user_id not in won])
    assert sorted(strength, key=lambda user_id: club[user_id].rating) == list(strength)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["won", "lost", "left", "void"]),
            st.integers(0, 4),
            st.builds(Skill, st.floats(-20, 70), st.floats(1, 8.4)),
        ),
        min_size=2,
        max_size=10,
    )
)
def test_only_a_win_raises_a_rating_and_leaving_always_lowers_it(players):
    order = ["won", "lost", "left", "void"]
    players.sort(key=lambda player: order.index(player[0]))
    groups = [[n for n, player in enumerate(players, 1) if player[0] == each] for each in order]
    game = result(*groups, teams=[team for _, team, _ in players])
    rated = rate(game.seats, {n: skill for n, (_, _, skill) in enumerate(players)})
    for n, (finish, _, before) in enumerate(players):
        after, _ = rated.get(n, (before, 1))
        if finish == "won":
            assert after.rating >= before.rating
        elif finish == "void":
            assert after == before
        else:
            assert after.rating <= before.rating
            assert finish == "lost" or after.mu < before.mu


def test_leaving_costs_more_than_losing():
    changes = Club().play([ANN], [BEN], [CAT])
    assert changes[0] > 0 > changes[1] > changes[2]
    stayed = Club().play([ANN], [BEN, CAT])
    assert (changes[0], changes[1]) == (stayed[0], stayed[1])


def test_a_computers_win_moves_only_the_leaver():
    changes = Club().play([COMPUTER], [ANN, BEN], [CAT])
    assert (changes[1], changes[2]) == (0, 0)
    assert changes[3] < 0


def test_computers_at_the_table_add_nothing_to_a_win():
    alone = Club().play([ANN], [BEN])
    assert Club().play([ANN], [BEN, COMPUTER, COMPUTER]) == alone


def test_a_computer_for_a_partner_is_no_handicap():
    pairs = Club().play([ANN, DAN], [BEN, CAT], teams=[0, 0, 1, 1])
    mixed = Club().play([ANN, COMPUTER], [BEN, CAT], teams=[0, 0, 1, 1])
    assert (mixed[0], mixed[2]) == (pairs[0], pairs[2])


def test_a_void_seat_counts_for_nothing_but_beats_a_leaver():
    club = Club()
    assert club.play(left=[BEN], void=[ANN], played_out=False) == {0: -25}
    assert {user_id for _, user_id in club.ledger} == {BEN}


def test_an_unrated_game_counts_but_moves_no_rating():
    club = Club()
    assert club.play([ANN], [BEN], unrated="hint") == {}
    assert (club[ANN].wins, club[ANN].rated_games, club[ANN].rating) == (1, 0, 1000)


def test_a_rating_is_provisional_until_the_tenth_rated_game():
    club, marks = Club(), []
    for _ in range(PROVISIONAL_GAMES):
        club.play([ANN], [BEN])
        marks.append(club[ANN].provisional)
    assert marks == [True] * 9 + [False]


def test_streaks_end_at_a_loss_or_a_walkout_but_not_at_a_void_game():
    club, streaks = Club(), []
    for finish in ["won", "won", "void", "won", "lost", "won", "left", "won"]:
        club.play(**{"lost": [BEN]} | {finish: [ANN, BEN] if finish == "lost" else [ANN]})
        streaks.append(club[ANN].streak)
    assert streaks == [1, 2, 2, 3, 0, 1, 0, 1]
    assert (club[ANN].best_streak, club[ANN].games, club[ANN].wins) == (3, 7, 5)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 5000), min_size=1, max_size=6), min_size=1, max_size=6))
def test_the_fastest_slap_is_exact_and_the_median_within_half_a_hundredth(games):
    club = Club()
    for slaps in games:
        club.play([ANN], [BEN], slaps={ANN: slaps})
    every = [time for slaps in games for time in slaps]
    assert (club[ANN].fastest_slap_ms, club[ANN].slaps) == (min(every), len(every))
    assert abs(club[ANN].median_slap_ms - statistics.median(every)) <= 5
    assert club[BEN].median_slap_ms is None


def test_a_week_runs_from_monday_even_across_new_year():
    days = [(2026, 12, 27), (2026, 12, 28), (2027, 1, 3), (2027, 1, 4)]
    weeks = [period("week", datetime(*day, tzinfo=UTC).timestamp()) for day in days]
    assert weeks == ["week 2026-52", "week 2026-53", "week 2026-53", "week 2027-01"]
