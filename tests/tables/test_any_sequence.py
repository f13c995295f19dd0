"""Whatever people, timers, restarts and the disk do, a table stays whole and can reach an end."""

import asyncio
import logging
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.tables import actions, lobby, turns
from bot.tables.records import StorageFailure
from bot.tables.snapshot import load_events, load_table
from bot.wording import Refusal
from tests.tables.room import PEOPLE, Room

people = st.sampled_from(PEOPLE)
GAMES = [
    ("swap", 3, 0, {}),
    ("swap", 2, 2, {"false_slap": "skip", "swap_seats": "true", "hand_size": "5"}),
    ("swap", 4, 1, {"false_slap": "draw", "slap": "button", "hand_size": "5"}),
    ("swap", 1, 2, {"slap": "luck"}),
    ("switchedup", 2, 0, {"hand_size": "5"}),
    ("swing", 2, 0, {}),
    ("swing", 3, 1, {"mode": "couples"}),
]


class Complaints(logging.Handler):
    def emit(self, record):
        self.heard.append(record.getMessage())


class AnyTable(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(GAMES), seed=st.integers(0, 999), started=st.booleans())
    def open(self, game, seed, started):
        key, count, computers, rules = game
        self.loop, self.room = asyncio.Runner(), Room(seed)
        self.complaints = Complaints(logging.ERROR)
        self.complaints.heard = []
        logging.getLogger("bot").addHandler(self.complaints)
        opening = self.room.start if started else self.room.open
        self.id = self.loop.run(opening(PEOPLE[:count], key, computers, **rules)).table.id

    @property
    def runner(self):
        return self.room.tables.get(self.id)

    def do(self, edit, *args):
        if runner := self.runner:
            before = runner.table
            try:
                self.loop.run(runner.do(edit, *args))
            except (Refusal, StorageFailure):
                assert runner.table is before

    @rule(
        edit=st.sampled_from(
            [
                lobby.join,
                lobby.add_computer,
                actions.attend,
                actions.leave,
                actions.ask_for_time,
                actions.take_hint,
                actions.toggle_quiet,
            ]
        ),
        person=people,
    )
    def tap(self, edit, person):
        self.do(edit, person)

    @rule(person=people)
    def start(self, person):
        self.do(lobby.start, person, self.room.random)

    @rule(person=people, player=st.integers(0, 4))
    def vote(self, person, player):
        self.do(actions.vote_out, person, player)

    @rule(count=st.integers(1, 40), lag=st.sampled_from([0, 0, 0, 1]))
    def move(self, count, lag):
        for _ in range(count):
            if not (runner := self.runner) or not runner.table.started:
                return
            table = runner.table
            for player in set(runner.game.waiting_on(table.state)) & set(table.people):
                seat = table.seats[player]
                move = self.room.random.choice(runner.game.legal_moves(table.state, player))
                self.do(actions.attend, PEOPLE[seat.user_id - 1])
                self.do(turns.play, PEOPLE[seat.user_id - 1], seat.decision - lag, [move])
                break
            else:
                self.wait(2)

    @rule(person=people)
    def slap(self, person):
        now = self.room.clock.now()
        if self.runner and not self.runner.slap(person.id, now):
            with suppress(Refusal, StorageFailure):
                self.loop.run(self.runner.false_slap(person.id, now))

    @rule(seconds=st.sampled_from([0.5, 5, 61]))
    def wait(self, seconds):
        self.loop.run(self.room.clock.advance(seconds))

    @rule(failing=st.sampled_from([True, False, False]), signals=st.booleans())
    def faults(self, failing, signals):
        self.room.store.failing, self.room.signals = failing, signals

    @rule()
    def restart(self):
        before = self.runner
        self.loop.run(self.room.restart())
        assert (before and before.table) == (self.runner and self.runner.table)

    @invariant()
    def memory_and_disk_agree(self):
        store, runner = self.room.store, self.runner
        assert (runner is None) == (self.id not in store.saved)
        if runner:
            assert load_table(store.saved[self.id], {runner.game.key: runner.game}) == runner.table
            assert sum(
                len(load_events(f.events, runner.game)) for f in store.frames[self.id]
            ) == len(runner.view.history)

    @invariant()
    def an_open_table_has_a_timer_and_a_host(self):
        if runner := self.runner:
            assert runner._alarm.timer.job is not None
            assert runner.table.player(runner.table.host) is not None

    def teardown(self):
        if not hasattr(self, "room"):
            return
        try:
            self.room.store.failing = False
            self.wait(2 * 60 * 60)
            assert len(self.room.tables) == self.room.clock.pending == 0
            assert len(self.room.store.results) <= 1
            assert not self.complaints.heard
        finally:
            logging.getLogger("bot").removeHandler(self.complaints)
            self.loop.close()


TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(max_examples=80, stateful_step_count=30)
