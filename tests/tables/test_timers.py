from dataclasses import replace

import pytest

from bot.tables import actions, lobby
from bot.tables.records import StorageFailure
from bot.tables.turn_clock import allowance
from bot.wording import Refusal
from tests.tables.room import PEOPLE, Room, play, position, rig

A, B, C, D, _ = PEOPLE
REDS = "red " * 9


@pytest.fixture
def room():
    return Room()


async def table(room, *hands, **rules):
    runner = await room.start(PEOPLE[: len(hands)], **rules)
    await rig(runner, position(*hands))
    return runner


async def test_a_computer_moves_on_a_timeout_and_keeps_the_seat_after_two(room):
    runner = await table(room, REDS, REDS)
    await room.clock.advance(59.9)
    assert runner.table.state.active == 0
    await room.clock.advance(0.2)
    assert (runner.table.state.active, runner.table.seats[0].status) == (1, "here")
    await play(runner, B, "play red")
    await room.clock.advance(60)
    assert (runner.table.seats[0].status, runner.table.host) == ("away", B.id)
    await play(runner, B, "play red")
    await room.clock.advance(room.pace)
    assert runner.table.state.active == 1
    await runner.do(actions.attend, A)
    await play(runner, B, "play red")
    await room.clock.advance(59)
    assert runner.table.state.active == 0


async def test_timeouts_must_be_in_a_row_and_a_forced_draw_is_none(room):
    runner = await table(room, REDS, "blue blue")
    await room.clock.advance(60)
    await play(runner, A, "play red")
    await room.clock.advance(60)
    assert [(seat.status, seat.timeouts) for seat in runner.table.seats] == [
        ("here", 1),
        ("here", 0),
    ]


@pytest.mark.parametrize("made", [["play swap"], ["play swap", "target 2"]])
@pytest.mark.parametrize("lapse", ["timeout", "leave"])
async def test_a_half_made_swap_is_completed(room, made, lapse):
    runner = await table(room, "swap " + REDS, REDS + "blue green", "red blue green purple")
    await play(runner, A, *made)
    if lapse == "leave":
        await runner.do(actions.leave, A)
    await room.clock.advance(60 if lapse == "timeout" else 2 * room.pace)
    state = runner.table.state
    assert (state.discard[-1], state.active, state.phase) == ("swap", 1, "play")
    assert state.color in runner.game.deck.colors
    assert lapse.replace("leave", "left") in [event.kind for event in runner.view.history]


async def test_a_swap_can_still_take_the_hand_of_someone_who_left(room):
    runner = await table(room, "swap " + REDS, REDS, "blue green")
    await play(runner, A, "play swap")
    await runner.do(actions.leave, C)
    await play(runner, A, "target 2")
    assert runner.table.state.hands[0] == ("blue", "green")


@pytest.mark.parametrize("leavers", [[C], [A, D]])
async def test_leaving_keeps_the_turn_and_every_card(room, leavers):
    runner = await room.start(PEOPLE[:4])
    await rig(runner, position(REDS, REDS, REDS, REDS, active=2))
    before = runner.table.state
    for person in leavers:
        await runner.do(actions.leave, person)
    assert runner.table.state == before


async def test_others_leaving_and_going_back_and_forth_leave_the_deadline_alone(room):
    runner = await table(room, "swap " + REDS, REDS, REDS)
    deadline = runner.view.clock.deadline
    await room.clock.advance(55)
    await runner.do(actions.leave, B)
    await play(runner, A, "play swap", "undo")
    assert runner.view.clock.deadline == deadline


async def test_a_move_in_the_last_moment_is_the_only_move(room):
    runner = await table(room, REDS, REDS)
    await room.clock.advance(59.95)
    due = runner._alarm.timer.job
    await play(runner, A, "play red")
    await due()
    assert [len(hand) for hand in runner.table.state.hands] == [8, 9]


async def test_more_time_is_given_twice_and_only_in_turn(room):
    runner = await table(room, REDS, REDS)
    deadline = runner.view.clock.deadline
    for _ in range(2):
        await runner.do(actions.ask_for_time, A)
    assert runner.view.clock.deadline == deadline + 120
    for person, reason in ((A, "no_more_time"), (B, "time_out_of_turn")):
        with pytest.raises(Refusal) as refusal:
            await runner.do(actions.ask_for_time, person)
        assert refusal.value.reason == f"refusal.{reason}"


async def test_nobody_times_out_while_the_bot_is_cut_off(room):
    runner = await table(room, REDS, REDS)
    await room.clock.advance(50)
    runner.pause()
    await room.clock.advance(300)
    runner.carry_on()
    assert (runner.table.state.active, runner.view.clock.deadline - room.clock.now()) == (0, 10)


