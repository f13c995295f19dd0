"""A seed gives the games that it gave in the first release, whose transcripts these digest."""

from hashlib import sha256

import pytest
from typer.testing import CliRunner

from bot.host.cli import build

RELEASED = [
    ("swap", "easy", 3, "ea4074d2443b7663"),
    ("swap", "normal", 3, "43c4741f5b87024c"),
    ("swap", "hard", 1, "d88a9b220fa78fe0"),
    ("switchedup", "easy", 3, "efe6023afb564b2e"),
    ("switchedup", "normal", 3, "6019f05eb7da59be"),
    ("switchedup", "hard", 1, "e5d9ea32b33d1470"),
    ("swing", "easy", 3, "88a27353e7578454"),
    ("swing", "normal", 3, "05f060b2a3719e44"),
    ("swing", "hard", 1, "dab4491b36e306f2"),
]


@pytest.mark.parametrize(("game", "level", "games", "digest"), RELEASED)
def test_a_seed_gives_the_released_games(tmp_path, game, level, games, digest):
    path = tmp_path / "games.jsonl"
    line = f"simulate {game} --players {level},easy --games {games} --seed 7 --transcript"
    CliRunner().invoke(build("simulate"), [*line.split(), str(path)], catch_exceptions=False)
    assert sha256(path.read_text().encode()).hexdigest()[:16] == digest
