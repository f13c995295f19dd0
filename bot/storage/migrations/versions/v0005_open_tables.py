"""The index of open tables, and each result's pace. The bot lists older tables when it starts."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("results", sa.Column("pace", sa.Text(), nullable=False, server_default="live"))
    op.create_table(
        "open_tables",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("place_key", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("parent_id", sa.BigInteger()),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("follows", sa.Text()),
        sa.Column("slow", sa.Boolean(), nullable=False),
        sa.Column("wake_at", sa.Double()),
        sa.Column("holder", sa.Text()),
    )
    op.create_index("open_tables_by_server", "open_tables", ["guild_id"])
    op.create_index("open_tables_by_place", "open_tables", ["place_key"])
    op.create_index("open_tables_by_time", "open_tables", ["wake_at"])
    op.create_table(
        "open_seats",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("hosts_lobby", sa.Boolean(), nullable=False),
    )
    op.create_index("open_seats_by_person", "open_seats", ["user_id"])
