"""CPU per tap, against a bot that only makes five requests of the same size."""

import base64
import json
import sys

import typer

from benchmarks.crowd import SteadyParty, Window, hosting
from benchmarks.rig import judge, median_round, run
from tests.wire.fake import Interaction
from tests.wire.fake.rest import Call, Route


class Sampler:
    """Keeps the bot's edits, to give the baseline a hand and a table of median size."""

    def __init__(self) -> None:
        self._hands: list[str] = []
        self._tables: list[tuple[str, dict[str, bytes]]] = []

    def __call__(self, route: Route, call: Call) -> None:
        if route.method == "PATCH":
            body = json.dumps(call.body)
            if '"Refresh"' in body:
                self._hands.append(body)
            elif '"My hand"' in body:
                self._tables.append((body, dict(call.files.values())))

    def medians(self) -> str:
        hands = sorted(self._hands, key=len)
        tables = sorted(self._tables, key=lambda t: len(t[0]) + sum(map(len, t[1].values())))
        table, files = tables[len(tables) // 2]
        sample = {
            "hand": json.loads(hands[len(hands) // 2]),
            "table": json.loads(table),
            "files": {name: base64.b64encode(content).decode() for name, content in files.items()},
        }
        return json.dumps(sample)


class IdleParty(SteadyParty):
    """Opens the baseline's table and four hands, and then taps."""

    def next_tap(self) -> Interaction:
        if not self.table:
            return self.host.slash(self.channel, "play")
        absent = [person for person in self.people if not self.hand(person)]
        if absent:
            return absent[0].slash(self.channel, "hand")
        person = self.luck.choice(self.people)
        hand = self.hand(person)
        assert hand
        return person.tap(hand, "Refresh")


def describe(name: str, window: Window) -> None:
    requests, size = len(window.requests), sum(request.size for request in window.requests)
    print(
        f"{name}: {window.cpu_ms_per_tap:.2f} ms, {requests / len(window.taps):.2f} requests and "
        f"{size / 1000 / len(window.taps):.1f} kB a tap, over {len(window.taps):,} taps"
    )


async def ratio(tables: int, seconds: float) -> float:
    sampler = Sampler()
    async with hosting() as crowd:
        crowd.seat(tables)
        await crowd.warm_up()
        crowd.discord.listeners.append(sampler)
        ours, emojis = await crowd.measure(seconds), crowd.discord.emojis
    async with hosting((sys.executable, "-m", "benchmarks.baseline", sampler.medians())) as crowd:
        crowd.discord.emojis = emojis
        crowd.seat(tables, IdleParty)
        await crowd.warm_up()
        theirs = await crowd.measure(seconds)
    describe("Slapdeck", ours)
    describe("Baseline", theirs)
    return ours.cpu_ms_per_tap / theirs.cpu_ms_per_tap


async def compare(tables: int, seconds: float, rounds: int) -> list[bool]:
    ratios = [await ratio(tables, seconds) for _ in range(rounds)]
    return [judge("times the baseline's CPU", median_round(ratios), most=1.3)]


def main(tables: int = 500, seconds: float = 30, rounds: int = 5) -> None:
    run(compare(tables, seconds, rounds))


if __name__ == "__main__":
    typer.run(main)
