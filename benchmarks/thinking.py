"""How long people wait for an answer while hard computers think at other tables, and without."""

import contextlib
from pathlib import Path

import typer

from benchmarks.crowd import SteadyParty, hosting
from benchmarks.rig import cpu_seconds, judge, percentile, run, spread


class ComputerParty(SteadyParty):
    """One person who moves at once, so that the computers are always the ones to move."""

    async def keep_playing(self, first_tap: float) -> None:
        await self.deal(**self.options)
        while True:
            with contextlib.suppress(TimeoutError):
                await self.play()
                await self.rematch()


def workers_cpu(pid: int) -> float:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return sum(cpu_seconds(int(child)) for file in lists for child in file.read_text().split())


async def answer_times(tables: int, thinking: int, seconds: float, latency: float) -> list[float]:
    async with hosting(latency=latency) as crowd:
        crowd.seat(tables)
        crowd.seat(thinking, ComputerParty, people=1, computers=3, level="hard")
        await crowd.warm_up()
        before = workers_cpu(crowd.pid)
        window = await crowd.measure(seconds)
        searching = (workers_cpu(crowd.pid) - before) / seconds
        assert len(window.answer_times) == len(window.taps), "a tap went unanswered"
    print(
        f"{thinking} tables thinking, on {searching:.0%} of the core:", spread(window.answer_times)
    )
    return window.answer_times


async def compare(tables: int, thinking: int, seconds: float, latency: float) -> list[bool]:
    calm = await answer_times(tables, 0, seconds, latency)
    busy = await answer_times(tables, thinking, seconds, latency)
    return [judge("times the p99", percentile(busy, 0.99) / percentile(calm, 0.99), most=2)]


def main(tables: int = 100, thinking: int = 20, seconds: float = 45, latency: float = 0) -> None:
    """Network latency would add to both sides and flatter the ratio, so there is none."""
    run(compare(tables, thinking, seconds, latency))


if __name__ == "__main__":
    typer.run(main)
