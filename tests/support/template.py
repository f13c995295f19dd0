"""An empty database that is already migrated, since migrating costs more than most tests."""

from functools import cache
from pathlib import Path

from sqlalchemy import create_engine

from bot.storage import migrations


@cache
def _migrated() -> bytes:
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA auto_vacuum = INCREMENTAL")
        migrations.upgrade(connection)
    with engine.connect() as connection:
        contents = connection.connection.driver_connection.serialize()
    engine.dispose()
    return contents


def ready_made(path: Path | str) -> str:
    """Put an empty SQLite database there, unless there is a file already."""
    if not Path(path).exists():
        Path(path).write_bytes(_migrated())
    return str(path)
