"""Tables with a clock that is moved by hand and a store that can be made to fail."""

import heapq
import itertools
from random import Random

from bot.engine import Move
from bot.games.registry import GAMES
from bot.tables import lobby, turns
from bot.tables.directory import TableDirectory
from bot.tables.place import Place
from bot.tables.ports import Ports
from bot.tables.records import Resumable, StorageFailure
from bot.tables.table import Options, Person
from bot.tables.thinking import Thinker

PEOPLE = [Person(number, name) for number, name in enumerate("ABCDE", 1)]


class Clock:
    def __init__(self):
        self.time, self._due, self._order = 1000.0, [], itertools.count()

    def now(self):
        return self.time

    def later(self, seconds, job):
        timer = Timer(job)
        heapq.heappush(self._due, (self.time + seconds, next(self._order), timer))
        return timer

    @property
    def pending(self):
        return sum(timer.job is not None for _, _, timer in self._due)

    async def advance(self, seconds):
        end = self.time + seconds
        while self._due and self._due[0][0] <= end:
            when, _, timer = heapq.heappop(self._due)
            self.time = max(self.time, when)
            if timer.job:
                await timer.job()
        self.time = end


class Timer:
    def __init__(self, job):
        self.job = job

    def cancel(self):
        self.job = None


class Store:
    def __init__(self):
        self.saved, self.frames, self.results, self.aside = {}, {}, [], set()
        self.listings = {}
        self.failing = False

    async def save(self, table, frames, listing=None, holder=None):
        self._write(table.id, frames)
        self.saved[table.id] = table
        self.listings[table.id] = listing or self.listings[table.id]

    async def close(self, table_id, result, frames, holder=None, ended=None):
        self.ended = ended
        self._write(table_id, frames)
        del self.saved[table_id]
        self.results += [result] if result else []
        return {}

    async def live(self, shards):
        return [
            Resumable(table, [frame.events for frame in self.frames[table.id]])
            for table in self.saved.values()
            if table.id not in self.aside and shards.own(table.guild_id)
        ]

    async def take(self, table_id, holder, shards):
        """Tables that are loaded on demand are tested on a real database."""

    async def search(self, search, games):
        return [
            table.id
            for table in reversed(self.saved.values())
            if table.id not in self.aside
            and search.scope in (None, table.guild_id)
            and search.key in (None, self.listings[table.id].place_key)
        ]

    async def naming(self, user_id):
        return [table.id for table in self.saved.values() if str(user_id) in table.snapshot]

    async def set_aside(self, table_id):
        self.aside.add(table_id)

    def _write(self, table_id, frames):
        if self.failing:
            raise StorageFailure("the disk is full")
        stored = self.frames.setdefault(table_id, [])
        assert [frame.number for frame in frames] == [len(stored) + n for n in range(len(frames))]
        stored.extend(frames)


class Room:
    """It is its own presenter, and puts each race's signal up at once unless told not to."""

    def __init__(self, seed=0, pace=1.0, store=None):
        self.store, self.random, self.pace = store or Store(), Random(seed), pace
        self.signals = True
        self._boot()

    def show(self, runner):
        if runner.race and self.signals:
            runner.open_race(runner.race, shown=True)

    async def restart(self):
        self._boot()
        await self.tables.resume()
        for runner in self.tables:
            runner.carry_on()

    async def open(self, people, game="swap", computers=0, channel=1, defaults=None, **rules):
        options = Options(60, defaults or {})
        draft = self.tables.draft(Place(1, channel), game, people[0], options, rules, computers)
        runner = await self.tables.open(draft)
        for person in people[1:]:
            await runner.do(lobby.join, person)
        return runner

    async def start(self, people, *args, **kwargs):
        runner = await self.open(people, *args, **kwargs)
        await runner.do(lobby.start, people[0], self.random)
        return runner

    def _boot(self):
        self.clock = Clock()
        thinker = Thinker(workers=0)
        self.tables = TableDirectory(
            Ports(GAMES, self.store, self.clock, thinker, self.pace, self.random), self.show
        )


def position(*hands, top="red", draw="blue " * 30, active=0):
    """An edit that lays out a shedding game's cards as given."""

    def lay_out(state):
        return state._replace(
            hands=tuple(tuple(sorted(hand.split())) for hand in hands),
            discard=(top,),
            draw=tuple(reversed(draw.split())),
            color=top.split("-")[0],
            active=active,
            phase="play",
            turn=max(1, state.turn),
            drawn=None,
            picked=None,
            question=state.question + 1,
        )

    return lay_out


async def rig(runner, lay_out):
    await runner.do(lambda edit: edit.record(None, "", (lay_out(edit.table.state), ())))


async def play(runner, person, *moves):
    seat = runner.table.seats[runner.table.player(person.id)]
    await runner.do(turns.play, person, seat.decision, [Move.parse(move) for move in moves])


async def play_on(room, runner, until=lambda: False):
    """People make a normal computer's moves, and slap in seat order, until the table closes."""
    game, normal = runner.game, GAMES[runner.table.game].computers["normal"]
    while not runner.table.ending and not until():
        table = runner.table
        asked = [p for p in game.waiting_on(table.state) if table.seats[p].attended]
        if asked:
            move = normal(
                turns.sight(game, table.state, runner.view.history, asked[0]), room.random
            ).move
            await play(runner, PEOPLE[table.seats[asked[0]].user_id - 1], str(move))
        else:
            for person in PEOPLE:
                runner.slap(person.id, room.clock.now() + person.id / 10)
            await room.clock.advance(room.pace)
