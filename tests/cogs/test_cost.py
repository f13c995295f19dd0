"""What a game asks of Discord's global rate limit, and what sparing it must not leave behind."""

from random import Random

import pytest

from tests.tables.room import position

REDS = "red red red red"
SLAP = position("red-slap " + REDS, REDS, REDS)
TAPS = 60


@pytest.fixture
async def trio(club):
    """Everyone has tapped their hand twice, so there are tokens that no message is using."""
    people = await club.members("alice", "bob", "cy")
    await club.start(*people)
    await club.rig(position(REDS, REDS, REDS))
    for person in people * 2:
        await person.tap(person.hand, "Refresh")
    return people


def counted(requests):
    by_token = ("/interactions", "/webhooks")
    return [r.method for r in requests if not r.path.startswith(by_token)]


def races(club):
    return [seen.id for seen in club.messages() if seen.text.startswith("# SLAP!")]


@pytest.mark.slow
@pytest.mark.parametrize(("chat", "most"), [(0, 0.25), (0.5, 0.4)], ids=["quiet", "chatty"])
async def test_requests_under_the_global_limit_for_each_tap(club, chat, most):
    people, luck = await club.members("alice", "bob", "cy", "dee"), Random(0)
    first, raced, tables = len(club.env.http_requests), 0, set()
    await club.start(*people)
    for _ in range(TAPS):
        while club.race():
            raced += 1
            race = club.race()
            for person in people:
                if club.race() and club.race().id == race.id:
                    await person.slap(race)
        if luck.random() < chat:
            await people[0].actor.send(club.channel, "chat")
        mover = next(person for person in people if person.hand.moves)
        await mover.tap(mover.hand, luck.choice(mover.hand.moves))
        tables.add(club.table().id)
    methods = counted(club.env.http_requests[first:])
    assert raced >= TAPS / 12
    assert len(tables) > 2 or not chat
    assert len(methods) / TAPS <= most
    assert "PATCH" not in methods


async def test_a_race_costs_only_its_reaction_and_a_ping_nothing(club, trio):
    alice, bob, _ = trio
    await club.rig(SLAP)
    first, waiting = len(club.env.http_requests), bob.hand.id
    await alice.tap(alice.hand, "Red SLAP")
    await bob.slap()
    await club.wait(20)
    assert [seen.pinged for seen in club.messages() if seen.pinged] == [[bob.id]]
    await bob.tap(bob.hand, "Red")
    assert len(club.messages()) == 1
    assert counted(club.env.http_requests[first:]) == ["PUT"]
    assert bob.hand.id == waiting


async def test_a_table_that_has_lost_its_token_soon_moves_to_another(club, trio):
    await club.rig(position(*["red red red red blue"] * 3))
    await club.restart()
    first = len(club.env.http_requests)
    for person in trio * 3:
        await person.tap(person.hand, "Refresh")
        await person.tap(person.hand, "Red")
    assert counted(club.env.http_requests[first:]).count("PATCH") <= 8
    assert ["alice's turn" in table.text for table in club.tables()] == [True]
    assert club.table().attachments


async def test_a_follow_up_that_fails_goes_through_the_channel(club, trio):
    await club.rig(SLAP)
    club.env.inject_error("POST", "/webhooks/*", status=401, code=50027)
    await trio[0].tap(trio[0].hand, "Red SLAP")
    assert len(races(club)) == 1


async def test_no_token_gets_round_a_ban_on_posting(club, trio):
    await club.deny("send_messages")
    await club.rig(SLAP)
    await trio[0].tap(trio[0].hand, "Red SLAP")
    await club.wait(20)
    assert len(club.messages()) == 1


async def test_after_a_restart_the_player_is_told_and_only_leftovers_go(club, trio):
    alice, bob, _ = trio
    await bob.actor.send(club.channel, "chat")
    await bob.command("leaderboard")
    kept = [seen.id for seen in club.messages()]
    # Neither is deleted, and the race's id is saved over the ping's.
    club.env.inject_error("DELETE", "*", status=503, times=None)
    await club.wait(20)
    await club.rig(SLAP)
    await alice.tap(alice.hand, "Red SLAP")
    await bob.slap()
    assert len(club.messages()) == len(kept) + 2
    club.env.backend.faults.clear()
    await club.restart()
    await club.wait(1)
    *old, ping = club.messages()
    assert ([seen.id for seen in old], ping.pinged) == (kept, [bob.id])
