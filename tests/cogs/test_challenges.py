"""Challenges, through the real cogs."""

import pytest
from discord import Permissions
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.games.swing.rules import starters
from tests.cogs.swing.support import adult
from tests.support.club import Seen
from tests.tables.room import position

ADULTS = [{"games": ("swap", "swing")}]


@pytest.fixture
async def people(club):
    return await club.members("alice", "bob", "carol")


def challenge(challenger, asked, command="challenge", **options):
    return challenger.command(command, player=asked.actor, **options)


def pings(club, person, channel=None):
    return sum(person.id in seen.pinged for seen in club.messages(channel))


async def test_accepting_deals_at_once_and_the_game_counts(club, people):
    alice, bob, carol = people
    post = await challenge(alice, bob, game="switchedup", best_of=3)
    assert (list(post.pinged), post.labels) == ([bob.id], ["Accept", "Decline", "Withdraw"])
    assert "two other people" in (await carol.tap(post, "Accept")).text
    assert "Only the person you challenged" in (await alice.tap(post, "Accept")).text
    assert "Only the challenger" in (await bob.tap(post, "Withdraw")).text
    await club.restart()
    accept = post.button("Accept")
    await bob.tap(post, accept)
    table = club.live().table
    assert (table.started, table.game, table.best_of) == (True, "switchedup", 3)
    assert bob.hand
    assert (post.labels, pings(club, alice)) == ([], 1)
    assert "is over" in (await bob.tap_stale(post, accept)).text
    assert len(club.bot.tables) == 1
    await alice.tap(club.table(), "My hand")
    await club.rig(lambda state: position("5H", "5S", top="7H")(state)._replace(color="red"))
    await alice.tap(alice.hand, alice.hand.moves[0])
    result = await club.bot.db.tables.result(club.guild.id, table.id)
    assert [seat.finish for seat in result.seats] == ["won", "lost"]
    assert "Game 1, best of 3" in club.table().text


async def test_the_hand_lands_below_the_table_and_a_bad_deal_cannot_be_called_off(club, people):
    alice, bob, _ = people
    await bob.tap(await challenge(alice, bob), "Accept")
    assert bob.hand.id > club.table().id
    assert "Use `/leave` to forfeit" in (await alice.command("end")).text
    assert club.live()


async def test_the_members_menu_sends_one(club, people):
    alice, bob, _ = people
    answer = await alice.actor.context_menu(club.channel, "Challenge", bob.actor)
    post = Seen(club.env, answer.response._message)
    await bob.tap(post, "Accept")
    assert [seat.user_id for seat in club.live().table.seats] == [alice.id, bob.id]


async def test_a_busy_channel_gets_a_thread_or_else_the_challenge_waits(club, people):
    alice, bob, carol = people
    await carol.command("play")
    post = await challenge(alice, bob)
    await club.deny("create_public_threads")
    assert "a game here already" in (await bob.tap(post, "Accept")).text
    await club.deny()
    await bob.tap(post, "Accept")
    (place,) = [runner.table.place for runner in club.bot.tables if runner.table.started]
    assert place.parent_id == club.channel.id
    assert f"<#{place.channel_id}>" in post.text
    said = club.env.backend.messages[place.channel_id].values()
    assert {user for message in said for user in message.mention_user_ids} == {alice.id, bob.id}


@pytest.mark.parametrize("restart", [False, True])
async def test_it_expires_by_itself(club, people, restart):
    alice, bob, _ = people
    post = await challenge(alice, bob)
    accept = post.button("Accept")
    if restart:
        await club.restart()
    await club.wait(15 * 60 + 1)
    assert ("expired" in post.text, post.labels) == (True, [])
    await bob.tap_stale(post, accept)
    assert club.live() is None


async def test_it_cannot_be_used_to_pester(club, people):
    alice, bob, carol = people
    post = await challenge(alice, bob)
    assert "already challenged them" in (await challenge(alice, bob)).text
    assert "already challenged you" in (await challenge(bob, alice)).text
    await alice.tap(post, "Withdraw")
    for _ in range(2):
        await bob.tap(await challenge(alice, bob), "Decline")
    assert "ask them again" in (await challenge(alice, bob)).text
    assert (await challenge(alice, carol)).buttons
    await club.bot.db.people.delete(alice.id)
    assert "ask them again" in (await challenge(alice, bob)).text
    await club.wait(24 * 60 * 60)
    assert (await challenge(alice, bob)).buttons


