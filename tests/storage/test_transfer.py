import asyncio

import pytest

from bot.storage import DatabaseUnusable
from bot.storage.transfer import backup, copy
from tests.storage.conftest import everything, fill
from tests.support.results import ANN, BEN, GUILD, finish


async def test_a_backup_holds_every_row(db, location, tmp_path, opened):
    await fill(db)
    await backup(location, tmp_path / "backup.db")
    assert await everything(await opened(tmp_path / "backup.db")) == await everything(db)


async def test_a_backup_made_while_games_end_is_of_one_moment(db, location, tmp_path, opened):
    await finish(db, [ANN], [BEN])
    backing_up = asyncio.create_task(backup(location, tmp_path / "backup.db"))
    while not backing_up.done():
        await finish(db, [ANN], [BEN])
    await backing_up
    restored = await opened(tmp_path / "backup.db")
    rows = await everything(restored)
    wins = (await restored.stats.profile(GUILD, "swap", ANN, ANN)).standing.totals.wins
    assert wins == len(rows["results"]) == len(rows["replays"]) == len(rows["seats"]) / 2


async def test_a_backup_overwrites_nothing_and_creates_no_source(tmp_path, opened):
    source = tmp_path / "slapdeck.db"
    with pytest.raises(DatabaseUnusable, match="no Slapdeck database"):
        await backup(source, tmp_path / "backup.db")
    assert list(tmp_path.iterdir()) == []
    await opened(source)
    with pytest.raises(DatabaseUnusable, match="already exists"):
        await backup(source, source)
    with pytest.raises(DatabaseUnusable, match="no such file or directory"):
        await backup(source, tmp_path / "missing" / "backup.db")


async def test_sqlite_is_copied_into_an_empty_postgres_once(postgres, tmp_path, opened):
    source = await opened(tmp_path / "slapdeck.db")
    await fill(source)
    url = postgres.new_schema()
    target = await opened(url)
    await target.meta.set("commands", "from a first start")
    rows = await everything(source)
    assert await copy(tmp_path / "slapdeck.db", url) == sum(map(len, rows.values()))
    assert await everything(target) == rows
    with pytest.raises(DatabaseUnusable, match="already holds data"):
        await copy(tmp_path / "slapdeck.db", url)
    assert await everything(target) == rows
    with pytest.raises(DatabaseUnusable, match="postgresql:// URL"):
        await copy(tmp_path / "slapdeck.db", str(tmp_path / "other.db"))
