"""Tournaments from sign-up to one ranking, and the stated outcome of each mishap."""

import pickle
import random
from collections import Counter
from itertools import combinations

import pytest

from bot.club.tournaments import entry, rounds
from bot.club.tournaments.pairing import pair
from bot.club.tournaments.standings import champion, points, ranking
from bot.club.tournaments.state import Entrant, Plan, TableKey, Tournament
from bot.panels.text import length
from bot.screens.club.standings_picture import PAGE_LENGTH, standings_pages, standings_picture
from bot.wording import Refusal

ID = 777000
FIRST, SECOND = TableKey(1, 1), TableKey(1, 2)
KINDS = [(form, sizes) for form in ("swiss", "knockout") for sizes in ((2, 2), (3, 5))]


def person(n):
    return Entrant(user_id=ID + n, name=f"Name{n}x", rating=2000 - n, deck={"cards": [f"c{n}"]})


def signed_up(count, form="swiss", **plan):
    t = Tournament(plan=Plan(game="any", format=form, **plan), organiser=ID)
    for n in reversed(range(count)):
        t = entry.join(t, person(n))
    return t


def begin(t):
    return rounds.begin_round(t, pair(t), 0)


def playing(count, form="swiss", **plan):
    return begin(rounds.start(signed_up(count, form, **plan), 0))


def play_round(t, pick=min):
    for key, match in t.live.items():
        t = rounds.record(t, key, {pick(match.seats): 1}, 0)
    return t


def play_out(t, pick=min):
    while not (t := play_round(t, pick)).over:
        t = begin(t)
    return t


def mishap(t, key, luck):
    seats, user = t.match(key).seats, ID + luck.randrange(len(t.entrants))
    return luck.choice(
        [
            lambda t: entry.withdraw(t, user, 0),
            lambda t: entry.ban(t, user, 0),
            lambda t: entry.forget(t, user, 0),
            lambda t: rounds.lose_table(t, key, 0),
            lambda t: rounds.void(t, key._replace(table=1), 0),
            lambda t: rounds.record(t, key, {}, 0, no_shows=seats[:1]),
            lambda t: rounds.record(t, key, {}, 0, no_shows=seats),
            lambda t: rounds.record(t, key, {}, 0, timed_out=True),
        ]
    )


@pytest.mark.parametrize(("form", "sizes"), KINDS)
def test_any_field_with_drop_outs_ends_in_one_ranking_and_seats_nobody_twice(form, sizes):
    luck = random.Random(f"{form}{sizes}")
    for count in [*range(3, 20), *luck.sample(range(20, 128), 5), 128]:
        t, trouble = playing(count, form, sizes=sizes), luck.choice([0.1, 0.3, 0.7])
        for _ in range(5000):
            if t.over:
                break
            if not t.live:
                if entry.takes_entries(t):
                    t = entry.join(t, person(len(t.entrants)))
                expected = t.still_in
                t = begin(Tournament.model_validate_json(t.model_dump_json()))
                assert sorted(n for m in t.rounds[-1] for n in m.seats) == expected
                continue
            key, match = luck.choice([*t.live.items()])
            final = t.knockout and len(t.rounds[-1]) == 1
            assert (2 if final else sizes[0]) <= len(match.seats) <= sizes[1]
            if luck.random() < trouble:
                step = mishap(t, key, luck)
                t = step(t)
                assert step(t) == t
            else:
                t = rounds.record(t, key, {luck.choice(match.seats): 1}, 0)
        assert t.phase == "finished"
        assert not t.knockout or len(t.still_in) <= 1
        assert sorted(row.number for row in ranking(t)) == [*range(len(t.entrants))]
        assert Tournament.model_validate_json(t.model_dump_json()) == t


