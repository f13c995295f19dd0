"""Bad input gets a private answer that says why, and changes nothing."""

import pytest

from bot.storage import StorageFailure
from tests.tables.room import position

REDS = "red red red blue"


@pytest.fixture
async def game(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    await club.rig(position(REDS, REDS))
    return alice, bob


async def refused(club, action, words):
    before = club.live() and club.live().table
    answer = await action
    assert answer.ephemeral
    assert words in answer.text
    assert (club.live() and club.live().table) == before


async def test_out_of_turn_and_illegal_cards(club, game):
    alice, bob = game
    await refused(club, bob.tap_stale(bob.hand, bob.hand.button("Red")), "isn't your turn")
    await refused(club, alice.tap_stale(alice.hand, alice.hand.button("Blue")), "Play a Red card")


async def test_a_double_tap_plays_once_even_when_the_turn_has_come_round(club, game):
    alice, bob = game
    red = alice.hand.button("Red")
    await alice.tap(alice.hand, red)
    await bob.tap(bob.hand, "Red")
    await refused(club, alice.tap_stale(alice.hand, red), "nothing was played")
    assert "Red ×2" in alice.hand.labels


async def test_an_outsider_is_told_how_to_play(club, game):
    cy = await club.member("cy")
    await refused(club, cy.tap(club.table(), "My hand"), "You're not in this game")
    await refused(club, cy.command("hand"), "You're not in this game")
    await refused(club, cy.command("leave"), "You're not in this game")
    await refused(club, cy.command("play"), "A game is under way")


async def test_no_table(club):
    alice = await club.member("alice")
    for command in ("hand", "leave", "end"):
        await refused(club, alice.command(command), "Type `/play`")


async def test_an_eleventh_player_and_too_many_computers(club):
    alice, bob = await club.members("alice", "bob")
    await refused(club, alice.command("play", game="switchedup", computers=2), "only 1 computer")
    await alice.command("play", computers=9)
    await refused(club, bob.tap(club.table(), "Join"), "full, with 10 players")
    await refused(club, alice.tap(club.table(), "Add computer"), "full")


async def test_start_needs_a_second_player(club):
    alice = await club.member("alice")
    await alice.command("play")
    await refused(club, alice.tap(club.table(), "Start"), "Add computer")


async def test_a_servers_command_in_a_dm(club):
    # Discord hides it in DMs, but a stale client may still send one.
    for command in club.env.backend.commands[None].values():
        command["contexts"] = [0, 1]
    user = (await club.member("alice")).actor.user
    result = await user.slash("leaderboard")
    assert result.ephemeral
    assert "server channels" in result.response.content
    assert len(club.bot.tables) == 0


async def test_only_the_host_and_moderators_are_in_charge_at_every_stage(club):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    moderator = await club.member("mod", moderator=True)
    await alice.command("play")
    await bob.tap(club.table(), "Join")
    who_may = f"host, <@{alice.id}>, or a moderator"
    for person in (bob, cy):
        for label in ("Start", "House rules", "Add computer"):
            await refused(club, person.tap(club.table(), label), who_may)
        await refused(club, person.command("end"), who_may)
    assert (await moderator.tap(club.table(), "House rules")).menus
    await moderator.tap(club.table(), "Start")
    for person in (bob, cy):
        await refused(club, person.command("end"), who_may)
    await moderator.command("end")
    assert "ended early" in club.table().text
    assert "win" not in club.table().text


async def test_a_closed_tables_buttons_are_answered(club, game):
    alice, _ = game
    table, button = club.table(), club.table().button("My hand")
    await alice.command("end")
    await refused(club, alice.tap_stale(table, button), "has closed")


async def test_too_many_commands_in_a_minute(club):
    alice, bob = await club.members("alice", "bob")
    for _ in range(60):
        await alice.command("hand")
    await refused(club, alice.command("play"), "60 commands in a minute")
    assert "Slapdeck" in (await bob.command("help")).text
    await club.wait(60)
    assert "Slapdeck" in (await alice.command("help")).text


async def test_a_move_that_cannot_be_saved_is_refused_and_play_goes_on(club, game, monkeypatch):
    alice, _ = game

    async def fail(*_):
        raise StorageFailure("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(club.bot.db.tables, "save", fail)
        await refused(club, alice.tap(alice.hand, "Red"), "nothing has changed")
    assert "Red ×2" in (await alice.tap(alice.hand, "Red")).labels


async def test_an_unexpected_error_is_logged_and_answered(club, game, monkeypatch, caplog):
    alice, _ = game
    with monkeypatch.context() as patch:
        patch.setattr(club.live().game, "_make", lambda *_: 1 / 0)
        await refused(club, alice.tap(alice.hand, "Red"), "went wrong on my side")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert "Red ×2" in (await alice.tap(alice.hand, "Red")).labels
