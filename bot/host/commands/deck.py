"""`slapdeck deck`: SWING! deck lists on the command line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.games.swing.rules import Starter, decklist, newest_set, starters
from bot.games.swing.rules.card_names import LONGEST_NAME, fold
from bot.games.swing.screens.cards import deck_summary
from bot.panels.text import lines, tidy
from bot.wording import Refusal, listed, say

app = typer.Typer(help="Show and check SWING! deck lists.", no_args_is_help=True)


@app.command()
def show(name: Annotated[str, typer.Argument(help="A starter deck's name.")]) -> None:
    """Print a starter's list."""
    with _refusals():
        starter = _starter(name)
        if starter is None:
            known = listed(starters(), "common.or")
            raise Refusal("swing_deck.command.no_starter", name=_quote(name), known=known)
        typer.echo(decklist.write(starter.cards), nl=False)


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A deck list, up to 64 KB.")]) -> None:
    """Print a list's summary, or all its faults. Exits with 1 if it is not a legal deck."""
    with _refusals():
        reading = _read(file)
    if reading.faults:
        typer.echo(_faults(file, reading))
        raise typer.Exit(1)
    typer.echo(say("swing_deck.command.legal", file=file))
    typer.echo(lines(deck_summary(reading.cards), *(s.words(_quote) for s in reading.skipped)))


def load_deck(name: str, card_set: int | None = None) -> Mapping[str, int]:
    """Copies by card id, from a starter's name or a file. Refuses anything but a legal deck.

    A starter is as this set lists it, or else as it was first listed.
    """
    for number in (card_set or 1, *range(1, newest_set() + 1)):
        if starter := _starter(name, number):
            return starter.cards
    file = Path(name)
    if not file.exists():
        raise Refusal("swing_deck.command.no_deck", name=_quote(name), known=listed(starters()))
    reading = _read(file)
    if reading.faults:
        raise Refusal("swing_deck.command.refused", faults=_faults(file, reading))
    return reading.cards


def _starter(name: str, card_set: int | None = None) -> Starter | None:
    wanted = fold(name)
    return next((deck for deck in starters(card_set).values() if fold(deck.name) == wanted), None)


def _read(file: Path) -> decklist.Reading:
    try:
        with file.open("rb") as stream:
            return decklist.read(stream.read(decklist.MOST_BYTES + 1))
    except OSError as error:
        raise Refusal("swing_deck.command.unreadable", file=file, why=error.strerror) from error


def _faults(file: Path, reading: decklist.Reading) -> str:
    return lines(
        say("swing_deck.command.faults", file=file, count=len(reading.faults)),
        *(fault.words(_quote) for fault in (*reading.faults, *reading.skipped)),
    )


def _quote(typed: str) -> str:
    return tidy(typed, LONGEST_NAME)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(1) from None
    except ValueError as damage:
        typer.echo(f"Cannot load data/swing ({damage}): undo any edits to it.", err=True)
        raise typer.Exit(1) from None
