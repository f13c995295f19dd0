"""Requests that count towards Discord's global limit, per tap, over whole games at light load."""

import asyncio
from collections import Counter

import typer

from benchmarks.crowd import Window, hosting
from benchmarks.rig import judge, run


async def whole_games(tables: int, chat: float) -> Window:
    async with hosting() as crowd:
        crowd.chat, crowd.games_each = chat, 1
        crowd.seat(tables)
        return await crowd.measure(None)


def per_tap(name: str, window: Window) -> float:
    counted = Counter(f"{r.method} {r.route}" for r in window.requests if r.counted)
    taps = len(window.taps)
    print(f"{name}: {counted.total() / taps:.2f} a tap, in {window.games} games of {taps:,} taps")
    for line, count in counted.most_common():
        print(f"  {count / taps:.2f} {line}")
    return counted.total() / taps


async def compare(tables: int, chat: float) -> list[bool]:
    quiet, chatty = await asyncio.gather(whole_games(tables, 0), whole_games(tables, chat))
    shares = per_tap("Quiet channels", quiet), per_tap(f"With {chat:g} chat messages a tap", chatty)
    return [
        judge("counted requests a tap, quiet", shares[0], most=0.25),
        judge("counted requests a tap, chatty", shares[1], most=0.4),
    ]


def main(tables: int = 20, chat: float = 0.5) -> None:
    """Games are played at people's pace, so this takes as long as the longest of them."""
    run(compare(tables, chat))


if __name__ == "__main__":
    typer.run(main)
