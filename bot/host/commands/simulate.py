"""`slapdeck simulate`: computers play each other, and the wins are counted."""

import json
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from bot.engine.capabilities import DeckBuilding
from bot.engine.computers import LEVELS, Level
from bot.games.registry import GAMES
from bot.games.swing.rules import check_deck, newest_set, starters
from bot.games.swing.rules.game import CARD_SET
from bot.host.commands.deck import load_deck
from bot.host.simulate import Match, Tally, results
from bot.tables.workers import cores
from bot.wording import Refusal, listed, say


def simulate(
    game: Annotated[str, typer.Argument(help=f"One of {', '.join(GAMES)}.")],
    players: Annotated[
        str, typer.Option(help="One level for each player: easy, normal or hard, with commas.")
    ] = "normal,easy",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 1000,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "0",
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A house rule or SWING! mode. May be repeated."),
    ] = None,
    decks: Annotated[
        str | None,
        typer.Option(help="SWING! starters or files, with commas: one each, or one for all."),
    ] = None,
    card_set: Annotated[
        int | None,
        typer.Option(
            "--set", min=1, help="SWING!'s card set. By default, the first that has the decks."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    transcript: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each game as a line of JSON.")
    ] = None,
) -> None:
    """Play computers against each other, and show who wins."""
    try:
        key, levels = _game(game), _levels(players)
        rules = GAMES[key].game.full_rules(dict(map(_rule, rule or ())))
        GAMES[key].game.check(rules, len(levels))
        brought = _decks(key, decks, len(levels), card_set)
        rules = _with_set(key, rules, card_set, brought)
        match = Match(key, levels, seed, rules, brought, bool(transcript))
        started = time.perf_counter()
        tally = _run(match, games, transcript)
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(1) from None
    summary = _summary(match, tally, time.perf_counter() - started)
    if as_json:
        typer.echo(json.dumps(summary))
    else:
        _show(match, tally, summary)


def _game(typed: str) -> str:
    key = "".join(filter(str.isalnum, typed.lower()))
    if key not in GAMES:
        raise Refusal("simulate.no_game", name=typed, known=listed(GAMES, "common.or"))
    return key


def _levels(typed: str) -> tuple[Level, ...]:
    levels = typed.lower().replace(",", " ").split()
    for level in levels:
        if level not in LEVELS:
            raise Refusal("simulate.no_level", name=level, known=listed(LEVELS, "common.or"))
    return cast(tuple[Level, ...], tuple(levels))


def _rule(typed: str) -> tuple[str, str]:
    rule, equals, value = typed.lower().partition("=")
    if not equals:
        raise Refusal("simulate.not_a_rule", text=typed)
    return rule.strip().replace("-", "_"), value.strip()


def _decks(
    game: str, typed: str | None, players: int, card_set: int | None
) -> Sequence[Sequence[str]]:
    if typed is None:
        return ()
    if not isinstance(GAMES[game].game, DeckBuilding):
        raise Refusal("simulate.no_decks", game=GAMES[game].game.title)
    names = [name.strip() for name in typed.split(",") if name.strip()]
    if len(names) not in (1, players):
        raise Refusal("simulate.deck_count", decks=len(names), players=players)
    # Sorted, so that the order of a file's lines changes no game.
    decks = [sorted(Counter(load_deck(name, card_set)).elements()) for name in names]
    return decks * (players // len(decks))


def _with_set(
    key: str, rules: dict[str, str], number: int | None, decks: Sequence[Sequence[str]]
) -> dict[str, str]:
    """The earliest set is the default, so that a command line gives the same games for ever."""
    game = GAMES[key].game
    if not isinstance(game, DeckBuilding):
        if number is not None:
            raise Refusal("simulate.no_sets", game=game.title)
        return rules
    if number is None:
        number = next(
            number
            for number in range(1, newest_set() + 1)
            if not any(check_deck(Counter(deck), number) for deck in decks)
        )
    rules = game.full_rules({CARD_SET: str(number)} | rules)
    for deck in decks:
        if faults := check_deck(Counter(deck), int(rules[CARD_SET])):
            raise Refusal("simulate.wrong_set", fault=faults[0])
    return rules


def _run(match: Match, games: int, transcript: Path | None) -> Tally:
    tally = Tally(len(match.levels))
    try:
        with ExitStack() as stack:
            file = None
            if transcript:
                file = stack.enter_context(transcript.open("w", encoding="utf-8", newline="\n"))
            for result in track(
                stack.enter_context(closing(results(match, games, cores()))),
                say("simulate.playing"),
                total=games,
                console=Console(stderr=True),
                transient=True,
                disable=not sys.stderr.isatty(),
            ):
                tally.add(result)
                if file:
                    print(result.transcript, file=file)
    except BrokenExecutor:
        raise Refusal("simulate.worker_died") from None
    except OSError as error:
        if not transcript:
            raise
        raise Refusal("simulate.unwritable", file=transcript, why=error.strerror) from None
    return tally


def _summary(match: Match, tally: Tally, seconds: float) -> dict[str, Any]:
    summary = {
        "game": match.game,
        "players": match.levels,
        "seed": match.seed,
        "rules": {rule: value for rule, value in match.rules.items() if rule != CARD_SET},
        "games": tally.games,
        "wins": tally.wins,
        "intervals": [[round(end, 4) for end in tally.interval(wins)] for wins in tally.wins],
        "median_turns": tally.median_turns,
        "max_turns": tally.max_turns,
        "decisions": tally.decisions,
        "decisions_per_second": round(tally.decisions / seconds, 1),
    }
    if isinstance(GAMES[match.game].game, DeckBuilding):
        number = int(match.rules[CARD_SET])
        summary["decks"] = list(starters(number))
        if number > 1:
            summary["set"] = number
    return summary | tally.figures


def _show(match: Match, tally: Tally, summary: dict[str, Any]) -> None:
    table = Table(
        say("simulate.column.player"),
        say("simulate.column.level"),
        Column(say("simulate.column.wins"), justify="right"),
        Column(say("simulate.column.rate"), justify="right"),
        Column(say("simulate.column.interval"), justify="right"),
    )
    for player, (level, wins) in enumerate(zip(match.levels, tally.wins, strict=True)):
        low, high = tally.interval(wins)
        interval = say("simulate.interval", low=low, high=high)
        table.add_row(str(player), level, f"{wins:,}", f"{wins / tally.games:.1%}", interval)
    title = GAMES[match.game].game.title
    typer.echo(say("simulate.heading", game=title, count=tally.games, seed=match.seed))
    Console().print(table)
    typer.echo(say("simulate.lengths", **summary))
    if tally.figures:
        typer.echo(say(f"simulate.{match.game}", **summary))
