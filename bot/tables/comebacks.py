"""Each winner's comeback, for the records in /stats."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import AnyGame, Event
from bot.engine.capabilities import Comebacks
from bot.tables.records import GameResult


def with_comebacks(result: GameResult, game: AnyGame, events: Sequence[Event]) -> GameResult:
    if not isinstance(game, Comebacks):
        return result
    seats = (
        replace(seat, comeback=game.comeback(events, player, len(result.seats)))
        if seat.finish == "won" and seat.user_id and player not in result.latecomers
        else seat
        for player, seat in enumerate(result.seats)
    )
    return replace(result, seats=tuple(seats))
