"""Where a database is: the path of a SQLite file, or a PostgreSQL URL."""


def is_url(location: str) -> bool:
    return "://" in location


def postgres_url(url: str) -> str | None:
    """The URL as the driver spells it. None if it is for another kind of database."""
    scheme, _, rest = url.partition("://")
    known = scheme.lower() in ("postgresql", "postgres", "postgresql+asyncpg")
    return f"postgresql://{rest}" if known else None
