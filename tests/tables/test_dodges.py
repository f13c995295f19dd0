"""Nobody can escape their own loss, and no bystander can change a result."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.club.totals import count
from bot.tables import actions, lobby
from bot.tables.table import Person
from bot.wording import Refusal
from tests.tables.room import PEOPLE, Room, play, position, rig

A, B, C, D, E = PEOPLE
REDS = "red " * 9


async def under_way(room, people, computers=0):
    """Everyone has had six turns."""
    runner = await room.start(people, computers=computers, slap="luck")

    def played(edit):
        seats = (replace(seat, turns=0 if seat.level else 6) for seat in edit.table.seats)
        edit.table = replace(edit.table, seats=tuple(seats))

    await runner.do(played)
    return runner


async def to_move(runner, player, cards):
    hands = [cards if at == player else REDS for at in range(len(runner.table.seats))]
    await rig(runner, position(*hands, active=player))


async def hint(runner, person):
    await to_move(runner, runner.table.player(person.id), REDS)
    await runner.do(actions.take_hint, person)


async def idle(runner, person):
    """As after two timeouts in a row."""
    player = runner.table.player(person.id)
    went = {"status": "away", "went_at": runner.table.frames}
    await runner.do(lambda edit: edit.set_seat(player, replace(edit.table.seats[player], **went)))
    await to_move(runner, player, REDS)


async def win(room, runner, player):
    await to_move(runner, player, "red")
    seat = runner.table.seats[player]
    if seat.attended:
        await play(runner, PEOPLE[seat.user_id - 1], "play red")
    else:
        await room.clock.advance(
            max(61, room.pace) if runner.table.people == [player] else room.pace
        )


def counted(room):
    """Each seat's finish, and its change of rating."""
    (result,) = room.store.results
    changes = {p: change.after - change.before for p, change in count(result, {})[1].items()}
    return [(seat.finish, changes.get(player)) for player, seat in enumerate(result.seats)]


async def plain_game(winner, people=(A, B, C), computers=0):
    room = Room()
    await win(room, await under_way(room, list(people), computers), winner)
    return counted(room)


async def test_a_losers_hint_changes_nothing_for_anyone():
    room = Room()
    runner = await under_way(room, [A, B, C])
    await hint(runner, B)
    await win(room, runner, 0)
    assert counted(room) == await plain_game(0)


async def test_a_helped_winner_gains_nothing_and_only_the_helped_lose_to_them():
    room = Room()
    runner = await under_way(room, [A, B, C])
    await hint(runner, A)
    await hint(runner, B)
    await win(room, runner, 0)
    assert counted(room) == [("void", None), (await plain_game(0))[1], ("void", None)]
    assert [seat.score for seat in runner.table.seats] == [0, 0, 0]


@pytest.mark.parametrize(("turns", "finish"), [(0, "void"), (5, "void"), (6, "won")])
async def test_a_latecomer_is_unrated_and_wins_only_a_game_mostly_played(turns, finish):
    room = Room()
    runner = await under_way(room, [A, B], computers=1)
    seat = next(at for at, seat in enumerate(runner.table.seats) if seat.level)
    await runner.do(lobby.join, D)
    await runner.do(lambda edit: edit.set_seat(seat, replace(edit.table.seats[seat], turns=turns)))
    await win(room, runner, seat)
    expected = await plain_game(seat, [A, B], computers=1)
    expected[seat] = (finish, None)
    assert counted(room) == expected


async def test_idling_out_costs_what_leaving_does():
    costs = []
    for go in (idle, lambda runner, person: runner.do(actions.leave, person)):
        room = Room()
        runner = await under_way(room, [A, B, C, D])
        await go(runner, B)
        await win(room, runner, 0)
        costs.append(counted(room))
    assert costs[0] == costs[1]
    assert costs[0][1][1] < 2 * costs[0][2][1] < 0


async def test_of_a_table_that_falls_silent_only_the_last_to_go_pays_nothing():
    room = Room()
    runner = await under_way(room, [A, B])
    await idle(runner, B)
    await idle(runner, A)
    await room.clock.advance(60)
    assert [finish for finish, _ in counted(room)] == ["void", "left"]


@pytest.mark.parametrize(
    ("winner", "finishes"), [(2, ["lost", "lost", "won"]), (0, ["void", "lost", "lost"])]
)
async def test_voting_out_the_leader_saves_nobody_and_earns_nothing(winner, finishes):
    room = Room()
    runner = await under_way(room, [A, B, C])
    for voter in (A, B):
        await runner.do(actions.vote_out, voter, 2)
    await win(room, runner, winner)
    assert [finish for finish, _ in counted(room)] == finishes
    assert counted(room)[1] == (await plain_game(winner))[1]


