import shutil

from discord import Permissions

from bot.ui.delivery import invite
from tests.hosting.cli import slapdeck
from tests.wire.fake import payloads
from tests.wire.process import REPOSITORY


def faults(ended):
    return [line for line in ended.output.splitlines() if line.startswith("fault")]


async def test_a_healthy_bot_passes_and_nothing_changes(discord, tmp_path):
    for number in range(201):
        discord.add_guild(f"Server {number}")
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert (ended.status, faults(ended)) == (0, []), ended.output
    assert "every permission in 201 of 201" in ended.output
    assert {request.method for request in discord.requests} == {"GET"}
    assert not discord.gateway.identifies
    assert not list(tmp_path.iterdir())


async def test_a_bot_in_no_server_is_given_its_invite_link(discord, tmp_path):
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert ended.status == 0
    assert invite.invite_link(payloads.BOT.id) in ended.output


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


async def test_every_fault_is_reported_at_once(discord, tmp_path):
    shutil.copytree(REPOSITORY / "data", tmp_path / "data")
    (tmp_path / "data/decks/swap.toml").write_text("total = ")
    changes = {"DISCORD_TOKEN": "not.the.token", "SLAPDECK_DATABASE": ".", "SLAPDECK_PAEC": 1}
    ended = await slapdeck(discord, tmp_path, "doctor", **changes)
    data, setting, database, token = faults(ended)
    assert ended.status == 1
    assert "Cannot load data/decks" in data
    assert "Did you mean SLAPDECK_PACE?" in setting
    assert "it is a folder" in database
    assert "Reset Token" in token
    assert "not.the.token" not in ended.output