async def test_a_pest_who_deletes_their_data_does_not_shut_out_old_friends(club, people):
    alice, bob, carol = people
    await carol.tap(await challenge(bob, carol, game="switchedup"), "Accept")
    await club.rig(lambda state: state._replace(hands=((), state.hands[1]), phase="over", active=0))
    await club.wait(1)
    for _ in range(3):
        await bob.tap(await challenge(alice, bob), "Decline")
    await club.bot.db.people.delete(alice.id)
    assert (await challenge(carol, bob)).buttons


async def test_one_whose_message_is_buried_or_deleted_can_be_answered(club, people):
    alice, bob, _ = people
    post = await challenge(alice, bob)
    await alice.tap(await challenge(alice, bob), "Withdraw")
    assert ("withdrew" in post.text, post.labels) == (True, [])
    club.env.backend.delete_message(club.channel.id, (await challenge(alice, bob)).id)
    await bob.tap(await challenge(bob, alice), "Accept")
    assert club.live().table.started
    assert bob.hand


async def test_one_that_could_not_be_posted_is_not_in_the_way(club, people):
    alice, bob, _ = people
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await alice.actor.slash(club.channel, "challenge", player=bob.actor)
    assert "Accept" in (await challenge(alice, bob)).labels


async def test_someone_who_cannot_see_the_channel_is_not_asked(club, people):
    alice, bob, _ = people
    hidden = Overwrite(bob.id, OverwriteType.MEMBER, 0, Permissions(view_channel=True).value)
    club.env.backend.set_overwrite(club.channel.id, hidden)
    await club.env.settle()
    assert "can't be challenged" in (await challenge(alice, bob)).text


async def test_nobody_can_ping_the_whole_server(club):
    alice, *others = await club.members("alice", *(f"friend{n}" for n in range(11)))
    assert [bool((await challenge(alice, other)).buttons) for other in others] == [True] * 10 + [
        False
    ]


async def test_yourself_and_a_private_thread_are_refused(club, people):
    alice, bob, _ = people
    assert "yourself" in (await challenge(alice, alice)).text
    thread = await club.thread(private=True, owner=alice)
    assert "private thread" in (await challenge(alice.within(thread), bob)).text


async def test_a_challenger_who_is_banned_or_forgotten_is_not_seated(club, people):
    alice, bob, carol = people
    posts = [await challenge(challenger, bob) for challenger in (alice, carol)]
    await (await club.member("mod", moderator=True)).command("moderate ban", player=alice.actor)
    await club.bot.db.people.delete(carol.id)
    for post in posts:
        await bob.tap(post, "Accept")
    assert club.live() is None
    assert "banned" in (await challenge(alice, carol)).text


@pytest.mark.parametrize("club_settings", ADULTS)
async def test_an_unconfirmed_age_reads_as_an_opt_out(club, people):
    await club.restrict()
    ada, bea, bob = await adult(club, "Ada"), await adult(club, "Bea"), people[1]
    await bea.pick(await bea.command("preferences"), "off", menu="challenges")
    answers = [await challenge(ada, other, "swing challenge") for other in (bea, bob)]
    answers.append(await challenge(ada, bea))
    assert len({answer.text for answer in answers}) == 1
    assert club.messages() == []


@pytest.mark.parametrize("club_settings", ADULTS)
async def test_swing_is_dealt_with_the_chosen_deck_and_only_behind_the_gate(club):
    await club.restrict()
    ada, bea = await adult(club, "Ada"), await adult(club, "Bea")
    post, starter = await challenge(ada, bea, "swing challenge"), list(starters().values())[-1]
    await ada.pick(await ada.tap(post, "Choose deck"), starter.key)
    await club.restrict(on=False)
    assert "age-restricted" in (await bea.tap(post, "Accept")).text
    await club.restrict()
    await bea.tap(post, "Accept")
    assert [seat.deck and seat.deck.cards for seat in club.live().table.seats] == [
        starter.cards,
        None,
    ]


async def test_old_challenges_are_deleted(club, people):
    alice, bob, _ = people
    await challenge(alice, bob)
    assert "1 recent challenge" in (await bob.command("privacy")).text
    await club.wait(37 * 60 * 60)
    assert await club.bot.db.challenges.of([bob.id]) == []
