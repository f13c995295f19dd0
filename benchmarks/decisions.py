"""Decisions a second of `slapdeck simulate`, against RLCard's UNO, each on one core."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer

from benchmarks.rig import judge, median_round, on_one_core
from tests.wire.process import FROM_SOURCE

RLCARD = "rlcard==1.2.0"


def output(*command: object) -> str:
    pinned = on_one_core([str(word) for word in command])
    return subprocess.run(pinned, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(games: int = 2000, rounds: int = 15) -> None:
    """RLCard is installed in a temporary environment, and deleted afterwards."""
    simulate = ("simulate", "swap", "--players", "easy,easy", "--games", games, "--seed", 1)
    ours, theirs = [], []
    with TemporaryDirectory() as folder:
        python = Path(folder, "bin", "python")
        output(sys.executable, "-m", "venv", folder)
        output(python, "-m", "pip", "install", "--quiet", RLCARD)
        for _ in range(rounds):
            ours.append(
                json.loads(output(*FROM_SOURCE, *simulate, "--json"))["decisions_per_second"]
            )
            theirs.append(float(output(python, "-m", "benchmarks.rlcard_steps", games)))
    for name, rates in (("Slapdeck", ours), ("RLCard", theirs)):
        print(f"{name}: {median(rates):,.0f} a second ({min(rates):,.0f} to {max(rates):,.0f})")
    ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
    sys.exit(not judge("times RLCard's rate", median_round(ratios), least=1.5))


if __name__ == "__main__":
    typer.run(main)
