"""Each result names the game that it is the rematch of, and replays are indexed by game."""

from collections import defaultdict, deque
from functools import partial
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# How many of a person's games are searched for the one that a rematch followed.
_LOOK_BACK = 50
# SQLite keeps any bytes in any column. A damaged row is left as it is, and links nothing.
_SOUND = (
    " AND typeof(s.score) = 'integer' AND typeof(r.series_game) = 'integer'"
    " AND typeof(s.user_id) = 'integer' AND typeof(r.guild_id) = 'integer'"
    " AND typeof(r.finished_at) = 'real' AND typeof(r.table_id) = 'text'"
    " AND r.table_id || r.game || coalesce(r.best_of, '') NOT GLOB '*[^ -~]*'"
)


class _Game(NamedTuple):
    finished_at: float
    table_id: str
    # Series wins after the game, by user id.
    scores: dict[int, int]


def upgrade() -> None:
    op.create_index("replays_by_game", "replays", ["guild_id", "game", "finished_at"])
    op.add_column("results", sa.Column("follows", sa.Text()))
    op.create_index("results_by_follows", "results", ["follows"])
    connection = op.get_bind()
    if links := _links(connection):
        link = "UPDATE results SET follows = :follows WHERE table_id = :table_id"
        connection.execute(sa.text(link), links)


def _links(connection: sa.Connection) -> list[dict[str, str]]:
    """Older results hold only their number in a series, so match them by people and score."""
    rows = connection.execute(
        sa.text(
            "SELECT r.finished_at, r.table_id, r.series_game, r.guild_id, r.game, r.best_of,"
            " s.user_id, s.score, s.finish = 'won' AS won"
            " FROM results r JOIN seats s ON s.table_id = r.table_id WHERE s.user_id IS NOT NULL"
            f"{_SOUND if connection.dialect.name == 'sqlite' else ''}"
            " ORDER BY r.finished_at, r.series_game, r.table_id"
        )
    )
    played: dict[object, deque[_Game]] = defaultdict(lambda: deque(maxlen=_LOOK_BACK))
    links = []
    for (finished_at, table_id, number, *kind), group in groupby(rows, lambda row: row[:6]):
        seats = list(group)
        before = {seat.user_id: seat.score - bool(seat.won) for seat in seats}
        earlier = [game for user in before for game in played.get((*kind, number - 1, user), ())]
        if earlier:
            follows = max(earlier, key=partial(_fit, before)).table_id
            links.append({"table_id": table_id, "follows": follows})
        game = _Game(finished_at, table_id, {seat.user_id: seat.score for seat in seats})
        for user in before:
            played[*kind, number, user].append(game)
    return links


def _fit(before: dict[int, int], game: _Game) -> tuple[int, float]:
    """Best is the game that left the same people with the same scores, and then the newest."""
    return -len(before.items() ^ game.scores.items()), game.finished_at