async def test_voting_out_an_idle_friend_does_not_make_idling_cheaper():
    room = Room()
    runner = await under_way(room, [A, B, C, D])
    await idle(runner, B)
    for voter in (A, C, D):
        await runner.do(actions.vote_out, voter, 1)
    await win(room, runner, 0)
    assert counted(room)[1][0] == "left"


@pytest.mark.parametrize("going", ["stays", "leaves"])
async def test_ending_a_lost_duel_does_not_deny_the_rival_a_win(going):
    room = Room()
    runner = await under_way(room, [A, B])
    if going == "leaves":
        await runner.do(actions.leave, A)
    await runner.do(actions.end, A._replace(moderator=True))
    (loss, fall), (won, rise) = counted(room)
    assert (loss, won) == ("left", "won")
    assert 0 < rise < -fall / 2


async def test_a_moderator_who_was_voted_out_cannot_end_the_game_for_free():
    room = Room()
    runner = await under_way(room, [A, B, C])
    for voter in (A, B):
        await runner.do(actions.vote_out, voter, 2)
    await runner.do(actions.end, C._replace(moderator=True))
    assert counted(room)[2][0] == "left"


class Dodging(RuleBasedStateMachine):
    """A is going to win. B and C try everything to get out of losing, with D's and E's help."""

    @initialize(computers=st.integers(1, 2))
    def deal(self, computers):
        self.loop, self.room = asyncio.Runner(), Room(pace=1000)
        self.runner = self.loop.run(under_way(self.room, [A, B, C], computers))
        self.seat = {person: self.runner.table.player(person.id) for person in (A, B, C)}
        self.computers, self.dodged, self.ended_by = computers, set(), None

    def tries(self, person, action):
        if self.runner.table.ending:
            action.close()
            return False
        before = self.runner.table.seats
        with suppress(Refusal):
            self.loop.run(action)
        if person in self.seat and self.runner.table.seats != before:
            self.dodged.add(person)
        return self.runner.table.ending is not None

    def seated(self, person):
        return self.runner.table.player(person.id) is not None

    @rule(person=st.sampled_from([B, C, D, E]), how=st.sampled_from([hint, idle]))
    def hint_or_idle(self, person, how):
        if self.seated(person):
            self.tries(person, how(self.runner, person))

    @rule(
        person=st.sampled_from([B, C, D, E]),
        action=st.sampled_from([lobby.join, lobby.join, actions.attend, actions.leave]),
    )
    def come_or_go(self, person, action):
        self.tries(person, self.runner.do(action, person))

    @rule(person=st.sampled_from([B, C, D, E]))
    def delete_data(self, person):
        self.tries(person, self.runner.do(actions.forget, person.id))

    @rule(person=st.sampled_from([B, C, D, E]), player=st.integers(0, 4))
    def vote(self, person, player):
        self.tries(person, self.runner.do(actions.vote_out, person, player))

    @rule(person=st.sampled_from([B, C, D, E]), host=st.booleans())
    def end(self, person, host):
        if host and self.seated(person):
            hosting = lambda edit: setattr(edit, "table", replace(edit.table, host=person.id))  # noqa: E731
            self.tries(None, self.runner.do(hosting))
        if self.tries(person, self.runner.do(actions.end, Person(person.id, person.name))):
            self.ended_by = person

    def teardown(self):
        if not hasattr(self, "room"):
            return
        try:
            self.check()
        finally:
            self.loop.close()

    def check(self):
        if self.runner.table.ending:
            # Only someone who was dealt in can end it, and it is their loss.
            assert self.runner.table.ending == "deserted" or self.ended_by in (B, C)
            payers = [self.ended_by] if self.ended_by else []
            assert all(counted(self.room)[self.seat[p]][0] == "left" for p in payers)
            return
        self.loop.run(win(self.room, self.runner, self.seat[A]))
        got = counted(self.room)
        plain = self.loop.run(plain_game(self.seat[A], computers=self.computers))
        assert got[self.seat[A]][0] == "won"
        for person in (B, C):
            finish, change = got[self.seat[person]]
            deleted = self.runner.table.seats[self.seat[person]].user_id is None
            assert finish in ("lost", "left")
            assert deleted or change <= plain[self.seat[person]][1] < 0
        if not self.dodged:
            assert all(got[seat] == plain[seat] for seat in self.seat.values())
        assert all(got[at][1] is None for at in range(len(got)) if at not in self.seat.values())


TestDodging = Dodging.TestCase
TestDodging.settings = settings(max_examples=150, stateful_step_count=12)
