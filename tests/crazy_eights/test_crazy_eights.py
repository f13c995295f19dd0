"""A game that no shared file has heard of gets all that the others do."""

import json
import sys

import pytest
from typer.testing import CliRunner

from bot.host.cli import build
from tests.crazy_eights.support import GAME, registered


@pytest.fixture(autouse=True)
def crazy_eights(monkeypatch):
    # Commands take their list of games when they are imported, so import them as a new bot would.
    for name in cogs():
        monkeypatch.delitem(sys.modules, name)
    with registered():
        yield
    for name in cogs():
        del sys.modules[name]


def cogs():
    return [name for name in sys.modules if name.partition(".")[0] == "cogs"]


async def test_play_offers_it_unless_the_host_leaves_it_out(club):
    choices = club.bot.tree.get_command("play").get_parameter("game").choices
    assert ("Crazy Eights", GAME.key) in [(choice.name, choice.value) for choice in choices]
    ann = await club.member("ann")
    assert "An eight goes on anything" in (await ann.command("rules", game=GAME.key)).text
    await club.restart(games="swap")
    assert "isn't switched on" in (await ann.command("play", game=GAME.key)).text


async def test_friends_play_through_a_restart_to_a_win_and_a_replay(club):
    ann, ben = await club.members("ann", "ben")
    await club.start(ann, ben, game=GAME.key, computers=1, rules={"eights_hand": "7"})
    assert "Crazy Eights" in club.table().text
    await club.play_out(ann, ben, until=lambda: club.live().table.state.turn > 6)
    before = club.live().table.state

    await club.restart()
    runner = club.live()
    assert runner.table.state == before
    for person in (ann, ben):
        await person.tap(club.table(), "My hand")
    await club.play_out(ann, ben)
    (winner,) = GAME.outcome(runner.table.state).winners
    assert f"{runner.table.seats[winner].name} wins!" in club.table().text
    assert "ann" in (await ben.command("leaderboard", game=GAME.key)).text

    replay = await ben.pick(await ben.command("replay"), runner.table.id)
    last = await ben.tap(replay, "Last")
    assert f"played {runner.table.state.pile[-1]}" in last.text
    assert " ".join(runner.table.state.hands[winner - 1]) in last.text


def test_the_simulator_plays_it_and_writes_a_transcript(tmp_path):
    file = tmp_path / "games.jsonl"
    arguments = ["simulate", "Crazy Eights", "--games", "3", "--json", "--transcript", str(file)]
    assert sum(json.loads(CliRunner().invoke(build("simulate"), arguments).stdout)["wins"]) == 3
    games = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    assert [game["dealer"] for game in games] == [0, 1, 0]
    for game in games:
        assert [len(hand) for hand in game["start"]["hands"]] == [5, 5]
        assert game["turns"][-1]["state"]["hands"][game["winners"][0]] == []
