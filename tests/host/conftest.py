import os

import pytest

from tests.wire.fake import FakeDiscord


@pytest.fixture(autouse=True)
def clean_slate(tmp_path, monkeypatch):
    """An empty folder, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("SLAPDECK_", "DISCORD_")) and "_TEST_" not in name:
            monkeypatch.delenv(name)


@pytest.fixture
async def discord():
    async with FakeDiscord(limits=False) as fake:
        yield fake
