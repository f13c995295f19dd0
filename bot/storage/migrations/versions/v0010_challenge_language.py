"""The language of a challenge's public messages."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    column = sa.Column("language", sa.Text(), nullable=False, server_default="en")
    op.add_column("challenges", column)
