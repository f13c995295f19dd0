"""The Log, confirming a card, and what a hand announces."""

import re

import pytest

from tests.cogs.swing.support import adult, arrange, seat
from tests.cogs.test_following import REDS, chat, prefer
from tests.tables.room import position

SWING = pytest.mark.parametrize("club_settings", [{"games": ("swing",)}])


@pytest.fixture
async def trio(club):
    people = await club.members("alice", "bob", "cy")
    await club.start(*people)
    return people


async def test_the_log_keeps_secrets_and_a_half_made_choice(club, trio):
    alice, bob, cy = trio
    await club.rig(position(REDS, "blue blue", "swap red red", draw="purple-super " * 9))
    await alice.tap(alice.hand, "Red")
    await cy.tap(cy.hand, "SWAP")
    assert "Purple SUPER SWAP" in (await bob.tap(bob.hand, "Log")).text.split("bob drew")[1]
    log = await cy.tap(cy.hand, "Log")
    assert "bob drew." in log.text
    assert "You got" not in log.text.split("bob drew")[1]
    await club.restart()
    assert "whose hand do you want" in (await cy.tap(log, "Back")).text


async def test_a_finished_hand_pages_back_to_the_deal(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob, game="switchedup")
    await club.play_out(alice, bob)
    await club.restart()
    log = await alice.tap(alice.hand, "Log")
    assert log.button("Later")["disabled"]
    assert "dealt" not in log.text
    while not log.button("Earlier").get("disabled"):
        log = await alice.tap(log, "Earlier")
    assert "dealt" in log.text
    assert "Rematch" in alice.hand.labels


async def test_with_confirm_on_nothing_is_played_until_yes(club, trio):
    alice, _, _ = trio
    await club.rig(position("swap red red", REDS, REDS))
    await prefer(alice, "confirm", "on")
    await alice.tap(alice.hand, "Refresh")
    asked = await alice.tap(alice.hand, "Red")
    assert "Play Red?" in asked.text
    await alice.tap(asked, "Back")
    await alice.tap(alice.hand, "SWAP")
    asked = await alice.tap(alice.hand, "cy")
    assert "Swap with cy?" in asked.text
    assert "alice played" not in club.table().text
    await alice.tap(asked, "Yes")
    await alice.tap(alice.hand, "Red")
    assert "bob's turn" in club.table().text


@SWING
async def test_a_seduction_asks_first_and_its_result_is_told(club):
    await club.restrict()
    ada, bo = await seat(club, await adult(club, "Ada"), 1)
    await prefer(ada, "confirm", "on")
    await arrange(club, "seduction", [["lumberjack"], []], [[], []])
    asked = await ada.tap(ada.hand, "Seduce")
    assert "Seduced" not in club.table().text
    await ada.tap(asked, "Yes")
    assert "You gave Bo **" in ada.hand.text
    assert "Ada gave you **" in bo.hand.text


async def test_a_last_card_is_announced_and_the_next_player_told(club, trio):
    alice, bob, cy = trio
    await club.rig(position("red red", REDS, REDS))
    await chat(club, cy, 10)
    await alice.tap(alice.hand, "Red")
    for seen in (club.table(), bob.hand, cy.hand):
        assert "alice has one card left" in seen.text
    assert "You have one card left" in alice.hand.text
    assert ["You're next" in person.hand.text for person in trio] == [False, False, True]
    assert len(club.table().text.splitlines()) <= 6
    assert "alice **1** · bob **4** · cy **4**" in club.table().text


async def test_the_loser_of_a_race_sees_the_margin(club, trio):
    alice, bob, cy = trio
    await club.rig(position("red-slap " + REDS, REDS, REDS))
    await alice.tap(alice.hand, "Red SLAP")
    await club.wait(1)
    await bob.slap()
    assert "You lost the slap" in cy.hand.text
    assert "bob slapped in 1.0" in cy.hand.text


@pytest.mark.parametrize("style", ["reaction", "button"])
async def test_a_slap_just_after_the_race_is_timed_once_and_changes_nothing(club, style):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await club.start(alice, bob, cy, rules={"slap": style})
    await club.rig(position("red-slap " + REDS, REDS, REDS))
    await alice.tap(alice.hand, "Red SLAP")
    race = club.race()

    async def slap(person):
        # A slow phone still shows the race after it is deleted.
        shown = club.env.backend.messages[club.channel.id]
        shown[race.id] = race._message
        await (person.tap(race, "Slap") if race.buttons else person.slap(race))

    await club.wait(1)
    await slap(bob)
    await club.wait(0.5)
    await slap(cy)
    await club.wait(0.5)
    await slap(cy)
    assert re.search(r"You took 1\.5\d s: 0\.[45]\d s behind bob", cy.hand.text), cy.hand.text
    assert club.table().text.count("cy slapped too late") == 1
    assert "cy · 5 cards" in club.table().text
