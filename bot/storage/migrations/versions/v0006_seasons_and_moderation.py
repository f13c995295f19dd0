"""Seasons, titles, bans, the moderators' log, and what it takes to void a game."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_MONTH = {
    "sqlite": "strftime('%Y-%m', finished_at, 'unixepoch')",
    "postgresql": "to_char(to_timestamp(finished_at) AT TIME ZONE 'UTC', 'YYYY-MM')",
}
# SQLite keeps any bytes in any column. A damaged row starts no season.
_SOUND = (
    " AND typeof(guild_id) = 'integer' AND finished_at BETWEEN 0 AND 1e10"
    " AND typeof(game) = 'text' AND game NOT GLOB '*[^ -~]*'"
)


def upgrade() -> None:
    op.add_column("seats", sa.Column("mu_change", sa.Double()))
    op.add_column("seats", sa.Column("sigma_change", sa.Double()))
    op.add_column("seats", sa.Column("comeback", sa.Integer()))
    op.add_column("seats", sa.Column("voided", sa.Boolean()))
    op.create_index("results_by_game", "results", ["guild_id", "game", "finished_at"])
    op.create_table(
        "seasons",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("period", sa.Text(), primary_key=True),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("tried_at", sa.Double()),
        sqlite_with_rowid=False,
    )
    op.create_index("seasons_by_stage", "seasons", ["stage", "period"])
    op.create_table(
        "titles",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("event", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("won_at", sa.Double(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("titles_by_person", "titles", ["user_id"])
    op.create_table(
        "bans",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("until", sa.Double()),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "moderation_log",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("entry", sa.Integer(), primary_key=True),
        sa.Column("role", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text()),
        sa.Column("until", sa.Double()),
        sa.Column("playing", sa.Boolean(), nullable=False),
        sa.Column("user_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("moderation_log_by_person", "moderation_log", ["user_id"])

    # A past month's totals used to be deleted. The bot counts them again once it is running.
    dialect = op.get_bind().dialect.name
    op.execute(
        "INSERT INTO seasons (guild_id, game, period, stage)"
        " SELECT guild_id, game, period, CASE WHEN EXISTS (SELECT 1 FROM totals t WHERE"
        " t.guild_id = m.guild_id AND t.game = m.game AND t.period = m.period)"
        " THEN 'open' ELSE 'uncounted' END"
        f" FROM (SELECT DISTINCT guild_id, game, 'month ' || {_MONTH[dialect]} AS period"
        f" FROM results WHERE guild_id > 0 AND NOT solo{_SOUND if dialect == 'sqlite' else ''}) m"
    )
