"""`slapdeck simulate`, as typed."""

import json
import os
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest
from typer.testing import CliRunner

from bot.games.registry import GAMES
from bot.games.swing.rules import decklist, starters
from bot.host.cli import build
from bot.host.simulate import Match, Tally, results
from bot.tables.workers import cores
from tests.support.card_sets import dearer_locksmith


@pytest.fixture(autouse=True)
def one_core(monkeypatch, tmp_path):
    monkeypatch.setattr("bot.host.commands.simulate.cores", lambda: 1)
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(build("simulate"), f"simulate {line}", catch_exceptions=False)


def summary(line):
    result = run(f"{line} --json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def transcribed(line):
    totals = summary(f"{line} --transcript games.jsonl")
    with Path("games.jsonl").open(encoding="utf-8") as file:
        return totals, [json.loads(game) for game in file]


def test_the_table_shows_each_players_rate_and_interval():
    line = "switchedup --players normal,easy --games 40 --seed 7"
    totals, shown = summary(line), run(line).stdout
    low, high = totals["intervals"][0]
    row = next(row for row in shown.splitlines() if "normal" in row)
    assert f"{totals['wins'][0] / 40:.1%}" in row
    assert f"{low:.1%} to {high:.1%}" in row
    assert "Switched Up!: 40 games from seed 7" in shown


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_intervals_are_wilsons(wins, games, interval):
    tally = Tally(2)
    tally.games = games
    assert tally.interval(wins) == pytest.approx(interval, abs=1e-4)


def test_a_seed_gives_the_same_games_on_any_number_of_cores():
    match = Match("swap", ("normal", "easy", "easy"), "1", transcribe=True)
    assert list(results(match, 110, workers=2)) == list(results(match, 110, workers=1))


def test_another_seed_gives_other_games():
    first, second = (transcribed(f"swap --games 2 --seed {seed}")[1] for seed in (1, 2))
    assert len({json.dumps(game) for game in first + second}) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has affinity")
def test_cores_are_counted_by_affinity():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize(("game", "players"), [("swap", 3), ("switchedup", 2)])
def test_a_transcript_holds_every_turn_and_card_and_matches_the_totals(game, players):
    totals, games = transcribed(f"{game} --players {','.join(['easy'] * players)} --games 30")
    deck = GAMES[game].game.deck
    for number, played in enumerate(games):
        turns = played["turns"]
        assert (played["game"], played["dealer"]) == (game, number % players)
        assert played["start"]["color"] in deck.colors
        first = played["dealer"] + 1
        assert [turn["seat"] for turn in turns] == [
            (first + n) % players for n in range(len(turns))
        ]
        for state in (played["start"], *(turn["state"] for turn in turns)):
            assert state.keys() == {"hands", "draw", "discard", "color"}
            piles = (*state["hands"], state["draw"], state["discard"])
            assert Counter(card for pile in piles for card in pile) == Counter(deck.cards)
        assert played["winners"] == [turns[-1]["state"]["hands"].index([])]
    opened_on_a_swap = sum(not deck.kind_of[g["start"]["discard"][0]].color for g in games)
    moves = sum(len(turn["moves"]) for played in games for turn in played["turns"])
    assert opened_on_a_swap > 0
    assert totals["decisions"] == moves + opened_on_a_swap
    lengths = [len(played["turns"]) for played in games]
    assert (totals["median_turns"], totals["max_turns"]) == (median(lengths), max(lengths))
    assert totals["wins"] == [sum(g["winners"] == [p] for g in games) for p in range(players)]


def test_a_turns_state_comes_after_its_race():
    _, games = transcribed("swap --players easy,easy,easy --games 5")
    shed = {
        len(before["state"]["hands"][turn["seat"]]) - len(turn["state"]["hands"][turn["seat"]])
        for played in games
        for before, turn in pairwise(played["turns"][:-1])
        if turn["moves"][0].endswith("-slap")
    }
    assert shed == {2}


def test_rules_apply_however_they_are_typed():
    line = "SWAP! --players 'Easy, easy' --games 1 --rule hand-size=5 --rule 'swap_seats = True'"
    start = transcribed(line)[1][0]["start"]
    assert ([len(hand) for hand in start["hands"]], start["seating"]) == ([5, 5], [0, 1])


def test_partners_in_couples_share_their_wins():
    line = "swing --rule mode=couples --players normal,easy,normal,easy --games 4"
    totals, games = transcribed(line)
    assert totals["wins"][:2] == totals["wins"][2:]
    assert totals["decks"] == list(starters(1))
    assert totals["first_top_wins"] == sum(g["turns"][0]["seat"] in g["winners"] for g in games)
    assert {"perfect_performances", "round_limit_games"} <= totals.keys()


@pytest.mark.parametrize(
    ("options", "number"),
    [("", 1), ("--decks dressy", 1), ("--decks dressy,cabaret", 2), ("--set 2", 2)],
)
def test_the_card_set_is_the_one_asked_for_or_the_first_with_the_decks(options, number):
    totals, _ = transcribed(f"swing --games 1 {options}")
    assert (totals.get("set", 1), totals["decks"]) == (number, list(starters(number)))
    assert totals["rules"] == {"mode": "monogamous", "refill": "false"}


def test_a_later_set_changes_no_command_lines_games(tmp_path):
    before = transcribed("swing --games 2 --decks dressy")[1]
    with dearer_locksmith(tmp_path):
        assert transcribed("swing --games 2 --decks dressy")[1] == before


def test_a_deck_file_plays_as_the_starter_that_it_lists(tmp_path):
    (tmp_path / "mine.txt").write_text(decklist.write(starters()["dressy"].cards), "utf-8")
    from_file, named = (
        transcribed(f"swing --games 2 --decks quickie,{deck}")[1] for deck in ("mine.txt", "dressy")
    )
    assert from_file == named
    assert set(named[0]["start"]["libraries"][1]) <= starters()["dressy"].cards.keys()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("uno", "Choose swap, switchedup or swing"),
        ("swap --players easy,expert", "no level called “expert”"),
        ("swap --players easy", "2 to 10 players"),
        ("swap --players ''", "not 0"),
        ("switchedup --players easy,easy,easy", "exactly 2"),
        ("swing --rule mode=couples", "exactly 4"),
        ("swap --games 0", "--games"),
        ("swap --rule hand_size", "KEY=VALUE"),
        ("swap --rule hand_size=8", "10, 7 or 5"),
        ("switchedup --rule wild_switch=true", "no house rule"),
        ("swap --decks quickie", "Leave out --decks"),
        ("swing --decks quickie,dressy,quickie", "3 decks for a game of 2"),
        ("swap --set 1", "Leave out --set"),
        ("swing --set 9", "no such card set"),
        ("swing --set 1 --decks cabaret", "not in the card set"),
        ("swing --decks nonesuch", "nonesuch"),
        ("swap --transcript no/such/folder", "Can't write the transcript"),
    ],
)
def test_bad_input_is_explained_and_leaves_an_old_transcript_alone(line, words, tmp_path):
    (tmp_path / "old").write_text("kept")
    result = run(f"--transcript old {line}")
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert words in result.stderr
    assert (tmp_path / "old").read_text() == "kept"
