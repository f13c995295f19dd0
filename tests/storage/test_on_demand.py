"""Two processes' directories on one database, either of which may hear a private place's tap."""

from random import Random

import pytest

from bot.games.registry import GAMES
from bot.tables import lobby
from bot.tables.directory import TableDirectory
from bot.tables.pace import DAY, HOUR
from bot.tables.place import Place
from bot.tables.ports import Ports
from bot.tables.records import Search
from bot.tables.shards import Shards
from bot.tables.table import Options
from bot.tables.thinking import Thinker
from bot.wording import Refusal
from tests.tables.room import PEOPLE, Clock, play, position, rig

A, B = PEOPLE[:2]
# Taken as a server's id, it would belong to shard 1.
PLACE = Place.private_channel(1 << 22)
REDS = "red red red red"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def both(db, location, opened, clock):
    directories = []
    for shard, each in enumerate((db, await opened(location))):
        ports = Ports(GAMES, each.tables, clock, Thinker(0), 0, Random(shard), Shards((shard,), 2))
        directories.append(TableDirectory(ports, lambda _: None))
        directories[-1].scheduler.start()
    return directories


async def deal(tables, pace="live"):
    options = Options(60, {}, pace=pace)
    runner = await tables.open(tables.draft(PLACE, "swap", A, options, {}))
    await runner.do(lobby.join, B)
    await runner.do(lobby.start, A, Random(0))
    await rig(runner, position(REDS, REDS))
    return runner


async def timeouts(tables):
    ((table, _),) = await tables.peek(Search())
    return [seat.timeouts for seat in table.seats]


async def test_a_stale_copy_can_neither_commit_nor_close(both):
    first, second = both
    stale = await deal(first)
    await play(await second.here(PLACE), A, "play red")
    with pytest.raises(Refusal, match="crossed"):
        await play(stale, A, "play red")
    stale = await first.here(PLACE)
    assert [len(hand) for hand in stale.table.state.hands] == [3, 4]
    await second.here(PLACE)
    with pytest.raises(Refusal, match="crossed"):
        await stale.close("ended")
    with pytest.raises(Refusal, match="already a table"):
        await deal(first)


async def test_a_stale_copy_times_nobody_out(both, clock):
    first, second = both
    await deal(first)
    await second.here(PLACE)
    await clock.advance(200)
    assert await timeouts(first) == [0, 0]
    assert len(first) == len(second) == 0


@pytest.mark.parametrize("opener", [0, 1])
async def test_a_slow_deadline_is_served_once(both, clock, opener):
    runner = await deal(both[opener], "hour")
    await runner.told(runner.view.clock, None)
    await clock.advance(HOUR - 10)
    (await both[1].here(PLACE)).heard_from(A.id)
    await clock.advance(50)
    assert await timeouts(both[0]) == [1, 0]
    await (runner := await both[1].here(PLACE)).told(runner.view.clock, None)
    await clock.advance(HOUR)
    assert await timeouts(both[0]) == [1, 1]


async def test_a_live_game_left_for_a_week_is_closed_uncounted(db, clock):
    def boot():
        ports = Ports(GAMES, db.tables, clock, Thinker(0), 0, Random(0))
        return TableDirectory(ports, lambda _: None)

    runner = await deal(boot())
    runner.pause()
    await clock.advance(60)
    assert runner.unloaded
    await (tables := boot()).resume()
    tables.scheduler.start()
    await clock.advance(7 * DAY - HOUR)
    assert (len(tables), await timeouts(tables)) == (0, [0, 0])
    await clock.advance(HOUR)
    assert not await tables.peek(Search())
    assert await db.tables.result(PLACE.guild_id, runner.table.id) is None
