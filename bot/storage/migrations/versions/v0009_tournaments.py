"""Tournaments, and who is in them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("tournament_id", sa.Text(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("ended", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.Double()),
        sa.Column("snapshot", sa.Text(), nullable=False),
    )
    op.create_index("tournaments_by_channel", "tournaments", ["guild_id", "channel_id"])
    op.create_index("tournaments_by_time", "tournaments", ["due_at"])
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("organiser", sa.Boolean(), nullable=False),
        sa.Column("entry", sa.JSON()),
    )
    op.create_index("entrants_by_person", "entrants", ["user_id"])
