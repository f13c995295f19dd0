"""SWING!'s figures appear under /swing, behind its gate, and nowhere else."""

import json

import pytest

from tests.cogs.club.conftest import downloaded, options, record, record_replay


@pytest.fixture
def club_settings():
    return {"games": ("swap", "switchedup", "swing")}


@pytest.fixture(autouse=True)
async def played(club, ann, ben):
    await record(club, [ann], [ben], game="swing", played_out=False)
    await record_replay(club, "swing", ["Annika", "Benedict"])
    await club.bot.db.people.confirm_adult(ann.id)
    await club.restrict()


async def test_the_open_commands_never_mention_it(club, ann, mod):
    for command in ("leaderboard", "stats", "replay", "privacy"):
        assert "swing" not in json.dumps((await ann.command(command)).components).lower()
    panel = await mod.command("settings")
    assert json.dumps(panel.components).count("SWING!") == 1
    assert "SWING!" not in panel.text


async def test_its_own_commands_show_it_privately(club, ann):
    board, stats = await ann.command("swing leaderboard"), await ann.command("swing stats")
    assert "**1025?**" in board.text
    assert "1 win in 1 game" in stats.text
    assert board.ephemeral
    assert stats.ephemeral
    listing = await ann.command("swing replay")
    step = await ann.pick(listing, options(listing)[0]["value"])
    assert "Hint for" in (await ann.tap(step, "Hint")).text
    assert (await downloaded(await ann.tap(step, "Download"))).startswith("SWING!, finished")


@pytest.mark.parametrize("lock", ["channel", "confirmation"])
async def test_every_control_checks_the_gate_again(club, ann, lock):
    board, listing = await ann.command("swing leaderboard"), await ann.command("swing replay")
    step = await ann.pick(await ann.command("swing replay"), options(listing)[0]["value"])
    await ann.tap(step, "Next")
    if lock == "channel":
        await club.restrict(on=False)
    else:
        await club.bot.db.people.delete(ann.id)
    refusal = (await ann.command("swing stats")).text
    assert "Annika" not in refusal
    for panel in (board, listing, step):
        for button in panel.buttons:
            assert (await ann.tap_stale(panel, button)).text == refusal
        for menu in panel.menus:
            assert (await ann.pick(panel, menu["options"][0]["value"])).text == refusal
