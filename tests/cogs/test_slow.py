"""Slow tables, through the real cogs: a clock moved by hand, restarts, and tables not in memory."""

import re
from random import Random

import pytest
from simcord.builders import ChannelHandle

from bot.games.swing.rules.seduction import host_aimed_at
from bot.tables import limits
from bot.tables.pace import DAY, HOUR
from bot.tables.records import Search
from tests.cogs.swing.support import adult, obvious
from tests.storage.conftest import everything
from tests.tables.room import position

REDS = "red red red red"


@pytest.fixture
def club_settings():
    return {"games": ("swap", "switchedup", "swing")}


def newest_thread(club):
    threads = [each for each in club.env.backend.channels.values() if each.is_thread]
    return ChannelHandle(club.env, club.guild, max(threads, key=lambda each: each.id))


async def deal(club, *people, command="play", pace="day", **options):
    """Gives the table's thread, and these people in it."""
    await people[0].command(command, pace=pace, **options)
    thread = newest_thread(club)
    people = [person.within(thread) for person in people]
    for person in people[1:]:
        await person.tap(club.table(thread), "Join")
    await people[0].tap(club.table(thread), "Start")
    return thread, *people


async def anns_turn(club, pace="day"):
    thread, ann, ben = await deal(club, *await club.members("ann", "ben"), pace=pace)
    await club.rig(position(REDS, REDS, active=1), thread)
    await club.rig(position(REDS, REDS), thread)
    await club.wait(20 * 60)
    assert len(club.bot.tables) == len(club.bot.presenter) == 0
    return thread, ann, ben


async def stored(club):
    ((table, clock),) = await club.bot.tables.peek(Search())
    return table, clock


def notices(club, thread):
    return [seen for seen in club.messages(thread) if "Time runs out" in (seen.content or "")]


def direct_messages(club):
    backend = club.env.backend
    return [
        message.content
        for channel in backend.channels.values()
        if channel.guild_id is None
        for message in backend.messages.get(channel.id, {}).values()
    ]


@pytest.mark.parametrize("game", ["swap", "switchedup", "swing"])
async def test_a_week_long_game_finishes_through_restarts(club, game):
    await club.restrict()
    people = [await adult(club, name) for name in ("Ann", "Ben", "Cat")[: 2 + (game == "swap")]]
    options = {"command": "swing play"} if game == "swing" else {"game": game}
    thread, *people = await deal(club, *people, **options)
    began, luck = club.env.now().timestamp(), Random(1)
    for visit in range(1000):
        if not await club.bot.tables.peek(Search()):
            break
        table, clock = await stored(club)
        player = club.bot.games[game].game.waiting_on(table.state)[0]
        person = next(each for each in people if each.id == table.seats[player].user_id)
        now = club.env.now().timestamp()
        if now < began + 7 * DAY and clock.deadline > now + 2 * HOUR:
            await club.wait(clock.deadline - now - HOUR)
            if visit % 3 == 0:
                await club.restart()
            assert len(club.bot.tables) == 0
            assert (await stored(club))[1].deadline == clock.deadline
            await person.tap(club.table(thread), "My hand")
        elif not (person.hand and person.hand.moves):
            await person.command("hand")
        hand = person.hand
        await person.tap(hand, obvious(hand) if game == "swing" else luck.choice(hand.moves))
        assert not club.race(thread)
    assert club.env.now().timestamp() > began + 7 * DAY
    assert " win" in club.table(thread).text
    assert not notices(club, thread)
    await people[0].tap(club.table(thread), "Rematch")
    assert "a day a move" in club.table(thread).text


async def test_told_once_and_reminded_once_whatever_restarts(club):
    thread, ann, ben = await anns_turn(club, "hour")
    (told,) = notices(club, thread)
    assert (told.pinged, told.labels) == ([ann.id], ["My hand"])
    await club.restart()
    await club.wait(20 * 60)
    assert [each.id for each in notices(club, thread)] == [told.id]
    await club.wait(6 * 60)
    (reminder,) = notices(club, thread)
    assert "Reminder" in reminder.text
    await club.restart()
    await club.wait(13 * 60)
    assert [each.id for each in notices(club, thread)] == [reminder.id]
    await club.wait(2 * 60)
    assert [each.pinged for each in notices(club, thread)] == [[ben.id]]
    assert [seat.timeouts for seat in (await stored(club))[0].seats] == [1, 0]
    assert len(club.tables(thread)) == 1
    assert not direct_messages(club)


async def test_a_deadline_that_fell_in_an_outage_is_extended(club):
    await anns_turn(club, "hour")
    club.bot.tables.scheduler.stop()
    await club.wait(41 * 60)
    await club.restart()
    await club.wait(5 * 60)
    table, clock = await stored(club)
    assert [seat.timeouts for seat in table.seats] == [0, 0]
    assert clock.deadline - club.env.now().timestamp() == pytest.approx(55 * 60, abs=5)


