"""From /play to the leaderboard."""

import gc

import pytest

from bot.delivery.display import TableDisplay
from bot.tables.runner import TableRunner
from tests.tables.room import position

REDS = "red red red red"


@pytest.mark.parametrize(
    ("game", "computers", "rules"),
    [
        ("swap", 2, {}),
        ("swap", 1, {"slap": "button", "swap_seats": "true", "hand_size": "5"}),
        ("swap", 1, {"slap": "luck", "wild_switch": "true", "hand_size": "5"}),
        ("switchedup", 0, {}),
    ],
)
async def test_friends_play_to_a_win_and_find_it_on_the_leaderboard(club, game, computers, rules):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob, game=game, computers=computers, rules=rules)
    runner = club.live()
    await club.play_out(alice, bob)
    (winner,) = runner.game.outcome(runner.table.state).winners
    assert f"{runner.table.seats[winner].name} wins!" in club.table().text
    assert "wins!" in bob.hand.text
    assert [seen.id for seen in club.messages()] == [club.table().id]
    if game == "swap" and rules.get("slap") != "luck":
        assert any(seat.slaps_ms for seat in runner.table.seats[:2])
    board = await alice.command("leaderboard", game=game)
    assert "alice" in board.text
    assert "bob" in board.text
    assert "Pip" not in board.text


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_one_person_plays_alone(club, level):
    alice = await club.member("alice")
    await club.start(alice, computers=3, level=level, rules={"hand_size": "5"})
    await club.play_out(alice)
    assert "wins!" in club.table().text
    assert "Unrated: it takes two people" in club.table().text


async def test_a_finished_table_leaves_nothing_in_memory(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    table_id = club.live().table.id
    await club.rig(position("red", REDS))
    await alice.tap(alice.hand, "Red")
    await club.wait(60)
    assert len(club.bot.tables) == len(club.bot.presenter) == 0
    gc.collect()
    lives = [
        o.runner if type(o) is TableDisplay else o
        for o in gc.get_objects()
        if type(o) in (TableRunner, TableDisplay)
    ]
    assert not [
        runner
        for runner in lives
        if runner.ports is club.bot.tables.ports and runner.table.id == table_id
    ]


async def test_a_rematch_keeps_seats_rules_and_score_and_moves_the_deal_on(club):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await club.start(alice, bob, computers=1, rules={"hand_size": "7"})
    dealer, first = club.live().table.dealer, club.table()
    await club.rig(position("red", REDS, REDS))
    await alice.tap(alice.hand, "Red")
    assert "Only those who played" in (await cy.tap(first, "Rematch")).text
    await bob.tap(first, "Rematch")
    assert "You're in" in (await alice.tap(first, "Rematch")).text
    old, lobby = club.tables()
    assert "alice wins!" in old.text
    assert "**Game 2** · alice 1 · 🤖 Pip 0 · bob 0" in lobby.text
    assert "Deal 7 cards" in lobby.text
    await bob.tap(lobby, "Start")
    assert club.live().table.dealer == (dealer + 1) % 3


async def test_the_recap_gives_standings_true_highlights_and_ratings(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    await club.rig(position("swap blue blue blue blue blue", "red", draw="green " * 9))
    await alice.tap(alice.hand, "SWAP")
    await alice.tap(alice.hand, "Red")
    await alice.tap(alice.hand, "Red")
    recap = club.table().text
    assert "**1.** alice · out of cards\n**2.** bob · 6 cards left" in recap
    assert "Best swap: alice traded 5 cards for bob's 1." in recap
    assert "- alice: 1025 (+25), provisional" in recap
    assert "Rating · alice: 1025 (+25)" in alice.hand.text


async def test_a_computer_s_win_shows_no_rating_on_the_table_or_in_a_hand(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob, computers=1)
    await club.rig(position(REDS, "red", REDS, active=1))
    await club.wait(5)
    assert "No rating moved" in club.table().text
    assert "wins!" in alice.hand.text
    assert "Rating" not in alice.hand.text


async def test_one_person_at_a_channel_and_its_thread_both_racing(club):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await club.start(alice, bob, cy)
    answer = await alice.command("play", thread=True)
    (thread,) = club.channel.threads
    assert f"<#{thread.id}>" in answer.text
    ann, ben, cyd = (person.within(thread) for person in (alice, bob, cy))
    for person, label in ((ben, "Join"), (cyd, "Join"), (ann, "Start")):
        await person.tap(club.table(thread), label)
    for person in (alice, ann):
        await club.rig(position("red-slap " + REDS, REDS, REDS), person.channel)
        await person.tap(person.hand, "Red SLAP")
        assert f"<#{person.channel.id}>" in person.hand.text
    await bob.slap()
    await cyd.slap()
    assert "cy lost the slap and got a card from alice" in club.table().text
    assert "bob lost the slap and got a card from alice" in club.table(thread).text


@pytest.mark.parametrize("club_settings", [{"games": ("swap", "switchedup", "swing")}])
async def test_every_command_works_with_no_option(club):
    admin = await club.member("alice", moderator=True)
    others = ("swing", "moderate", "tournament", "challenge", "Challenge")
    commands = [c for c in club.bot.tree.get_commands() if c.name not in others]
    assert {command.name for command in commands} == {
        *("play", "hand", "leave", "end", "rules", "help", "tables", "learn", "puzzle"),
        *("leaderboard", "stats", "replay", "settings", "privacy", "checkup", "preferences"),
    }
    for command in commands:
        assert (await admin.command(command.name)).text


async def test_rules_fit_one_screen_with_the_rulings_behind_them(club):
    alice = await club.member("alice")
    for game in ("swap", "switchedup"):
        page = await alice.command("rules", game=game)
        assert len(page.text) < 700
        assert "we rule" in (await alice.tap(page, "Our rulings")).text


async def test_commands_are_synced_only_when_they_change(club):
    def syncs():
        return sum(request.method == "PUT" for request in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    await club.restart(games=("swap", "swing"))
    assert syncs() == 2
