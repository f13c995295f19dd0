"""What a game counts for: nobody climbs by forfeits, computers or quitting."""

from dataclasses import replace

import pytest

from bot.tables import actions, lobby
from bot.wording import Refusal
from tests.tables.room import PEOPLE, Room, play, position, rig

A, B, C, D, _ = PEOPLE
REDS = "red " * 12


@pytest.fixture
def room():
    return Room()


async def five_turns_each(runner, people):
    await rig(runner, position(*[REDS] * len(people)))
    for _ in range(5):
        for person in people:
            await play(runner, person, "play red")


async def win(room, runner, player):
    hands = ["red" if at == player else REDS for at in range(len(runner.table.seats))]
    await rig(runner, position(*hands, active=player))
    if runner.table.seats[player].attended:
        await play(runner, PEOPLE[runner.table.seats[player].user_id - 1], "play red")
    await room.clock.advance(room.pace)


def finishes(room):
    (result,) = room.store.results
    return [seat.finish for seat in result.seats]


async def test_an_instant_forfeit_is_a_loss_and_earns_nothing(room):
    runner = await room.start([A, B])
    await runner.do(actions.leave, B)
    await win(room, runner, 0)
    assert finishes(room) == ["void", "left"]


async def test_a_win_counts_once_the_leaver_had_played_five_turns(room):
    runner = await room.start([A, B])
    await five_turns_each(runner, [A, B])
    await runner.do(actions.leave, B)
    await win(room, runner, 0)
    assert (finishes(room), room.store.results[0].unrated) == (["won", "left"], None)


async def test_a_stand_ins_win_is_still_the_leavers_loss(room):
    runner = await room.start([A, B, C])
    await runner.do(actions.leave, B)
    with pytest.raises(Refusal, match="You left"):
        await runner.do(lobby.join, B)
    await win(room, runner, 1)
    assert finishes(room) == ["lost", "left", "lost"]


async def test_the_last_person_leaves_for_free(room):
    runner = await room.start([A, B])
    await runner.do(actions.leave, A)
    await runner.do(actions.leave, B)
    assert (finishes(room), room.store.results[0].played_out) == (["left", "void"], False)


async def test_ending_early_costs_nothing_but_ending_a_real_game_is_a_loss(room):
    await (await room.start([A, B])).do(actions.end, A)
    assert room.store.results == []
    runner = await room.start([A, B])
    await five_turns_each(runner, [A, B])
    await runner.do(actions.end, A)
    assert finishes(room) == ["left", "won"]


async def test_a_rematch_cannot_give_an_absent_friend_a_loss(room):
    await win(room, await room.start([A, B]), 0)
    last = room.store.results.pop()
    first = await room.open([C], channel=9)
    draft = room.tables.draft_rematch(first.table.place, A, first.table.options, last, {})
    await first.do(actions.end, C)
    runner = await room.tables.open(draft)
    await runner.do(lobby.start, A, room.random)
    await room.clock.advance(0)
    await win(room, runner, 0)
    assert finishes(room) == ["void", "void"]


async def test_a_majority_removes_someone_who_stays_out_and_gets_their_seats_result(room):
    runner = await room.start([A, B, C, D])
    for voter in (A, B):
        await runner.do(actions.vote_out, voter, 3)
    with pytest.raises(Refusal, match="already voted"):
        await runner.do(actions.vote_out, B, 3)
    assert runner.table.player(D.id) == 3
    await runner.do(actions.vote_out, C, 3)
    with pytest.raises(Refusal, match="removed"):
        await runner.do(lobby.join, D)
    await win(room, runner, 0)
    assert (finishes(room)[3], room.store.results[0].unrated) == ("lost", None)


@pytest.mark.parametrize(
    ("people", "computers", "defaults", "rules", "unrated"),
    [
        (1, 2, {}, {}, "solo"),
        (2, 1, {}, {}, None),
        (3, 0, {}, {"slap": "luck"}, None),
        (3, 0, {}, {"hand_size": "7"}, "house_rules"),
        (3, 0, {"hand_size": "7"}, {}, None),
        (3, 0, {"hand_size": "7"}, {"hand_size": "10"}, "house_rules"),
        (3, 4, {}, {"hand_size": "7"}, None),
        (2, 0, {}, {"wild_switch": "true"}, None),
        (2, 0, {"false_slap": "draw"}, {}, None),
    ],
)
async def test_which_games_are_rated(room, people, computers, defaults, rules, unrated):
    runner = await room.start(PEOPLE[:people], computers=computers, defaults=defaults, **rules)
    assert runner.table.unrated == unrated


async def test_a_latecomer_takes_a_computers_seat_and_the_game_stays_rated(room):
    runner = await room.start([A, B], computers=1)
    hand = runner.table.state.hands[1]
    await runner.do(lobby.join, C)
    assert (runner.table.player(C.id), runner.table.state.hands[1]) == (1, hand)
    assert (runner.table.unrated, sum(seat.late for seat in runner.table.seats)) == (None, 1)
    with pytest.raises(Refusal, match="already been dealt"):
        await runner.do(lobby.join, D)


async def test_someone_forgotten_leaves_no_trace_at_any_table(room):
    person = A._replace(id=987654321, name="Forgettable")
    await room.start([B, person, C])
    barring = await room.open([C, person], channel=2)
    await barring.do(lobby.remove, C, str(person.id))
    await room.tables.forget(person.id)
    stored = str([saved.snapshot for saved in room.store.saved.values()])
    assert len(room.store.saved) == 2
    assert person.name not in stored
    assert str(person.id) not in stored


async def idle_from_the_start(room):
    runner = await room.start([A, B])
    await rig(runner, position(REDS, REDS))
    for wait in (60, 60, 1, 1):
        await play(runner, A, "play red")
        await room.clock.advance(wait)
    return runner


async def test_idling_is_no_cheaper_than_leaving(room):
    await win(room, await idle_from_the_start(room), 0)
    assert finishes(room) == ["void", "left"]


async def test_coming_back_for_a_computers_last_card_is_no_win(room):
    runner = await idle_from_the_start(room)
    await runner.do(actions.attend, B)
    await win(room, runner, 1)
    assert finishes(room) == ["lost", "lost"]


async def test_neither_a_hint_nor_an_idle_friend_makes_ending_free(room):
    runner = await room.start([A, B, C])
    await five_turns_each(runner, [A, B, C])
    await runner.do(lambda edit: edit.set_seat(2, replace(edit.table.seats[2], turns=0)))
    await runner.do(actions.take_hint, A)
    with pytest.raises(actions.Costly):
        await runner.do(actions.end, A, sure=False)
    await runner.do(actions.end, A)
    assert finishes(room) == ["left", "void", "void"]


async def test_someone_voted_out_stays_out_of_the_rematch(room):
    runner = await room.start([A, B, C])
    for voter in (A, B):
        await runner.do(actions.vote_out, voter, 2)
    await win(room, runner, 0)
    table, (last,) = runner.table, room.store.results
    with pytest.raises(Refusal, match="removed"):
        room.tables.draft_rematch(table.place, C, table.options, last, {})
    rematch = room.tables.draft_rematch(table.place, B, table.options, last, {})
    with pytest.raises(Refusal, match="removed"):
        lobby.join(rematch, C)
