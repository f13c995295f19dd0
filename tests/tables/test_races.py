import pytest

from tests.tables.room import PEOPLE, Room, play, position, rig

A, B, C, D, E = PEOPLE
REDS = "red red red"


async def racing(room, people, computers=0, **rules):
    runner = await room.start(people, computers=computers, **rules)
    others = [REDS] * (len(people) + computers - 1)
    await rig(runner, position("red-slap " + REDS, *others))
    await play(runner, A, "play red-slap")
    return runner


def loser(runner):
    (take,) = [event for event in runner.view.history if event.kind == "take"]
    return take.player


async def test_the_race_ends_when_all_but_one_have_slapped_and_each_counts_once():
    room = Room()
    runner = await racing(room, [A, B, C, D])
    now = room.clock.now()
    counted = [
        runner.slap(p.id, now + took) for p, took in ((D, 0.4), (D, 0.41), (A, 0.5), (E, 0.5))
    ]
    assert counted == [True, False, False, False]
    await room.clock.advance(1)
    runner.slap(B.id, now + 0.9)
    await room.clock.advance(0)
    assert loser(runner) == 2
    assert [seat.slaps_ms for seat in runner.table.seats] == [(), (900,), (), (400,)]


async def test_one_of_those_who_never_slap_loses_after_five_seconds():
    losers = set()
    for seed in range(12):
        room = Room(seed)
        runner = await racing(room, [A, B, C, D])
        runner.slap(C.id, room.clock.now())
        await room.clock.advance(4.9)
        assert runner.race
        await room.clock.advance(0.1)
        losers.add(loser(runner))
    assert losers == {1, 3}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("took", "slowest"), [(1.45, "Pip"), (4.9, "B")])
async def test_a_quick_person_beats_a_computer_and_a_slow_one_does_not(seed, took, slowest):
    room = Room(seed, pace=30)
    runner = await racing(room, [A, B], computers=1)
    await room.clock.advance(took)
    runner.slap(B.id, room.clock.now())
    await room.clock.advance(0)
    assert runner.table.seats[loser(runner)].name == slowest


async def test_luck_decides_if_the_signal_is_not_up_in_ten_seconds():
    room = Room()
    room.signals = False
    runner = await racing(room, [A, B, C])
    await room.clock.advance(9.9)
    assert runner.race
    await room.clock.advance(0.1)
    assert loser(runner) in (1, 2)


async def test_a_slap_before_the_signal_counts_but_sets_no_record():
    room = Room()
    room.signals = False
    runner = await racing(room, [A, B, C, D])
    runner.slap(D.id, room.clock.now())
    await room.clock.advance(1)
    runner.open_race(runner.race, shown=True)
    runner.slap(B.id, room.clock.now() + 0.5)
    await room.clock.advance(1)
    assert (loser(runner), runner.table.seats[3].slaps_ms) == (2, ())


async def test_in_luck_mode_there_is_no_race():
    room = Room()
    runner = await racing(room, [A, B, C], slap="luck")
    await room.clock.advance(0)
    assert loser(runner) in (1, 2)
    assert "slaps" not in [event.kind for event in runner.view.history]


async def test_a_race_is_run_again_after_a_restart():
    room = Room()
    runner = await racing(room, [A, B, C, D])
    runner.slap(B.id, room.clock.now())
    await room.restart()
    (runner,) = room.tables
    for person in (C, D):
        assert runner.slap(person.id, room.clock.now())
    await room.clock.advance(0)
    assert loser(runner) == 1


async def test_a_slap_just_after_a_race_is_not_false():
    room = Room()
    runner = await racing(room, [A, B, C], false_slap="skip")
    runner.slap(B.id, room.clock.now())
    await room.clock.advance(0)
    await play(runner, B, "play red")
    assert not await runner.false_slap(A.id, room.clock.now() + 2.9)
    assert await runner.false_slap(A.id, room.clock.now() + 3.1)


async def test_a_button_stamped_earlier_beats_one_that_arrived_earlier():
    room = Room()
    runner = await racing(room, [A, B, C], slap="button")
    now = room.clock.now()
    runner.slap(B.id, now + 0.5, stamped=True)
    await room.clock.advance(0.02)
    runner.slap(C.id, now + 0.4, stamped=True)
    await room.clock.advance(0)
    assert loser(runner) == 1
