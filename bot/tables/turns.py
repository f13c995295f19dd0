"""Moves, whoever makes them: a person, a computer, the timer or a race."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any

from bot.engine import AnyGame, Event, Move, seen_by
from bot.engine.capabilities import Racing, time_limit
from bot.engine.computers import Computer, Sight
from bot.tables import lobby
from bot.tables.edit import TableEdit
from bot.tables.events import (
    Slaps,
    TimedOut,
)
from bot.tables.race import with_head_starts
from bot.tables.table import Person
from bot.wording import Refusal

log = logging.getLogger(__name__)

TIMEOUTS_UNTIL_AWAY = 2


def sight(game: AnyGame, state: Any, history: Sequence[Event], player: int) -> Sight[Any]:
    return Sight(
        game.view(state, player), game.legal_moves(state, player), seen_by(history, player)
    )


@contextmanager
def despite_faults(game: AnyGame) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Only the type: the message might name a hidden card.
        log.error("A computer failed in %s: %s", game.key, type(error).__name__)


def checked(game: AnyGame, state: Any, player: int, move: Move | None) -> Move:
    """A computer's move if it is legal. A faulty computer must not stop a game."""
    if move is not None and move in game.legal_moves(state, player):
        return move
    log.error("A computer gave no legal move in %s; making the default one", game.key)
    return game.default_move(state, player)


def play(edit: TableEdit, person: Person, decision: int, moves: Sequence[Move]) -> None:
    player = edit.seated(person)
    seat = edit.table.seats[player]
    if not edit.table.started or decision != seat.decision:
        raise Refusal("refusal.stale")
    if seat.moved_in != (turn := edit.game.turn(edit.table.state).number):
        seat = replace(
            seat, moved_in=turn, moved_at=edit.earlier_events, moved_before=seat.moved_at
        )
    edit.set_seat(
        player, replace(seat, timeouts=0, moved=True, covered_in=None, answer_lapsed=False)
    )
    for move in moves:
        edit.move(player, move)


def play_for_computer(edit: TableEdit, player: int, decision: int, moves: Sequence[Move]) -> None:
    """Make the moves, unless the seat was taken back or moved on while the computer thought."""
    seat = edit.table.seats[player]
    if not seat.attended and seat.decision == decision:
        if seat.held:
            edit.set_seat(
                player,
                replace(
                    edit.table.seats[player], covered_in=edit.game.turn(edit.table.state).number
                ),
            )
        for move in moves:
            edit.move(player, move)


def time_out(edit: TableEdit, history: Sequence[Event], computer: Computer, random: Random) -> None:
    """A computer finishes what each late person was doing."""
    game, asked = edit.game, edit.table.state
    turn = game.turn(asked).number
    late = [player for player in game.waiting_on(asked) if edit.table.seats[player].attended]
    for player in late:
        # Letting a quick answer lapse is not being away, and who was asked stays secret.
        if time_limit(game, asked) is None:
            _strike(edit, player, turn)
        else:
            edit.set_seat(player, replace(edit.table.seats[player], answer_lapsed=True))
    for player in late:
        while player in game.waiting_on(state := edit.table.state):
            if game.turn(state).number != turn:
                break
            move = None
            with despite_faults(game):
                move = computer(sight(game, state, [*history, *edit.events], player), random).move
            edit.move(player, checked(game, state, player, move))


def finish_race(edit: TableEdit, times: Sequence[tuple[int, float | None]], raced: bool) -> None:
    assert isinstance(edit.game, Racing)
    counted = (
        with_head_starts(edit.table, times) if edit.game.evens_out(edit.table.rules) else times
    )
    millis = [(player, None if took is None else round(took * 1000)) for player, took in counted]
    for player, took in times:
        seat = edit.table.seats[player]
        if seat.attended and took is not None:
            edit.set_seat(
                player,
                replace(edit.table.seats[player], slaps_ms=(*seat.slaps_ms, round(took * 1000))),
            )
    if raced:
        edit.note(Slaps(None, tuple(millis)))
    order = [player for player, _ in counted]
    step = edit.game.finish_race(edit.table.state, order)
    edit.record(None, str(Move.of("race", *order)), step)


def false_slap(edit: TableEdit, player: int) -> bool:
    game = edit.game
    step = game.false_slap(edit.table.state, player) if isinstance(game, Racing) else None
    if step:
        edit.record(player, "slap", step, decided=False)
    return step is not None


def _strike(edit: TableEdit, player: int, turn: int) -> None:
    timeouts = edit.table.seats[player].timeouts + 1
    away = timeouts >= TIMEOUTS_UNTIL_AWAY
    edit.set_seat(
        player,
        replace(
            edit.table.seats[player],
            timeouts=timeouts,
            status="away" if away else "here",
            covered_in=turn,
            answer_lapsed=False,
            went_at=edit.table.frames,
        ),
    )
    edit.note(TimedOut(player, away))
    if away and edit.table.spec.forfeits and not edit.table.seats[player].seen:
        edit.set_seat(player, replace(edit.table.seats[player], status="left"))
    lobby.pass_on_hosting(edit)
