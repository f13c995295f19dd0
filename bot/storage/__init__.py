"""The database: the same SQLAlchemy Core queries on SQLite and PostgreSQL."""

from bot.storage.database import Database
from bot.storage.link import DatabaseUnusable
from bot.storage.servers import ServerSettings
from bot.tables.records import StorageFailure

__all__ = ["Database", "DatabaseUnusable", "ServerSettings", "StorageFailure"]
