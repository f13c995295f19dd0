"""Four-player SWAP! tables on one core, each tapping every five seconds."""

import typer

from benchmarks.crowd import hosting
from benchmarks.rig import judge, percentile, run, spread


async def capacity(tables: int, seconds: float, chat: float) -> list[bool]:
    async with hosting() as crowd:
        crowd.chat = chat
        crowd.seat(tables)
        await crowd.warm_up()
        window, discord = await crowd.measure(seconds), crowd.discord
        missed, refused = len(discord.missed()), len(discord.rate_limited())
    counted = sum(request.counted for request in window.requests)
    print(f"{tables} tables, {len(window.taps):,} taps, {window.games} games finished")
    print(f"{window.cpu / seconds:.0%} of the core, {window.cpu_ms_per_tap:.2f} ms a tap")
    print(
        f"{len(window.requests) / seconds:.0f} requests a second, {counted / seconds:.1f} counted"
    )
    print("Tap to answer:     ", spread(window.answer_times))
    print("Tap to other hands:", spread(window.hand_delays))
    print("Tap to table:      ", spread(window.table_delays))
    print("Tap to a race's ✋: ", spread(window.race_delays))
    return [
        judge("ms to answer, at the p99", 1000 * percentile(window.answer_times, 0.99), most=300),
        judge("taps that missed 3 s", missed, most=0),
        judge("responses of 429", refused, most=0),
        judge(f"stale hands of {window.hands_checked:,} checked", window.hands_stale, most=0),
    ]


def main(tables: int = 750, seconds: float = 180, chat: float = 0) -> None:
    """`chat` is the chance of a chat message with each tap. Chat buries tables."""
    run(capacity(tables, seconds, chat))


if __name__ == "__main__":
    typer.run(main)
