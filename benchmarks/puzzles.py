"""Proves the shipped puzzles again with the tests' solver, and measures the judging of a move."""

import time
from statistics import median

import typer

from bot.club.puzzles.daily import positions, puzzles_of
from bot.club.puzzles.judging import judge
from bot.games.registry import PACKAGES
from tests.support.puzzle_solver import faults


def main(every: int = typer.Option(1, min=1, help="Take one puzzle in this many.")) -> None:
    unsound = 0
    for key in (key for key, package in PACKAGES.items() if key in package.puzzles):
        puzzles, lines, costs = puzzles_of(key), positions(key)[::every], []
        for line in lines:
            start = puzzles.read(line)
            if found := faults(key, start, seeds=[1]):
                unsound += 1
                print(f"{key}: {', '.join(found)}: {line}")
            for choice in puzzles.choices(start):
                began = time.process_time()
                judge(key, choice.state)
                costs.append(1000 * (time.process_time() - began))
        print(
            f"{key}: {len(lines)} puzzles checked. Judging a first choice takes "
            f"{median(costs):.1f} ms of CPU at the median, and at most {max(costs):.0f} ms."
        )
    print(f"Unsound: {unsound}")
    raise typer.Exit(bool(unsound))


if __name__ == "__main__":
    typer.run(main)