@pytest.mark.parametrize("count", [*range(3, 18), 33])
def test_a_swiss_repeats_no_duel_and_no_bye(count):
    t = play_out(playing(count), random.Random(count).choice)
    tables = Counter(frozenset(m.seats) for matches in t.rounds for m in matches)
    assert max(tables.values()) == 1
    assert len(t.rounds) == (3 if count <= 8 else 4 if count <= 16 else 5 if count <= 32 else 6)


def test_larger_tables_seldom_meet_again():
    t = play_out(playing(32, sizes=(3, 5)), random.Random(1).choice)
    met = [frozenset(two) for ms in t.rounds for m in ms for two in combinations(m.seats, 2)]
    assert len(met) - len(set(met)) <= len(met) // 50


def test_the_lowest_gets_the_bye_and_ties_go_to_stronger_opponents():
    assert playing(5).rounds[0][-1].seats == (4,)
    t = play_round(playing(4, rounds=2), lambda seats: 2 if 2 in seats else 1)
    t = play_round(begin(t), lambda seats: 2 if 2 in seats else 3)
    assert [(row.number, row.points) for row in ranking(t)] == [(2, 6), (1, 3), (3, 3), (0, 0)]
    t = play_out(playing(16), random.Random(2).choice)
    figures = [(row.points, row.opponents_points) for row in ranking(t)]
    assert figures == sorted(figures, reverse=True)


def test_a_knockout_is_seeded_by_rating():
    t = play_out(playing(13, "knockout"))
    assert {m.seats for m in t.rounds[0] if m.decided == "bye"} == {(0,), (1,), (2,)}
    assert (t.rounds[-1][0].seats, t.entrants[champion(t)]) == ((0, 1), person(0))
    assert play_out(playing(7, "knockout", sizes=(3, 5))).rounds[-1][0].seats == (0, 1)


def test_too_few_refuses_a_tap_and_calls_off_at_the_set_time_but_repeats():
    t = signed_up(2, starts_at=100, weekly=True)
    with pytest.raises(Refusal, match="1 more player"):
        rounds.start(t, 99)
    off = rounds.start(t, 100)
    assert off.called_off == "too_few"
    assert rounds.next_week(off, 100).plan.starts_at == 100 + rounds.WEEK
    assert rounds.next_week(off, 1.5 * rounds.WEEK).plan.starts_at == 100 + 2 * rounds.WEEK
    assert rounds.next_week(rounds.cancel(t), 100) is None


def test_cancelling_closes_the_tables_and_gives_no_title():
    t = rounds.cancel(playing(4))
    assert (t.live, champion(t), rounds.next_due(t)) == ({}, None, None)


def test_the_first_result_stands_and_a_break_follows_the_last():
    t = rounds.record(playing(4), FIRST, {0: 1, 2: 2}, 5)
    assert rounds.record(t, FIRST, {2: 1, 0: 2}, 6) == t
    t = rounds.record(t, SECOND, {1: 1}, 10)
    assert [rounds.round_is_due(t, now) for now in (69, 70)] == [False, True]


def test_a_pairing_pickles_and_is_dropped_when_out_of_date():
    t = rounds.start(signed_up(6), 0)
    pairing = pickle.loads(pickle.dumps(pair(pickle.loads(pickle.dumps(t)))))
    begun, fewer = rounds.begin_round(t, pairing, 0), entry.withdraw(t, ID, 0)
    assert len(begun.live) == 3
    assert rounds.begin_round(begun, pairing, 9) == begun
    assert rounds.begin_round(fewer, pairing, 0) == fewer


def test_a_no_show_is_withdrawn_and_a_computers_win_is_a_forfeit():
    t = rounds.record(playing(4), FIRST, {0: 1, 2: 2}, 0, forfeits=[0])
    t = rounds.record(t, SECOND, {}, 0, no_shows=[1])
    assert (points(t), t.still_in) == ([0, 0, 3, 3], [0, 2, 3])


