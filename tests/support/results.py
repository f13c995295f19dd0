"""Results and frames in a few words, for the tests of storage and stats."""

from datetime import UTC, datetime
from itertools import count

from bot.tables.records import Frame, GameResult, SeatResult

GUILD = 900_000_000_000_000_001
ANN, BEN, CAT, DAN = (700_000_000_000_000_000 + n for n in range(1, 5))
NAMES = {ANN: "Annika", BEN: "Benedict", CAT: "Catriona", DAN: "Danilo"}
COMPUTER = "computer"
# A Wednesday.
NOW = datetime(2026, 3, 18, 12, tzinfo=UTC).timestamp()

_numbers = count()


def result(won=(), lost=(), left=(), void=(), teams=None, slaps=None, names=NAMES, **fields):
    """Seats are in the order won, lost, left, void. Each game ends a moment after the last."""
    finishes = {"won": won, "lost": lost, "left": left, "void": void}
    players = [(who, finish) for finish, group in finishes.items() for who in group]
    seats = tuple(
        SeatResult(
            user_id=None if who == COMPUTER else who,
            name="Robo" if who == COMPUTER else names.get(who, f"Player {player}"),
            level="normal" if who == COMPUTER else None,
            finish=finish,
            team=teams[player] if teams else player,
            slaps_ms=tuple((slaps or {}).get(who, ())),
        )
        for player, (who, finish) in enumerate(players)
    )
    number = next(_numbers)
    solo = sum(seat.level is None for seat in seats) < 2
    usual = {
        "table_id": f"table{number}",
        "guild_id": GUILD,
        "game": "swap",
        "finished_at": NOW + number / 1000,
        "rules": {"slap": "reaction"},
        "solo": solo,
        "unrated": "solo" if solo else None,
        "played_out": True,
    }
    return GameResult(seats=seats, **usual | fields)


def frames(first, last, mark=""):
    return [Frame(n, n % 2, f"move {n}", f'["{mark}{n}"]', "{}") for n in range(first, last + 1)]


async def finish(db, *args, **fields):
    """Store a game with a replay of one frame, and give back its result."""
    game = result(*args, **fields)
    await db.tables.close(game.table_id, game, frames(0, 0))
    return game
