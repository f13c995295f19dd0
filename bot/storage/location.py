"""Where a database is: the path of a SQLite file, or a PostgreSQL URL."""

import re

# As in sqlite:cards.db, me:password@host/name and host=db user=me. A drive has one letter.
_CONNECTION_STRING = re.compile(
    r"[\w+]{2,}:|:memory:|(host|hostaddr|server|port|dbname|user|password)\s*=", re.IGNORECASE
)


def is_url(location: str) -> bool:
    return "://" in location


def is_connection_string(location: str) -> bool:
    """Meant for some driver, and not as the name of a file."""
    return bool(_CONNECTION_STRING.match(location))


def postgres_url(url: str) -> str | None:
    """The URL as the driver spells it. None if it is for another kind of database."""
    scheme, _, rest = url.partition("://")
    known = scheme.lower() in ("postgresql", "postgres", "postgresql+asyncpg")
    return f"postgresql://{rest}" if known else None
