"""Brings a database up to date. Each file in versions/ is one step, and never changes."""

from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, inspect, text

# Oldest first. Listed here so that an ordinary start need not import Alembic.
REVISIONS = (
    "0001",
    "0002",
    "0003",
    "0004",
    "0005",
    "0006",
    "0007",
    "0008",
    "0009",
    "0010",
    "0011",
    "0012",
)

Age = Literal["empty", "older", "current", "newer", "foreign"]


def age(connection: Connection) -> Age:
    """How this database stands to this release. Only reads."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return "empty"
    if "alembic_version" not in tables:
        return "foreign"
    revision = revision_of(connection)
    if revision in REVISIONS:
        return "current" if revision == REVISIONS[-1] else "older"
    return "newer" if {"servers", "results"} <= tables else "foreign"


def revision_of(connection: Connection) -> str:
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")))


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the missing steps in the caller's transaction, so that all happen or none."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, revision)
