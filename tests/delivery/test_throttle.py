"""The share-out of the global limit. Only least gaps are asserted, which no slow machine upsets."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.delivery.throttle import Throttle, Urgency

AS_BOT = {"Authorization": "Bot made-up"}


def now():
    return asyncio.get_running_loop().time()


def most_in_a_second(times):
    return max(sum(first <= time < first + 1 for time in times) for first in times)


async def test_requests_held_up_on_their_way_never_bunch_with_the_next():
    throttle, arrived = Throttle(10), []

    async def request(held_up):
        async with throttle.turn(Urgency.RACE):
            await asyncio.sleep(held_up)
            arrived.append(now())

    await asyncio.gather(*(request(held_up) for held_up in [0.5] * 10 + [0] * 10))
    assert len(arrived) == 20
    assert most_in_a_second(arrived) <= 10


@pytest.fixture
async def url():
    async def answer(request):
        return web.Response()

    async with RawTestServer(answer, host="127.0.0.1") as server:
        yield server.make_url("/")


async def test_a_retry_waits_its_turn_but_a_token_s_request_does_not(url):
    throttle = Throttle(1)
    session = aiohttp.ClientSession(trace_configs=[throttle.watcher()])
    async with session, throttle.turn(Urgency.POST):
        first = now()
        await session.get(url, headers=AS_BOT)
        await session.get(url)
        assert throttle.waits == 0
        await session.get(url, headers=AS_BOT)
        assert now() - first >= 1


async def test_room_is_given_back_while_discord_py_sleeps_after_an_answer(url, monkeypatch):
    monkeypatch.setattr("bot.delivery.throttle.LONGEST_HOLD", 600)
    throttle = Throttle(1)
    session = aiohttp.ClientSession(trace_configs=[throttle.watcher()])
    async with session, throttle.turn(Urgency.POST):
        await session.get(url, headers=AS_BOT)
        async with asyncio.timeout(30), throttle.turn(Urgency.RACE):
            assert (await session.get(url, headers=AS_BOT)).ok


@pytest.mark.parametrize(
    ("per_second", "urgency", "room"),
    [(45, Urgency.EDIT, 36), (45, Urgency.POST, 40), (45 / 8, Urgency.POST, 4)],
)
async def test_a_race_finds_room_while_others_hang_and_they_go_in_order(per_second, urgency, room):
    throttle, all_sent, sent = Throttle(per_second), asyncio.Event(), []

    async def hang(number):
        async with throttle.turn(urgency):
            sent.append(number)
            if number == room + 1:
                all_sent.set()
            await all_sent.wait()

    hanging = asyncio.gather(*map(hang, range(room + 2)))
    await asyncio.sleep(0)
    async with throttle.turn(Urgency.RACE):
        assert sent == list(range(room))
    await asyncio.wait_for(hanging, 30)
    assert sent == list(range(room + 2))
    assert throttle.waits == 2


async def test_a_request_that_fails_or_is_given_up_frees_its_room(monkeypatch):
    monkeypatch.setattr("bot.delivery.throttle.LONGEST_HOLD", 600)
    throttle = Throttle(1)

    async def request():
        async with throttle.turn(Urgency.EDIT):
            raise OSError

    with pytest.raises(OSError):
        await request()
    given_up = asyncio.create_task(request())
    await asyncio.sleep(0)
    given_up.cancel()
    async with asyncio.timeout(30), throttle.turn(Urgency.EDIT):
        assert given_up.cancelled()
