"""Who has been offered a lesson."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "lesson_offers",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
    )
