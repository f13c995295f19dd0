"""`slapdeck puzzles`: mines the data file of a game's daily puzzles."""

import shlex
from itertools import islice
from statistics import median
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.games.registry import PACKAGES
from bot.host.simulate.mining import in_weeks, mine
from bot.wording import listed, say


def puzzles(
    game: Annotated[str, typer.Argument(help="swap, switchedup or swing.")],
    weeks: Annotated[int, typer.Option(min=1, help="How many weeks of puzzles.")] = 53,
    seed: Annotated[str, typer.Option(help="The same seed gives the same puzzles.")] = "0",
) -> None:
    """Mine and prove daily puzzles, and print them as a data file."""
    known = {key: each for package in PACKAGES.values() for key, each in package.puzzles.items()}
    if game not in known:
        typer.echo(say("simulate.no_game", name=game, known=listed(known, "common.or")), err=True)
        raise typer.Exit(1)
    console, wanted = Console(stderr=True), weeks * 7
    mined = islice(mine(game, known[game], seed), wanted)
    quiet = not console.is_terminal
    days = in_weeks(list(track(mined, "", wanted, console=console, disable=quiet)), seed)
    odds = ", ".join(f"{median(p.odds for p in days[day::7]):.0f}" for day in range(7))
    sizes = ", ".join(f"{median(p.size for p in days[day::7]):.0f}" for day in range(7))
    typer.echo(f"# slapdeck puzzles {game} --weeks {weeks} --seed {shlex.quote(seed)}")
    typer.echo(
        f"# A line a day, from a Monday. Weekdays' median odds: {odds}; proof sizes: {sizes}"
    )
    for puzzle in days:
        typer.echo(puzzle.line)
