"""Decks that are still being built, and decks shown to a channel."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "drafts",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("draft_id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("cards", sa.JSON(), nullable=False),
        sa.Column("original", sa.JSON(), nullable=False),
        sa.Column("replaces", sa.Text()),
        sa.Column("unfilled", sa.JSON()),
        sa.Column("changed", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "shown_decks",
        sa.Column("shown_id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("cards", sa.JSON(), nullable=False),
        sa.Column("shown_at", sa.Double(), nullable=False),
    )
    op.create_index("shown_decks_by_person", "shown_decks", ["user_id"])