@pytest.mark.parametrize(("form", "level"), [("swiss", (0, 2)), ("knockout", (0,))])
def test_at_the_time_limit_the_leader_wins(form, level):
    t = playing(4, form, round_seconds=50)
    a, b = t.match(FIRST).seats
    assert rounds.overdue(t, 50) == []
    t = rounds.dealt(rounds.dealt(t, FIRST, 0), SECOND, 0)
    assert (rounds.overdue(t, 49), rounds.overdue(t, 50)) == ([], [FIRST, SECOND])
    assert rounds.record(t, FIRST, {a: 5, b: 2}, 50, timed_out=True).match(FIRST).winners == (b,)
    assert rounds.record(t, FIRST, {a: 2, b: 2}, 50, timed_out=True).match(FIRST).winners == level


def test_latecomers_until_half_way_and_only_in_a_swiss():
    t = entry.join(play_round(begin(play_round(playing(8, rounds=4)))), person(8))
    t = begin(t)
    assert any(8 in match.seats for match in t.live.values())
    for closed in (t, playing(4, "knockout")):
        with pytest.raises(Refusal, match="too far along"):
            entry.join(closed, person(9))


def test_a_deck_is_fixed_at_the_start():
    t = begin(rounds.start(signed_up(6), 0, {ID: "latest"}))
    back = entry.join(entry.withdraw(t, ID, 0), person(0))
    assert (back.entrants[0].deck, back.entrants[0].left) == ("latest", None)


def test_a_ban_forfeits_ranks_last_and_bars_the_way_back():
    t = entry.ban(begin(play_round(playing(4))), ID, 0)
    assert (t.rounds[1][0].winners, ranking(t)[-1].number) == ((1,), 0)
    with pytest.raises(Refusal, match="A ban"):
        entry.join(t, person(0))


def test_a_voided_result():
    assert points(rounds.void(play_round(playing(4)), FIRST, 0)) == [0, 3, 0, 0]
    t = rounds.void(play_round(playing(4, "knockout")), FIRST, 0)
    assert [*t.live] == [TableKey(1, 1, 2)]
    assert champion(rounds.void(play_out(t), TableKey(2, 1), 0)) is None


def test_a_lost_table_is_dealt_again_once_and_then_drawn():
    t = rounds.lose_table(playing(4), FIRST, 0)
    assert rounds.record(t, FIRST, {0: 1}, 0) == t
    assert points(rounds.lose_table(t, TableKey(1, 1, 2), 0)) == [1, 0, 1, 0]


def test_nothing_remains_of_a_deleted_person():
    for before in (signed_up(4), rounds.cancel(signed_up(4)), playing(4), play_out(playing(4))):
        after = entry.forget(before, ID, 0)
        for trace in (str(ID), "Name0x", "c0"):
            assert trace in before.model_dump_json()
            assert trace not in after.model_dump_json()
    assert ranking(after) == ranking(before)
    assert standings_pages(after)[0].startswith("**A former player wins!")


def test_where_no_tables_add_up_a_different_player_sits_out_each_round():
    t = play_out(playing(5, sizes=(4, 4)))
    byes = [m.seats for matches in t.rounds for m in matches if m.decided == "bye"]
    assert byes[0] == (4,)
    assert len(set(byes)) == len(byes) == 3


@pytest.mark.parametrize(("form", "sizes"), KINDS)
@pytest.mark.parametrize("count", [3, 128])
def test_standings_fit_discord_and_a_phone(form, sizes, count):
    t = playing(count, form, sizes=sizes).with_entrant(0, name="@everyone ||" + "😀" * 20)
    for shown in (t, play_out(t)):
        pages = standings_pages(shown)
        assert max(map(length, pages)) <= PAGE_LENGTH
        assert sum(page.count("\n") for page in pages) == count
        assert "@everyone" not in "".join(pages)
        header = standings_picture(shown).draw()[16:24]
        assert int.from_bytes(header[4:]) <= 1.25 * int.from_bytes(header[:4])
