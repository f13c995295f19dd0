"""The guided game through the real cogs: the ways in, the ways out, and a table beside it."""

import pytest

from bot.host.demo.patches import personal_installs
from bot.host.demo.private_chats import GroupChat
from bot.storage import StorageFailure
from tests.support.club import Member
from tests.support.lessons import follow_lesson, next_button
from tests.support.results import result

pytestmark = pytest.mark.slow


@pytest.fixture
def club_settings():
    with personal_installs():
        yield {"games": ("swap", "switchedup", "swing")}


@pytest.mark.parametrize("game", ["swap", "switchedup", "swing"])
async def test_a_lesson_is_private_uncounted_and_ends_at_a_table_of_its_game(club, game):
    ada = await club.member("Ada")
    if game == "swing":
        await club.restrict()
        lesson = await ada.tap(await ada.command("swing learn"), "I am 18 or older")
    else:
        lesson = await ada.command("learn", game=game)
    won = await follow_lesson(ada, lesson)
    assert won.id == lesson.id
    assert club.messages() == []
    assert len(club.bot.tables) == 0
    held = await club.bot.db.people.holdings(ada.id)
    assert {table for table, rows in held.rows.items() if rows} <= {"people"}
    await ada.tap(won, "Play")
    assert "Join" in club.table().labels
    await ada.tap(club.table(), "Add computer")
    await ada.tap(club.table(), "Start")
    assert (club.live().table.game, club.live().table.started) == (game, True)


async def test_it_outlasts_a_double_tap_a_restart_and_skipping(club):
    ada = await club.member("Ada")
    lesson = await ada.command("learn")
    first = next_button(lesson)
    await ada.tap(lesson, first)
    await ada.tap_stale(lesson, first)
    second = lesson.text
    assert "step 2 of" in second
    await club.wait(3600)
    await club.restart()
    left = await ada.tap(lesson, "Skip")
    assert "left the lesson" in left.text
    assert (await ada.tap(left, "Back")).text == second


async def test_it_works_in_a_group_chat_without_the_bot(club):
    chat = GroupChat(club.env, "friends")
    ada = Member(club, chat.guild.add_member(club.env.create_user("Ada")), chat.channel)
    await ada.tap(await follow_lesson(ada, await ada.command("learn")), "Play")
    assert "Join" in club.table(chat.channel).labels


async def test_help_and_the_welcome_lead_to_it(club):
    ada = await club.member("Ada")
    lesson = await ada.tap(await ada.command("help"), "Learn")
    assert "Lesson · SWAP!" in lesson.text
    with club.env._bot_scope():
        club.bot.dispatch("guild_join", club.bot.get_guild(club.guild.id))
    await club.env.settle()
    lesson = await ada.tap(club.messages()[-1], "Learn")
    assert lesson.ephemeral
    assert "Lesson · SWAP!" in lesson.text


async def test_it_is_offered_in_a_first_lobby_only(club):
    ada, bo, cy = await club.members("Ada", "Bo", "Cy")
    await ada.command("play")
    assert "Learn" in (await bo.tap(club.table(), "Join")).labels
    await cy.tap(club.table(), "Join")
    assert "Learn" in (await bo.tap(bo.hand, "Refresh")).labels
    assert "offered a lesson" in (await bo.command("privacy")).text
    await ada.tap(club.table(), "Start")
    assert "Learn" not in bo.hand.labels
    await ada.command("end")
    await club.restart()
    await ada.command("play")
    assert (await bo.tap(club.table(), "Join")).labels == ["Refresh"]


async def test_it_is_not_offered_to_someone_who_has_played(club):
    ada, bo = await club.members("Ada", "Bo")
    old = result([ada.id], [bo.id])
    await club.bot.db.tables.close(old.table_id, old, [])
    await ada.command("play")
    assert "Learn" not in (await bo.tap(club.table(), "Join")).labels


async def test_joining_does_not_depend_on_the_offer(club, monkeypatch):
    async def fail(_user_id):
        raise StorageFailure("down")

    ada, bo = await club.members("Ada", "Bo")
    monkeypatch.setattr(club.bot.db.lesson_offers, "claim", fail)
    await ada.command("play")
    hand = await bo.tap(club.table(), "Join")
    assert "You're in" in hand.text
    assert "⚠️" not in hand.text


async def test_a_learners_turn_at_the_real_table_comes_below_the_lesson(club):
    ada, bo = await club.members("Ada", "Bo")
    await ada.command("play", game="switchedup")
    lesson = await bo.tap(await bo.tap(club.table(), "Join"), "Learn")
    assert "Lesson · Switched Up!" in lesson.text
    assert "You're in" in bo.hand.text
    await ada.tap(club.table(), "Start")
    await club.play_out(ada, until=lambda: bo.hand.moves)
    assert bo.hand.id > lesson.id
    hand = await bo.tap(await follow_lesson(bo, lesson), "Play")
    assert hand.moves
    assert len(club.bot.tables) == 1
