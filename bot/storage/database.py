"""Opens a database, and holds its stores."""

import asyncio
from importlib.util import find_spec
from pathlib import Path

from bot.storage.challenges import Challenges
from bot.storage.decks import Decks
from bot.storage.drafts import Drafts, ShownDecks
from bot.storage.lesson_offers import LessonOffers
from bot.storage.link import DatabaseUnusable, Link, Step
from bot.storage.live import LiveTables
from bot.storage.location import is_url, postgres_url
from bot.storage.meta import Meta
from bot.storage.moderation import Moderation
from bot.storage.next_game import NextGame
from bot.storage.people import Holdings, People, holdings
from bot.storage.preferences import PreferenceStore
from bot.storage.puzzles import PuzzleRecords
from bot.storage.replays import Replays
from bot.storage.retention import Retention
from bot.storage.seasons import Seasons
from bot.storage.servers import Servers
from bot.storage.sqlite import SqliteLink
from bot.storage.stats import Stats
from bot.storage.tournaments import Tournaments
from bot.storage.voids import Voids
from bot.tables.records import StorageFailure


def link_to(location: str | Path) -> Link:
    """A link, not yet open, to a SQLite path or a PostgreSQL URL."""
    if not is_url(str(location)):
        return SqliteLink(Path(location).expanduser().absolute())
    if not (url := postgres_url(str(location))):
        raise DatabaseUnusable(
            "That kind of database URL is not supported: give the path of a SQLite file, "
            "or a postgresql:// URL."
        )
    if not find_spec("asyncpg"):
        raise DatabaseUnusable(
            "PostgreSQL needs the asyncpg package: install Slapdeck with its postgres extra, "
            "as in pip install '.[postgres]'."
        )
    from bot.storage.postgres import PostgresLink

    return PostgresLink(url)


def read_holdings(location: str, user_id: int) -> Holdings:
    """For a worker process, which needs a connection of its own. Raises StorageFailure."""

    async def read() -> Holdings:
        async with link_to(location) as link, link.patiently() as sql:
            return await holdings(sql, user_id)

    try:
        return asyncio.run(read())
    except DatabaseUnusable as error:
        raise StorageFailure(str(error)) from None


class Database:
    """A store's methods raise StorageFailure on a fault. All but long deletions are atomic."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.tables = LiveTables(link)
        self.next_game = NextGame(link)
        self.challenges = Challenges(link)
        self.replays = Replays(link)
        self.stats = Stats(link)
        self.seasons = Seasons(link)
        self.moderation = Moderation(link)
        self.voids = Voids(link)
        self.retention = Retention(link)
        self.servers = Servers(link)
        self.people = People(link)
        self.preferences = PreferenceStore(link)
        self.lesson_offers = LessonOffers(link)
        self.decks = Decks(link)
        self.drafts = Drafts(link)
        self.shown_decks = ShownDecks(link)
        self.tournaments = Tournaments(link)
        self.puzzles = PuzzleRecords(link)
        self.meta = Meta(link)

    @classmethod
    async def open(cls, location: str | Path, before_upgrade: Step | None = None) -> "Database":
        """Create or migrate the database. Raises DatabaseUnusable."""
        link = link_to(location)
        try:
            await link.open(before_upgrade)
        except BaseException:
            await link.close()
            raise
        return cls(link)

    async def close(self) -> None:
        await self.link.close()
