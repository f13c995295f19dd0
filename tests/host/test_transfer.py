from bot.storage import Database
from tests.host.cli import slapdeck
from tests.support.postgres import PASSWORD, postgres_server
from tests.wire.process import BotProcess


async def confirm_adult(location, user_id):
    db = await Database.open(str(location))
    await db.people.confirm_adult(user_id)
    await db.close()


async def is_adult(location, user_id):
    db = await Database.open(str(location))
    try:
        return await db.people.is_adult(user_id)
    finally:
        await db.close()


async def test_a_running_bot_can_be_backed_up_but_not_copied(discord, tmp_path):
    await confirm_adult(tmp_path / "slapdeck.db", 7)
    async with BotProcess(discord, tmp_path):
        saved = await slapdeck(discord, tmp_path, "backup", "safe.db", DISCORD_TOKEN=None)
        again = await slapdeck(discord, tmp_path, "backup", "safe.db")
        copied = await slapdeck(discord, tmp_path, "copy", "other.db")
    assert saved == (0, "Saved the database in safe.db.\n")
    assert await is_adult(tmp_path / "safe.db", 7)
    assert (again.status, copied.status) == (1, 1)
    assert "already exists" in again.output
    assert "already running" in copied.output


async def test_a_database_moves_to_postgresql(discord, tmp_path):
    await confirm_adult(tmp_path / "slapdeck.db", 7)
    with postgres_server() as server:
        url = server.new_database()
        async with BotProcess(discord, tmp_path / "early", database=url):
            unseen = await slapdeck(discord, tmp_path, "copy", url)
        itself = await slapdeck(discord, tmp_path, "copy", url, SLAPDECK_DATABASE=url)
        assert (unseen.status, itself.status) == (1, 1)
        assert "would not see the copied games" in unseen.output
        assert "already that URL" in itself.output
        ended = await slapdeck(discord, tmp_path, "copy", url)
        assert ended.status == 0, ended.output
        assert PASSWORD not in ended.output
        assert await is_adult(url, 7)
