"""The share-out of the global limit. Only least gaps are asserted, which no slow machine upsets."""

import asyncio

import pytest

from bot.ui.delivery.throttle import Throttle, Urgency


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


async def test_a_retry_takes_a_turn_of_its_own():
    throttle = Throttle(1)
    async with throttle.turn(Urgency.POST) as turn:
        first = now()
        await turn.again()
        assert now() - first >= 1


async def test_a_race_finds_room_while_edits_hang():
    throttle, answer, edited = Throttle(10), asyncio.Event(), []

    async def edit(number):
        async with throttle.turn(Urgency.EDIT):
            edited.append(number)
            await answer.wait()

    edits = asyncio.gather(*map(edit, range(12)))
    await asyncio.sleep(0)
    async with asyncio.timeout(30), throttle.turn(Urgency.RACE):
        assert edited == list(range(8))
    answer.set()
    await edits
    assert edited == list(range(12))
    assert throttle.waits == 4


async def test_a_request_that_fails_or_is_given_up_frees_its_room():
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
