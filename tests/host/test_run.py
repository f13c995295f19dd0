import logging
import shutil
import signal
import socket
import sys

import pytest

from bot.host import endpoints
from bot.host.logs import Redactor
from bot.host.settings import Settings, SettingsError
from tests.host.cli import finish, launch, slapdeck, until
from tests.wire.fake import FakeDiscord, Fault
from tests.wire.process import REPOSITORY, BotProcess


@pytest.fixture
def dead_port():
    """Ours, and nothing listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def assert_one_sentence(ended, status, words):
    assert ended.status == status, ended.output
    assert len(ended.output.splitlines()) == 1, ended.output
    assert words in ended.output


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        ({"DISCORD_TOKEN": None}, 78, "There is no bot token"),
        ({"DISCORD_TOKEN": "not.the.token"}, 78, "Discord rejected the token"),
        ({"SLAPDECK_PACE": "fast"}, 78, "SLAPDECK_PACE must be from 0 to 60 seconds"),
        ({"SLAPDECK_DATABASE": "."}, 1, "it is a folder"),
        ({"SLAPDECK_DATABASE": "notes.txt"}, 1, "it is not a SQLite database"),
        ({"SLAPDECK_DATABASE": "notes.txt/cards.db"}, 1, "is not a writable folder"),
    ],
)
async def test_a_fault_ends_it_with_one_sentence(discord, tmp_path, changes, status, words):
    (tmp_path / "notes.txt").write_text("Buy cheese doodles. " * 20)
    ended = await slapdeck(discord, tmp_path, "run", **changes)
    assert_one_sentence(ended, status, words)
    assert "not.the.token" not in ended.output


@pytest.mark.parametrize(("name", "scheme"), [("API", "http"), ("GATEWAY", "ws")])
async def test_an_address_that_does_not_answer_is_named(discord, tmp_path, dead_port, name, scheme):
    url = f"{scheme}://127.0.0.1:{dead_port}"
    ended = await slapdeck(discord, tmp_path, "run", **{f"SLAPDECK_{name}_URL": url})
    assert_one_sentence(ended, 1, f"Cannot reach Discord at {url}: check SLAPDECK_{name}_URL.")


async def test_an_outage_is_retried_a_little_and_then_reported(discord, tmp_path):
    outage = discord.faults.add(Fault("GET /users/@me", 503, times=None))
    assert_one_sentence(await slapdeck(discord, tmp_path, "run"), 1, "answered 503")
    assert outage.struck == 4


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_through_a_hiccup_and_stops_cleanly(discord, tmp_path, how):
    discord.faults.add(Fault("GET /gateway/bot", 503))
    async with BotProcess(discord, tmp_path) as bot:
        await bot.until(lambda: "oauth2/authorize" in bot.log)
        assert await bot.stop(how) == 0
    assert "Stopped." in bot.log.splitlines()[-1]
    for unwanted in ("Traceback", "ERROR", discord.token):
        assert unwanted not in bot.log


async def test_one_file_has_one_bot_until_that_is_killed(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        (tmp_path / "alias.db").symlink_to(bot.database)
        second = await slapdeck(discord, tmp_path, "run", SLAPDECK_DATABASE="alias.db")
        assert_one_sentence(second, 1, "already running")
        assert len(discord.gateway.identifies) == 1
        await bot.restart()
        assert len(discord.gateway.identifies) == 2


async def test_the_gateway_set_wins_over_those_that_the_server_names(discord, tmp_path):
    channel = discord.add_channel(discord.add_guild())
    async with FakeDiscord() as decoy:
        decoy.token = discord.token
        chosen, discord.gateway_url = discord.gateway_url, decoy.gateway_url
        process = await launch(discord, tmp_path, "run", SLAPDECK_GATEWAY_URL=chosen)
        try:
            await until(lambda: discord.gateway.sessions and discord.commands)
            # By the time of this command's answer, the bot has read READY.
            await discord.add_person(channel.guild, "Ann").slash(channel, "help")
            discord.gateway.drop()
            await until(lambda: discord.gateway.resumes or decoy.gateway.identifies)
        finally:
            process.terminate()
            await finish(process)
        assert (discord.gateway.resumes, decoy.gateway.identifies) == (1, [])


async def test_with_only_the_api_set_it_stays_on_that_host(discord, tmp_path):
    process = await launch(discord, tmp_path, "run", SLAPDECK_GATEWAY_URL=None)
    try:
        await until(lambda: discord.gateway.sessions)
    finally:
        process.terminate()
        assert (await finish(process)).status == 0
    discord.gateway_url = discord.gateway_url.replace("127.0.0.1", "localhost")
    ended = await slapdeck(discord, tmp_path, "run", SLAPDECK_GATEWAY_URL=None)
    assert_one_sentence(ended, 78, "names a gateway on another host")


def test_with_only_the_gateway_set_it_refuses_before_any_request():
    with pytest.raises(SettingsError, match="SLAPDECK_API_URL is not"):
        endpoints.point_api(Settings(gateway_url="ws://127.0.0.1:1"))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Bot s3cret.token", "Bot [hidden]"),
        ("/webhooks/12/aW50ZX-_Jh/messages/3", "/webhooks/12/[hidden]/messages/3"),
        ("/interactions/12/aW50ZXJh/callback", "/interactions/12/[hidden]/callback"),
        ("url='/webhooks/12/aW50?wait=1'", "url='/webhooks/12/[hidden]?wait=1'"),
        ("postgresql://me:p@ss@db:5432/x", "postgresql://me:[hidden]@db:5432/x"),
        ("postgresql://db/x?password=pw&a=b", "postgresql://db/x?password=[hidden]&a=b"),
    ],
)
def test_the_log_hides_secrets_in_messages_and_tracebacks(text, shown):
    try:
        raise OSError(text)
    except OSError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    logged = Redactor("s3cret.token").format(record)
    assert logged.count(shown) == 2
    assert text not in logged


@pytest.mark.parametrize("command", ["run", "deck show quickie"])
async def test_a_typo_in_a_card_file_is_named_before_any_game_is_touched(
    discord, tmp_path, command
):
    (new_set := shutil.copytree(REPOSITORY / "data", tmp_path / "data") / "swing/sets/3").mkdir()
    (new_set / "set.toml").touch()
    card = 'name = "Newcomer"\ncosts = 1\ncost = 1\nprowess = 1\nendurance = 1\nflavour = "Hello."'
    (new_set / "guests.toml").write_text(f"[newcomer]\n{card}\n", "utf-8")
    ended = await slapdeck(discord, tmp_path, *command.split())
    assert_one_sentence(ended, 1, "guests.toml, newcomer.costs")