async def test_it_survives_its_thread_being_archived_but_not_deleted(club):
    thread, ann, _ = await anns_turn(club)
    await ann.command("hand")
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await club.wait(DAY)
    assert (await stored(club))[0].seats[0].timeouts == 1
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    assert not await club.bot.tables.peek(Search())


async def test_a_dm_names_no_adults_game_and_nor_does_the_list_outside_the_gate(club):
    await club.restrict()
    ada, bea = await adult(club, "Ada"), await adult(club, "Bea")
    await ada.pick(await ada.command("preferences"), "on", menu=":dm")
    thread, *_ = await deal(club, ada, bea, command="swing play")
    assert all(seat.quiet for seat in (await stored(club))[0].seats)
    await club.wait(HOUR)
    (direct,) = direct_messages(club)
    assert str(thread.id) in direct
    assert "SWING" not in direct
    assert notices(club, thread)[0]._message.ping_user_ids == [bea.id]
    assert "SWING" in (await ada.command("tables")).text
    ordinary = club.guild.create_text_channel("general")
    await club.env.settle()
    listing = (await ada.within(ordinary).command("tables")).text
    assert f"[A table](<https://discord.com/channels/{club.guild.id}/{thread.id}>)" in listing
    assert "SWING" not in listing
    await club.restrict(on=False)
    assert not await club.bot.tables.peek(Search())


async def test_tables_lists_what_waits_on_you_first_without_loading_it(club):
    thread, ann, ben = await anns_turn(club)
    await ann.within(club.channel).command("play", game="switchedup")
    assert re.search(
        rf"(?s)Waiting on you.*{thread.id}.*Your games.*Switched",
        (await ann.command("tables")).text,
    )
    assert re.search(
        rf"(?s)^### Your games.*{thread.id}.*Open here.*Switched",
        (await ben.command("tables")).text,
    )
    assert len(club.bot.tables) == 1


async def test_hand_elsewhere_and_deletion_find_an_unloaded_table(club):
    thread, ann, _ = await anns_turn(club)
    other = ann.within(club.channel)
    assert f"<#{thread.id}>" in (await other.command("hand")).text
    asked = await other.tap(await other.command("privacy"), "Delete my data")
    assert "still holds" not in (await other.tap(asked, asked.buttons[0])).text
    assert str(ann.id) not in str(await everything(club.bot.db))


async def test_limits_on_lobbies_seats_and_slow_tables(club, monkeypatch):
    ann, ben = await club.members("ann", "ben")
    monkeypatch.setattr(limits, "LIVE_PER_SERVER", 1)
    monkeypatch.setattr(limits, "SLOW_PER_SERVER", 4)
    for _ in range(3):
        await ann.command("play", pace="hour")
    await club.restart()
    thread = newest_thread(club)
    assert "3 lobbies" in (await ann.command("play", pace="hour")).text
    assert newest_thread(club).id == thread.id
    await ben.command("play")
    await ben.command("play", pace="day")
    assert "4 slow tables" in (await ben.command("play", pace="day")).text
    monkeypatch.setattr(limits, "SEATS_PER_PERSON", 2)
    assert "2 tables" in (await ben.within(thread).tap(club.table(thread), "Join")).text
    await club.wait(DAY + 60)
    assert "nobody started it" in club.table(thread).text


async def test_only_the_seduced_are_pinged_for_an_answer_and_more_time_is_private(club):
    await club.restrict()
    people = [await adult(club, name) for name in ("Ada", "Bea", "Cy")]
    thread, *people = await deal(club, *people, command="swing play", pace="hour", mode="triad")
    runner, luck = club.live(thread), Random(1)
    while runner.table.state.phase != "resist":
        assert runner.table.state.phase != "answer"
        person = next(each for each in people if each.hand.moves)
        moves = person.hand.moves
        plays = [m for m in moves if not re.search(":(done|redraw|use)", m["custom_id"])]
        await person.tap(person.hand, luck.choice(plays or moves[-1:]))
    await club.wait(20)
    state, seats, before = runner.table.state, runner.table.seats, runner.view
    seduced = {
        host_aimed_at(piece) for piece in state.seats[state.top].room if piece.tag == "seduce"
    }
    assert set(notices(club, thread)[0].pinged) == {seats[player].user_id for player in seduced}
    asked = next(each for each in people if each.hand.moves)
    await asked.tap(await asked.tap(asked.hand, "More"), "More time")
    assert runner.view.clock.deadline == before.clock.asked_at + 2 * HOUR
    assert runner.view.history == before.history
