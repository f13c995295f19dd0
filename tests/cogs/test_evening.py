"""Around a game: the welcome, a seat in the next deal, the handicap, and summing up."""

import pytest

from tests.tables.room import position

REDS = "red red red red"


async def win(club, *people):
    await club.rig(position("red", *[REDS] * (len(club.live().table.seats) - 1)))
    await people[0].tap(people[0].hand, "Red")


async def rematch(club, host, *others):
    await host.tap(club.table(), "Rematch")
    for other in others:
        await other.tap(club.table(), "Join")
    await host.tap(club.table(), "Start")


def summaries(club):
    return [seen.text for seen in club.messages() if "The evening" in seen.text]


async def test_the_rematch_has_a_seat_for_a_latecomer_even_after_a_restart(club):
    alice, bob, cy, dee = await club.members("alice", "bob", "cy", "dee")
    await club.start(alice, bob)
    assert "You have a seat" in (await cy.tap(await cy.command("play"), "Next game")).text
    await dee.tap(await dee.tap(club.table(), "Next game"), "Never mind")
    assert "playing now" in (await bob.tap(club.table(), "Next game")).text
    await club.restart()
    await alice.tap(alice.hand, "Refresh")
    await win(club, alice)
    await alice.tap(club.table(), "Rematch")
    assert [seat.name for seat in club.live().table.seats] == ["alice", "bob", "cy"]
    assert club.messages()[-1].pinged == [cy.id]
    assert "next game" not in (await cy.command("privacy")).text


async def test_a_computer_gives_way_and_a_full_duel_offers_no_seat(club):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await club.start(alice, game="switchedup", computers=1)
    await bob.tap(club.table(), "Next game")
    assert "already full" in (await cy.tap(club.table(), "Next game")).text
    await club.rig(lambda state: position("5H", "5S", top="7H")(state)._replace(color="red"))
    await alice.tap(alice.hand, alice.hand.moves[0])
    await rematch(club, alice, bob)
    assert [seat.name for seat in club.live().table.seats] == ["alice", "bob"]
    assert "Next game" not in club.table().labels


@pytest.mark.parametrize("then", ["nothing", "a restart", "an ended lobby", "an idle lobby"])
async def test_a_run_of_rematches_is_summed_up_once(club, then):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    for _ in range(2):
        await win(club, alice)
        await club.wait(120)
        await rematch(club, alice, bob)
    await win(club, alice)
    assert not summaries(club)
    if then == "a restart":
        await club.restart()
    if then.endswith("lobby"):
        await alice.tap(club.table(), "Rematch")
    if then == "an ended lobby":
        await alice.command("end")
    await club.wait(20 * 60)
    (summary,) = summaries(club)
    assert "3 games of SWAP!" in summary
    assert "alice: 3 games won, rating +" in summary
    assert "bob: 0 games won, rating -" in summary


async def test_a_single_game_is_not_an_evening(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    await win(club, alice)
    await alice.tap(club.table(), "Rematch")
    await club.wait(20 * 60)
    assert not summaries(club)


async def test_the_sixth_game_of_the_week_counts_for_less_and_a_hint_is_named(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob)
    for _ in range(5):
        await win(club, alice)
        assert "counts for less" not in club.table().text
        await rematch(club, alice, bob)
    await club.rig(position(REDS, REDS, active=1))
    await bob.tap(await bob.tap(bob.hand, "Hint"), "Hint, and")
    await win(club, alice)
    told = club.table().text.splitlines()
    assert any("alice" in line and "met often this week" in line for line in told)
    assert any("bob" in line and "(-" in line and "took a hint" in line for line in told)


@pytest.mark.parametrize(("handicap", "loser"), [("false", "cy"), ("true", "bob")])
async def test_a_handicap_evens_out_a_slow_connection(club, handicap, loser):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await club.start(alice, bob, cy, rules={"handicap": handicap})
    for bobs, cys in ((0.5, 1.5), (0.9, 1.6)):
        await club.rig(position("red-slap " + REDS, REDS, REDS))
        await alice.tap(alice.hand, "Red SLAP")
        await club.wait(bobs)
        await bob.slap()
        await club.wait(cys - bobs)
        if club.race():
            await cy.slap()
    hands = club.live().table.state.hands
    assert [len(hand) for hand in hands[1:]] == ([5, 4] if loser == "bob" else [4, 5])


async def test_a_new_server_gets_one_welcome_whose_button_opens_a_table(club):
    alice = await club.member("alice")
    with club.env._bot_scope():
        club.bot.dispatch("guild_join", club.bot.get_guild(club.guild.id))
    await club.env.settle()
    (welcome,) = club.messages()
    await alice.tap(welcome, "Play")
    assert club.live().table.host == alice.id
    assert "/play" in club.bot.activity.name


async def test_a_mention_is_answered_at_most_once_a_minute(club):
    alice = await club.member("alice")

    async def answers_after(text):
        await alice.actor.send(club.channel, text)
        return sum(seen.labels == ["Play"] for seen in club.messages())

    mention = f"<@{club.bot.user.id}> hello?"
    assert [await answers_after(text) for text in ("hello", mention, mention)] == [0, 1, 1]
    await club.wait(61)
    assert await answers_after(mention) == 2
