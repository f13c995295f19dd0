import pytest
from typer.testing import CliRunner

from bot.games.swing.rules import starters
from bot.host.cli import build
from bot.host.commands.deck import load_deck
from bot.wording import Refusal


def deck(*args):
    return CliRunner().invoke(build("deck"), ["deck", *map(str, args)])


@pytest.mark.parametrize("starter", starters().values(), ids=starters())
def test_what_show_prints_passes_check(starter, tmp_path):
    file = tmp_path / "list.txt"
    file.write_text(deck("show", starter.name.upper()).stdout, encoding="utf-16")
    checked = deck("check", file)
    assert checked.exit_code == 0
    assert "is a legal deck.\n80 cards: " in checked.stdout
    assert load_deck(str(file)) == load_deck(starter.key) == starter.cards


def test_a_wrong_list_fails_with_its_faults_and_no_escape_codes(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("4 Lumberjak\x1b[2J\n5 Swoon\n")
    checked = deck("check", file)
    assert checked.exit_code == 1
    assert "Line 1: " in checked.stdout
    assert "Line 2: 5 copies of Swoon" in checked.stdout
    assert "\x1b" not in checked.stdout
    with pytest.raises(Refusal) as refusal:
        load_deck(str(file))
    assert "Line 2: 5 copies of Swoon" in str(refusal.value)


def test_a_wrong_name_or_path_gets_one_sentence(tmp_path):
    for result, words in (
        (deck("show", "nope"), next(iter(starters()))),
        (deck("check", tmp_path / "missing.txt"), "Can't read"),
        (deck("check", tmp_path), "Can't read"),
    ):
        assert result.exit_code == 1
        assert words in result.stderr
        assert result.stderr.count("\n") == 1
