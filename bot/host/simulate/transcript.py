"""A game as one line of JSON, with nothing hidden. docs/computers.md gives the format."""

import json
from typing import Any

from bot.engine import AnyGame, Move, Outcome
from bot.games.registry import PACKAGES


class Transcript:
    def __init__(self, game: AnyGame, dealer: int, state: Any) -> None:
        self._game = game
        self._dealer = dealer
        self._start = state
        self._turn = game.turn(state)
        self._turns: dict[int, dict[str, Any]] = {}

    def note(self, state: Any, made: tuple[int, Move] | None = None) -> None:
        """Take the state that a player's move, or a race, has led to."""
        (number, seat), self._turn = self._turn, self._game.turn(state)
        if number == 0:
            self._start = state
            return
        turn = self._turns.setdefault(number, {"turn": number, "seat": seat, "moves": []})
        turn["state"] = state
        if made:
            player, move = made
            turn["moves"].append(str(move) if player == seat else f"{player}: {move}")

    def line(self, outcome: Outcome) -> str:
        package = PACKAGES[self._game.key]
        dealt = {"dealer": self._dealer} if package.has_dealer else {}
        turns = [
            turn | {"state": package.transcribe(turn["state"])} for turn in self._turns.values()
        ]
        return json.dumps(
            {
                "game": self._game.key,
                **dealt,
                "start": package.transcribe(self._start),
                "turns": turns,
                "winners": outcome.winners,
            }
        )
