import pytest

from tests.cogs.swing.support import adult


@pytest.fixture
def club_settings():
    return {"games": ("swap", "switchedup", "swing")}


@pytest.fixture
async def ada(club):
    """An adult in an age-restricted channel."""
    await club.restrict()
    return await adult(club, "Ada")
