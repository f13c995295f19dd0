import logging

import pytest
from hypothesis import settings

from tests.support.club import open_club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# These start processes and wait in real time. They run first, so that short tests fill the end.
FIRST = ("tests/wire/", "tests/host/")
# Left out of `scripts/test --quick`, as is any test with a `slow` mark of its own.
SLOW = (
    *FIRST,
    "tests/cogs/",
    "tests/storage/",
    "tests/delivery/test_throttle.py",
    "tests/games/shedding/test_computers.py",
    "tests/games/shedding/test_search.py",
    "tests/games/swing/test_computers.py",
    "tests/tables/test_thinking.py",
)
# Kept in all the same, so that the quick selection plays each game and opens old databases.
QUICK = ("tests/cogs/test_whole_games.py", "tests/storage/test_released.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(FIRST))
    for item in items:
        slow = item.nodeid.startswith(SLOW) and not item.nodeid.startswith(QUICK)
        if slow or "postgres" in item.nodeid:
            item.add_marker("slow")


@pytest.fixture
def club_settings():
    """Override, or parametrize, to give the `club` fixture's bot other settings."""
    return {}


@pytest.fixture
async def club(tmp_path, club_settings, caplog):
    """The bot on a simulated server. An error in the log fails the test, unless it is cleared."""
    async with open_club(tmp_path / "club.db", **club_settings) as club:
        yield club
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, [(record.getMessage(), record.exc_info) for record in errors]
