"""When your turn comes, your cards are where you are looking."""

import json

import pytest

from tests.cogs.swing.support import arrange
from tests.tables.room import position

REDS = "red red red red"


@pytest.fixture
async def trio(club):
    people = await club.members("alice", "bob", "cy")
    await club.start(*people)
    await club.rig(position(REDS, REDS, REDS))
    return people


async def chat(club, person, lines=1):
    for _ in range(lines):
        await person.actor.send(club.channel, "chat")


def hands(person):
    return [seen.id for seen in person.screen if "Refresh" in seen.labels]


def pinged(club):
    return [user_id for seen in club.messages() for user_id in seen.pinged]


async def prefer(person, name, value):
    return await person.pick(await person.command("preferences"), value, menu=name)


async def test_a_buried_hand_comes_to_the_bottom_when_its_turn_comes_and_not_before(club, trio):
    alice, bob, cy = trio
    await chat(club, cy)
    waiting = cy.hand.id
    await alice.tap(alice.hand, "Red")
    assert hands(bob) == [bob.screen[-1].id]
    assert "Your turn" in bob.hand.text
    assert cy.hand.id == waiting
    await bob.tap(bob.hand, "Red")
    assert hands(cy) == [cy.screen[-1].id]


async def test_a_hand_in_view_stays_and_so_does_one_in_mid_choice(club, trio):
    alice, bob, _ = trio
    await club.rig(position(REDS, "swap red red", REDS))
    in_view = (await bob.tap(club.table(), "My hand")).id
    await alice.tap(alice.hand, "Red")
    await chat(club, alice, 20)
    await bob.tap(bob.hand, "SWAP")
    await bob.tap(bob.hand, "cy")
    await club.wait(5)
    assert hands(bob) == [in_view]


async def test_the_rules_bury_a_hand_too(club, trio):
    alice, bob, _ = trio
    await bob.tap(club.table(), "Rules")
    await alice.tap(alice.hand, "Red")
    assert hands(bob) == [bob.screen[-1].id]


async def test_a_reposted_table_is_short_and_above_the_hand_to_tap(club, trio):
    alice, bob, _ = trio
    assert club.table().attachments
    await chat(club, alice, 10)
    await alice.tap(alice.hand, "Red")
    assert [seen.id for seen in bob.screen[-2:]] == [club.table().id, *hands(bob)]
    assert not club.table().attachments


@pytest.mark.parametrize("club_settings", [{"games": ("swing",)}])
async def test_a_secret_answer_brings_the_hand_and_pings_nobody(club):
    await club.restrict()
    ada, bo = await club.members("Ada", "Bo")
    for person in (ada, bo):
        await club.bot.db.people.confirm_adult(person.id)
    await club.start(ada, bo, command="swing play")
    await arrange(club, "seduction", [["lumberjack"], ["lumberjack"]])
    await chat(club, ada)
    await ada.tap(ada.hand, "Seduce")
    assert hands(bo) == [bo.screen[-1].id]
    assert not pinged(club)


async def test_a_slap_on_the_wrong_message_is_told_where_to_slap(club, trio):
    alice, bob, cy = trio
    await club.rig(position("red-slap " + REDS, REDS, REDS))
    await alice.tap(alice.hand, "Red SLAP")
    await bob.slap(club.table())
    assert "wrong message" in bob.screen[-1].text
    await alice.slap(club.table())
    assert "wrong message" not in alice.screen[-1].text
    await bob.slap()
    assert "cy lost the slap" in club.table().text
    assert not any("wrong message" in seen.text for seen in (*bob.screen, *cy.screen))


@pytest.mark.parametrize(("when", "at_once", "later"), [("now", 1, 1), ("never", 0, 0)])
@pytest.mark.parametrize("restart", [False, True])
async def test_each_person_chooses_when_they_are_pinged(club, trio, when, at_once, later, restart):
    alice, bob, _ = trio
    await prefer(bob, "pings", when)
    if restart:
        await club.restart()
    await alice.tap(alice.hand, "Red")
    assert pinged(club) == [bob.id] * at_once
    await club.wait(30)
    assert pinged(club) == [bob.id] * later


async def test_a_servers_pings_setting_wins(club):
    alice = await club.member("alice", moderator=True)
    bob = await club.member("bob")
    await alice.tap(await alice.command("settings"), "Pings")
    assert "turned pings off" in (await prefer(bob, "pings", "now")).text
    await club.start(alice, bob)
    await club.rig(position(REDS, REDS, active=1))
    await club.wait(30)
    assert not pinged(club)


async def test_the_tables_picture_goes_once_nobody_at_it_wants_pictures(club, trio):
    for person in trio:
        assert club.table().attachments
        await prefer(person, "pictures", "off")
    assert not club.table().attachments


async def test_preferences_are_exported_and_deleted(club):
    alice = await club.member("alice")
    await prefer(alice, "confirm", "on")
    privacy = await alice.command("privacy")
    assert "Your preferences" in privacy.text
    (file,) = (await alice.tap(privacy, "Export")).attachments
    assert json.loads(await file.read())["preferences"] == [{"chosen": {"confirm": True}}]
    await alice.tap(await alice.tap(privacy, "Delete my data"), "Delete everything")
    assert "keeps nothing" in (await alice.command("privacy")).text
    placeholders = [menu["placeholder"] for menu in (await alice.command("preferences")).menus]
    assert "Play a card with one tap" in placeholders