@pytest.mark.parametrize("game", ["swap", "switchedup", "swing"])
async def test_a_silent_table_closes_as_if_each_had_left_in_turn(room, game):
    runner = await room.start([A, B], game)
    await room.clock.advance(1200)
    assert (runner.table.ending, room.clock.pending) == ("deserted", 0)
    (result,) = room.store.results
    assert sorted(seat.finish for seat in result.seats) == ["left", "void"]


@pytest.mark.parametrize("game", ["swap", "switchedup", "swing"])
async def test_computers_never_play_on_alone(room, game):
    runner = await room.start([A], game, computers=1)
    await runner.do(actions.leave, A)
    frames = runner.table.frames
    await room.clock.advance(600)
    assert (runner.table.ending, runner.table.frames, len(room.store.results)) == (
        "deserted",
        frames,
        1,
    )


async def test_a_silent_hosts_lobby_passes_on_and_an_idle_one_expires(room):
    runner = await room.open([A, B])
    with pytest.raises(Refusal):
        await runner.do(lobby.claim_hosting, B, runner.host_seen_at, room.clock.now())
    await room.clock.advance(120)
    await runner.do(lobby.claim_hosting, B, runner.host_seen_at, room.clock.now())
    assert runner.table.host == B.id
    await runner.do(actions.leave, B)
    assert runner.table.host == A.id
    await room.clock.advance(15 * 60)
    assert runner.table.ending == "expired"
    await room.open([C])


async def test_a_failed_write_changes_nothing_and_costs_no_time(room):
    runner = await table(room, REDS, REDS)
    before = runner.table
    await room.clock.advance(59)
    room.store.failing = True
    with pytest.raises(StorageFailure):
        await play(runner, A, "play red")
    await room.clock.advance(300)
    assert runner.table is before
    room.store.failing = False
    await play(runner, A, "play red")
    assert runner.table.state.active == 1


async def test_a_waiting_table_logs_each_outage_once(room, caplog):
    runner = await table(room, REDS, REDS)
    for outages, player in enumerate((A, B), 1):
        room.store.failing = True
        await room.clock.advance(300)
        assert caplog.text.count("waits for the database") == outages
        room.store.failing = False
        await play(runner, player, "play red")


async def test_one_unreadable_table_is_set_aside_and_the_rest_resume(room, caplog):
    broken, whole = [await room.start([A, B], channel=channel) for channel in (1, 2)]
    saved = room.store.saved[broken.table.id]
    room.store.saved[saved.id] = saved._replace(snapshot=saved.snapshot.replace("hands", "feet"))
    await room.restart()
    assert [runner.table for runner in room.tables] == [whole.table]
    assert room.store.aside == {saved.id}
    assert f"Table {saved.id} is unreadable" in caplog.text
    assert broken.table.state.luck.seed not in caplog.text


async def test_a_table_whose_rules_keep_failing_closes_alone(room, monkeypatch, caplog):
    bad = await room.start([A, B], "switchedup")
    good = await room.open([C], channel=2)
    monkeypatch.setattr(bad.game, "_make", lambda *_: 1 / 0)
    await room.clock.advance(100)
    assert (bad.table.ending, good.table.ending) == ("broken", None)
    assert "ZeroDivisionError" in caplog.text


async def test_a_server_has_a_limit_on_tables(room):
    for channel in range(100):
        await room.open([A], channel=channel)
    with pytest.raises(Refusal, match="100 tables"):
        await room.open([A], channel=100)
    await room.tables.at(0).do(actions.end, A)
    await (await room.open([A], channel=100)).do(lobby.add_computer, A)


async def test_a_newcomer_cannot_seize_a_lobby_from_a_host_who_is_there(room):
    runner = await room.open([A])
    await room.clock.advance(300)
    await runner.do(lobby.join, B)
    for _ in range(2):
        await room.clock.advance(100)
        with pytest.raises(Refusal):
            await runner.do(lobby.claim_hosting, B, runner.host_seen_at, room.clock.now())
        runner.heard_from(A.id)


@pytest.mark.parametrize(("turn", "people", "seconds"), [(120, 2, 60), (30, 2, 20), (120, 1, 120)])
async def test_an_answer_gets_half_a_turn_or_all_of_it_alone(room, turn, people, seconds):
    runner = await room.start([A, B][:people], "swing", computers=2 - people)
    table = replace(runner.table, options=replace(runner.table.options, turn_seconds=turn))
    answering = replace(table, state=table.state._replace(phase="answer"))
    assert (allowance(table, runner.game), allowance(answering, runner.game)) == (turn, seconds)
