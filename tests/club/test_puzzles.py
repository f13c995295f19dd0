"""The shipped puzzles are sound, and an attempt at one is judged rightly."""

from datetime import date, timedelta
from random import Random

import pytest
from typer.testing import CliRunner

from bot.club.puzzles.daily import positions, puzzle_on, puzzles_of
from bot.club.puzzles.judging import judge, solve
from bot.club.puzzles.record import Record
from bot.games.swing.puzzles import notation
from bot.host.cli import build
from bot.host.simulate.mining import prove
from tests.support.puzzle_solver import Solver, faults

KEYS = ("swap", "switchedup", "swing")
MONDAY = date(2027, 1, 4)


def sample(key, weeks):
    """Every weekday is in it, each from other weeks."""
    random, every = Random(key), positions(key)
    return [line for day in range(7) for line in random.sample(every[day::7], weeks)]


@pytest.mark.slow
@pytest.mark.parametrize("key", KEYS)
def test_there_is_a_year_of_different_puzzles_in_whole_weeks(key):
    game, days = puzzles_of(key).game, len(positions(key))
    assert days >= 366
    assert days % 7 == 0
    states = [puzzle_on(key, MONDAY + timedelta(day)).state for day in range(days)]
    assert len(set(states)) == days
    assert all(game.load(game.dump(state)) == state for state in states[::10])
    assert states[0] in [puzzles_of(key).read(line) for line in positions(key)[::7]]


def test_swing_positions_name_their_set_and_lose_nothing_in_writing():
    for line in positions("swing"):
        state = notation.read(line)
        assert line.startswith(f"{state.rules.card_set}|")
        assert notation.write(state) == line


@pytest.mark.slow
@pytest.mark.parametrize(("key", "weeks"), [("swap", 4), ("switchedup", 4), ("swing", 1)])
def test_a_second_solver_proves_a_sample(key, weeks):
    for line in sample(key, weeks):
        assert faults(key, puzzles_of(key).read(line), seeds=[1]) == [], line


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("red|red|red red red red red-switch|green|red red red red red", "0 ways to win"),
        ("red|red|red red-slap|green green green|blue blue blue", "2 ways to win"),
        ("red|red|red red-super|green green green green|blue blue blue", "normal finds it"),
    ],
)
def test_both_solvers_reject_an_unsound_puzzle(line, fault):
    assert faults("swap", puzzles_of("swap").read(line)) == [fault]
    assert prove("swap", puzzles_of("swap"), line) is None


def test_a_slap_that_gives_a_random_card_makes_no_puzzle():
    puzzles = puzzles_of("swap")
    for hand, sound in {"red-slap red red": True, "red-slap red blue": False}.items():
        start = puzzles.read(f"red|red|{hand}|red red red|green green green green")
        assert bool(puzzles.candidate(start, lambda state: 0)) == sound


@pytest.mark.slow
@pytest.mark.parametrize("key", KEYS)
def test_they_get_harder_through_the_week(key):
    week = [prove(key, puzzles_of(key), line) for line in sample(key, 1)]
    assert week == sorted(week)
    assert week[-1].odds >= 2 * week[0].odds


@pytest.mark.parametrize(("key", "count"), [("swap", 7), ("switchedup", 7), ("swing", 2)])
def test_each_first_choice_is_judged_as_the_second_solver_judges_it(key, count):
    solver, game = Solver(key), puzzles_of(key).game

    def end_of(state, verdict):
        for mover, move in verdict.line:
            state, _ = game.apply(state, mover, move)
        return puzzles_of(key).shortfall(state)

    for line in sample(key, 1)[:count]:
        start = puzzles_of(key).read(line)
        assert end_of(start, solve(key, start)) == 0
        for *_, state in solver.openings(start):
            verdict = judge(key, state)
            assert (verdict.result != "missed") == solver.wins(state)
            assert verdict.result != "missed" or end_of(state, verdict) > 0


def test_a_streak_counts_days_solved_in_a_row():
    record, streaks = Record(), []
    for day, result in {0: "solved", 1: "solved", 2: "open", 3: "solved", 5: "solved"}.items():
        record = record.on(MONDAY + timedelta(day)).moved("a", result)
        streaks.append(record.streak)
    assert (streaks, record.best_streak) == ([1, 2, 2, 1, 1], 2)
    assert record.on(MONDAY) == record
    assert record.on(MONDAY + timedelta(6)).moved("a", "missed").streak == 0


@pytest.mark.slow
def test_the_command_mines_a_week_that_the_second_solver_proves():
    run = CliRunner().invoke(build("puzzles"), ["puzzles", "swap", "--weeks", "1"])
    command, _, *lines = run.stdout.splitlines()
    assert command == "# slapdeck puzzles swap --weeks 1 --seed 0"
    assert [faults("swap", puzzles_of("swap").read(line)) for line in lines] == [[]] * 7
    # The shipped year came from the same games, and begins with the same finds.
    assert set(lines) <= set(positions("swap"))
    wrong = CliRunner().invoke(build("puzzles"), ["puzzles", "snap"])
    assert (wrong.exit_code, "swap, switchedup or swing" in wrong.stderr) == (1, True)
