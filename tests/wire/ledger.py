"""What the bot has committed, read from its SQLite file while it runs."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.engine import Move
from bot.games.registry import GAMES
from bot.games.shedding.rules import load_deck
from bot.games.shedding.screens.cards import short_name
from bot.storage.replays import unpack
from bot.storage.schema import SNAPSHOT
from bot.tables.records import Frame, SavedTable
from bot.tables.snapshot import load_table
from bot.tables.table import Table
from tests.wire.fake import Message

RULES = {key: entry.game for key, entry in GAMES.items()}


class Ledger:
    def __init__(self, database: str) -> None:
        self._uri = f"{Path(database).as_uri()}?mode=ro"

    def rows(self, query: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self._uri, uri=True)) as connection:
            return connection.execute(query, values).fetchall()

    def table(self, table_id: str) -> Table | None:
        """None once it has closed."""
        query = "SELECT table_id, guild_id, state FROM live WHERE table_id = ? AND number = ?"
        saved = self.rows(query, table_id, SNAPSHOT)
        return load_table(SavedTable(*saved[0]), RULES) if saved else None

    def frames(self, table_id: str) -> list[Frame]:
        """Every step of a game so far, whether it is live or over."""
        query = f"SELECT {', '.join(Frame._fields)} FROM live WHERE table_id = ? AND number >= 0"
        if live := self.rows(f"{query} ORDER BY number", table_id):
            return [Frame(*row) for row in live]
        packed = self.rows("SELECT frames FROM replays WHERE table_id = ?", table_id)
        return unpack(packed[0][0]) if packed else []

    def record(self, user_id: int) -> tuple[int, int]:
        """A person's games and wins, as the leaderboard counts them."""
        query = "SELECT total(games), total(wins) FROM totals WHERE user_id = ? AND period = 'all'"
        games, wins = self.rows(query, user_id)[0]
        return int(games), int(wins)


def offered(hand: Message, disabled: bool = False) -> set[Move]:
    """The first move of each button that is lit, or else of each that is not."""
    return {
        Move.parse(control["custom_id"].split(":", 3)[3].split(";")[0])
        for control in hand.controls
        if control["custom_id"].startswith("move:") and control.get("disabled", False) == disabled
    }


def unlit(hand: Message, game: str) -> set[str]:
    """The kinds of card that a big hand names in its text, in place of buttons."""
    line = re.search(r"Also in your hand: (.*)\.", hand.text)
    named = {name.split(" ×")[0] for name in line[1].split(", ")} if line else set()
    return {key for key, kind in load_deck(game).kinds.items() if short_name(game, kind) in named}


def decision(hand: Message) -> int | None:
    numbers = (re.match(r"(?:move|look):\w+:(\d+):", c["custom_id"]) for c in hand.controls)
    return next((int(number[1]) for number in numbers if number), None)


def is_current(hand: Message, table: Table) -> bool:
    """Whether a hand shows this position, judged without the bot's own drawing code."""
    assert hand.viewer
    player = table.player(hand.viewer.id)
    assert player is not None
    legal = set(RULES[table.game].legal_moves(table.state, player))
    if decision(hand) != table.seats[player].decision:
        return False
    if table.game == "swing":
        return offered(hand) <= legal and bool(offered(hand)) == bool(legal)
    state = table.state
    at = state.seating.index(player)
    counts = [len(state.hands[other]) for other in state.seating[at:] + state.seating[:at]]
    kinds = {load_deck(table.game).kind_of[card].name for card in state.hands[player]}
    cards = {move.args[0] for move in offered(hand) | offered(hand, True) if move.verb == "play"}
    cards |= unlit(hand, table.game)
    choosing = bool(legal) and state.phase != "play"
    if choosing and state.phase in ("target", "direction"):
        # The counts are on the buttons, and only those of the hands on offer.
        named = re.findall(r"(\d+) cards?", " ".join(c.get("label", "") for c in hand.controls))
        return offered(hand) == legal and bool(named) and set(map(int, named)) <= set(counts)
    shown = [int(count) for count in re.findall(r"\*\*(\d+)\*\*", hand.text)][: len(counts)]
    # On one's own turn, a long story may take the place of the counts.
    counted = shown == counts or (bool(legal) and not shown)
    return offered(hand) == legal and (choosing or cards == kinds) and counted
