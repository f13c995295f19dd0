import re
import shutil

from discord import Permissions

from bot.delivery import invite
from bot.storage import Database
from bot.tables.records import SavedTable
from bot.tables.shards import Shards
from tests.host.cli import slapdeck
from tests.support.postgres import postgres_server
from tests.wire.fake import payloads
from tests.wire.process import REPOSITORY


def faults(ended):
    return [line for line in ended.output.splitlines() if line.startswith("fault")]


async def test_a_healthy_bot_passes_and_nothing_changes(discord, tmp_path):
    for number in range(201):
        discord.add_guild(f"Server {number}")
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert (ended.status, faults(ended)) == (0, []), ended.output
    assert "note   Health: Slapdeck is not running" in ended.output
    assert "every permission in 201 of 201" in ended.output
    assert {request.method for request in discord.requests} == {"GET"}
    assert not discord.gateway.identifies
    assert not list(tmp_path.iterdir())


async def test_a_bot_in_no_server_is_given_its_invite_link(discord, tmp_path):
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert ended.status == 0
    assert invite.invite_link(payloads.BOT.id) in ended.output


async def test_an_unset_contact_is_noted_but_is_no_fault(discord, tmp_path):
    ended = await slapdeck(discord, tmp_path, "doctor", SLAPDECK_SUPPORT_URL="help@example.com")
    assert ended.status == 0
    assert re.findall(r"^note .* set (SLAPDECK_\w+)", ended.output, re.M) == [
        "SLAPDECK_PRIVACY_URL"
    ]


async def test_missing_permissions_are_named_by_server(discord, tmp_path, monkeypatch):
    lacking = Permissions(view_channel=True, attach_files=True)
    monkeypatch.setattr(payloads, "INVITED", payloads.INVITED & ~lacking)
    discord.add_guild("Book club")
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert ended.status == 1
    assert "Server Book club: The bot lacks View Channel and Attach Files: " in faults(ended)[0]


async def test_portal_settings_that_silence_the_bot_are_found(discord, tmp_path, monkeypatch):
    changes = {"interactions_endpoint_url": discord.url, "bot_require_code_grant": True}
    application = payloads.application() | changes
    monkeypatch.setattr(payloads, "application", lambda: application)
    endpoint, grant = faults(await slapdeck(discord, tmp_path, "doctor"))
    assert "Interactions Endpoint URL" in endpoint
    assert "Code Grant" in grant


async def test_shards_that_nobody_hosts_and_a_wrong_count_are_found(discord, tmp_path):
    async def shards(count, ids):
        settings = {"SLAPDECK_SHARD_COUNT": count, "SLAPDECK_SHARD_IDS": ids}
        ended = await slapdeck(discord, tmp_path, "doctor", SLAPDECK_DATABASE=url, **settings)
        return next(line for line in ended.output.splitlines() if "Shards:" in line)

    with postgres_server() as server:
        from bot.storage.claim import claim

        url = server.new_schema()
        async with claim(url, Shards((0, 1), 4)):
            assert re.match("fault .* running for shards 2,3 of 4", await shards(4, "0,1"))
            assert re.match("note .* running for shards 2,3 of 4", await shards(4, "2,3"))
            assert re.match("fault .* of 4, not shard 1 of 2", await shards(2, "1"))
            async with claim(url, Shards((2, 3), 4)):
                assert (await shards(4, "0,1")).startswith("ok")


async def test_damage_is_a_fault_and_is_named(discord, tmp_path):
    db = await Database.open(tmp_path / "slapdeck.db")
    await db.tables.save(SavedTable("f00d", 1, '{"hands": "secret'), ())
    await db.close()
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert ended.status == 1
    assert faults(ended) == ["fault  Integrity: The saved game f00d is damaged."]


async def test_every_fault_is_reported_at_once(discord, tmp_path):
    shutil.copytree(REPOSITORY / "data", tmp_path / "data")
    (tmp_path / "data/shedding/decks/swap.toml").write_text("total = ")
    changes = {"DISCORD_TOKEN": "not.the.token", "SLAPDECK_DATABASE": ".", "SLAPDECK_PAEC": 1}
    ended = await slapdeck(discord, tmp_path, "doctor", **changes)
    data, setting, database, token = faults(ended)
    assert ended.status == 1
    assert "Cannot load data/shedding" in data
    assert "Did you mean SLAPDECK_PACE?" in setting
    assert "it is a folder" in database
    assert "Reset Token" in token
    assert "not.the.token" not in ended.output
