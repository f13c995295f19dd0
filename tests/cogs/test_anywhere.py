"""A group DM over hours, where every token dies after 15 minutes."""

import pytest

from bot.host.demo.patches import personal_installs
from bot.host.demo.private_chats import GroupChat
from bot.storage.retention import DAY, PRIVATE_DAYS
from tests.support.club import Member
from tests.tables.room import position

REDS = "red " * 30


@pytest.fixture
def club_settings():
    with personal_installs():
        yield {"turn_seconds": 3600}


@pytest.fixture
async def friends(club):
    chat = GroupChat(club.env, "friends")
    users = [club.env.create_user(name) for name in ("ann", "ben", "cat")]
    people = [Member(club, chat.guild.add_member(user), chat.channel) for user in users]
    await club.start(*people)
    await club.rig(position(REDS, REDS, REDS), chat.channel)
    club.channel = chat.channel
    yield people
    assert not [r for r in club.env.http_requests if r.path.startswith("/channels")]


async def test_a_lobby_never_says_that_it_may_be_rated(club):
    chat = GroupChat(club.env, "friends")
    ann = Member(club, chat.guild.add_member(club.env.create_user("ann")), chat.channel)
    assert "only games in a server" in (await ann.command("play")).text


async def test_the_table_outlives_the_token_that_posted_it(club, friends):
    first = club.table().id
    for turn in range(45):
        await club.wait(50)
        person = friends[turn % 3]
        await person.tap(person.hand, "Red")
        assert [f"{friends[(turn + 1) % 3].name}'s turn" in t.text for t in club.tables()] == [True]
    assert club.table().id != first


async def test_a_race_uses_the_button(club, friends):
    ann, ben, _ = friends
    await club.rig(position("red-slap " + REDS, REDS, REDS))
    await ann.tap(ann.hand, "Red SLAP")
    await ben.tap(club.race(), "Slap")
    await club.wait(1)
    assert "cat lost the slap" in club.table().text
    assert club.race() is None


async def test_with_every_token_dead_the_game_waits_and_any_tap_brings_it_back(club, friends):
    ann, ben, _ = friends
    await club.wait(5 * 60 * 60)
    assert "Paused" in club.table().text
    await ben.tap(ben.hand, "Refresh")
    assert "ann's turn" in club.table().text
    assert "ran out of time" not in club.table().text
    await ann.tap(club.tables()[0], "My hand")
    assert len(club.tables()) == 1
    await ann.tap(ann.hand, "Red")
    assert "ben's turn" in club.table().text


async def test_its_data_goes_a_stated_time_after_its_last_game(club, friends):
    scope = club.live().table.place.guild_id
    await club.rig(position("red", REDS, REDS))
    await friends[0].tap(friends[0].hand, "Red")
    db = club.bot.db
    (result,) = await db.replays.recent(scope, ["swap"], 10)
    now = result.finished_at
    for days, kept in ((PRIVATE_DAYS - 1, 3), (PRIVATE_DAYS + 1, 0)):
        await db.retention.sweep(now + days * DAY, lambda _: False)
        held = [await db.people.summary(person.id) for person in friends]
        assert sum(summary.all_rows > 0 for summary in held) == kept
    assert not await db.replays.recent(scope, ["swap"], 10)
