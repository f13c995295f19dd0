"""Nothing on screen goes on saying what is no longer true."""

import pytest

from tests.tables.room import position

REDS = "red red red red"
WITH_SWING = pytest.mark.parametrize("club_settings", [{"games": ("swap", "swing")}])


async def test_play_offers_join_only_where_it_would_work(club):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await alice.command("play")
    assert (await cy.command("play")).labels == ["Join"]
    await bob.tap(club.table(), "Join")
    await alice.tap(club.table(), "Start")
    refusal = await cy.command("play")
    assert "under way" in refusal.text
    assert "Join" not in refusal.labels
    assert (await bob.command("play")).labels == ["My hand"]
    assert "seat is taken" not in (await cy.command("hand")).text
    await alice.command("end")
    await club.start(alice, computers=1)
    assert (await cy.command("play")).labels == ["Join"]


async def test_a_threads_announcement_stays_true(club):
    alice = await club.member("alice")
    assert (await alice.command("play", thread=True)).text.endswith(">.")


@pytest.mark.parametrize("restart", [False, True])
async def test_the_set_up_panel_goes_when_the_game_starts(club, restart):
    alice = await club.member("alice")
    await alice.command("play", computers=1)
    house = await alice.tap(club.table(), "House rules")
    if restart:
        await club.restart()
    await alice.tap(club.table(), "Start")
    if restart:
        assert "already started" in (await alice.pick(house, "7", menu="hand_size")).text
    assert not [seen for seen in alice.screen if seen.menus]


@WITH_SWING
async def test_the_age_question_and_the_deck_chooser_go_once_answered(club):
    await club.restrict()
    alice = await club.member("alice")
    await alice.tap(await alice.command("swing play", computers=1), "I am 18")
    assert not [seen for seen in alice.screen if seen.ephemeral and seen.buttons]
    chooser = await alice.tap(club.table(), "Deck")
    await alice.tap(club.table(), "Start")
    assert chooser.id not in [seen.id for seen in alice.screen]


async def test_hand_elsewhere_names_every_table(club):
    alice = await club.member("alice")
    threads = [await club.thread(), await club.thread()]
    for thread in threads:
        await alice.within(thread).command("play")
    told = (await alice.command("hand")).text
    assert all(f"<#{thread.id}>" in told for thread in threads)


async def test_a_new_name_shows_at_the_next_tap(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    club.env.backend.get_member(club.guild.id, bob.id).nick = "Robert"
    await bob.tap(bob.hand, "Refresh")
    assert "Robert" in club.table().text
    assert club.live().table.player(bob.id) == 1


async def test_the_timer_is_said_in_words_and_warns_near_the_end(club):
    alice, bob = await club.members("alice", "bob")
    await alice.command("play")
    assert "15 minutes" in club.table().text
    await club.wait(13 * 60 + 1)
    assert "less than 2 minutes" in club.table().text
    await bob.tap(club.table(), "Join")
    await alice.tap(club.table(), "Start")
    await club.rig(position(REDS, REDS))
    await club.wait(44)
    assert all("1 minute to move" in seen.text for seen in (alice.hand, club.table()))
    assert "You have 45 seconds" in club.messages()[-1].text
    await club.wait(2)
    assert all("Less than 15 seconds left" in seen.text for seen in (alice.hand, club.table()))
    assert "Less than" not in bob.hand.text
    await alice.tap(await alice.tap(alice.hand, "More"), "More time")
    assert "2 minutes to move" in alice.hand.text


async def test_only_a_manager_runs_a_checkup_and_it_leaves_a_game_alone(club):
    alice, bob = await club.members("alice", "bob")
    moderator = await club.member("mod", moderator=True)
    await club.start(alice, bob)
    before = [seen.id for seen in club.messages()]
    asked = await moderator.command("checkup")
    await moderator.tap(asked, "Start")
    assert asked.text.count("✅") == 7
    assert "❌ **Custom emoji on buttons.** They aren't uploaded yet" in asked.text
    assert [seen.id for seen in club.messages()] == before
    club.env.backend.get_member(club.guild.id, moderator.id).role_ids.clear()
    assert "Manage Server" in (await moderator.tap(asked, "Check again")).text
