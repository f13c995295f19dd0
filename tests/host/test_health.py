"""Whether a host is told that the bot is down: by `health`, systemd, a monitor and Prometheus."""

import asyncio
import signal
import socket
import sys
import time

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer, unused_port
from prometheus_client.parser import text_string_to_metric_families

from bot import __version__
from bot.host import HostError, health
from bot.host.backoff import backed_off
from bot.host.backups import restore
from bot.host.settings import Settings
from tests.host.cli import slapdeck
from tests.support.template import ready_made
from tests.wire.process import BotProcess, hurried


@pytest.fixture
async def monitor():
    async def pinged(request):
        server.pings.append(request.path_qs)
        return web.Response(status=404)

    app = web.Application()
    app.router.add_get("/{key}", pinged)
    async with TestServer(app) as server:
        server.pings = []
        yield server


def told(systemd):
    messages = []
    while True:
        try:
            messages.append(systemd.recv(1000, socket.MSG_DONTWAIT).decode())
        except BlockingIOError:
            return messages


async def metrics(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {sample.name: sample.value for family in families for sample in family.samples}


@pytest.mark.skipif(sys.platform != "linux", reason="systemd's socket is Linux's")
async def test_every_sign_of_life_follows_the_bot(discord, tmp_path, monitor, monkeypatch):
    settings, port = Settings(database=ready_made(tmp_path / "slapdeck.db")), unused_port()
    channel = discord.add_channel(discord.add_guild())

    async def becomes(words):
        async with asyncio.timeout(60):
            while words not in (found := await health.check(settings)).text:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return found.well

    assert not await becomes("is not running")
    program = (
        *("env", f"NOTIFY_SOCKET={tmp_path / 'n'}"),
        *hurried({"bot.host.heartbeat.PING_SECONDS": 0.1}),
    )
    chosen = {"monitor_url": monitor.make_url("/s3cret?a=1"), "metrics_port": port}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("n")
        async with BotProcess(discord, tmp_path, program, **chosen) as bot:
            assert await becomes("connected to Discord.")
            await bot.until(lambda: len(monitor.pings) > 2)
            await bot.until(lambda: "READY=1\nWATCHDOG=1" in "".join(told(systemd)))
            assert (await slapdeck(discord, tmp_path, "health")).status == 0
            with pytest.raises(HostError, match="already running"):
                await restore(settings, tmp_path / "slapdeck.db")
            asked = await discord.add_person(channel.guild, "Ann").slash(channel, "help")
            assert f"Slapdeck {__version__}" in (await channel.until(lambda: asked.reply)).text
            figures = await metrics(port)
            for name in ("healthy", "servers", "answer_seconds_count"):
                assert figures[f"slapdeck_{name}"] == 1
            with pytest.raises(ConnectionRefusedError):
                await asyncio.open_connection("127.0.0.2", port)

            discord.gateway.reachable.clear()
            discord.gateway.drop()
            assert not await becomes("is cut off")
            await asyncio.sleep(0.5)
            assert "is cut off" in told(systemd)[-1]
            pings = len(monitor.pings)
            assert (await metrics(port))["slapdeck_healthy"] == 0
            await asyncio.sleep(0.5)
            assert len(monitor.pings) == pings
            discord.gateway.reachable.set()
            assert await becomes("connected to Discord.")
            await bot.until(lambda: len(monitor.pings) > pings)

            bot.process.send_signal(signal.SIGSTOP)
            with monkeypatch.context() as patch:
                patch.setattr(health, "SILENCE_SECONDS", 0.5)
                assert not await becomes("no sign of life")
    ended = await slapdeck(discord, tmp_path, "health")
    assert (ended.status, "is not running" in ended.output) == (1, True)
    assert set(monitor.pings) == {"/s3cret?a=1"}
    assert bot.log.count("The monitor answered 404") == 1
    assert f"Slapdeck {__version__}" in bot.log
    assert "s3cret" not in bot.log


async def test_the_version_needs_no_settings(discord, tmp_path):
    ended = await slapdeck(discord, tmp_path, "--version", SLAPDECK_PACE="fast")
    assert ended == (0, f"slapdeck {__version__}\n")


async def test_a_start_waits_after_a_crash_but_not_after_a_clean_stop(tmp_path, caplog):
    stamp, starts = tmp_path / "new" / "started", []

    async def run(ending, seconds):
        async def work():
            starts.append(time.time())
            raise ending

        with pytest.raises(ending):
            await asyncio.wait_for(asyncio.create_task(backed_off(work, seconds, stamp)), 30)

    await run(asyncio.CancelledError, 3600)
    await run(HostError, 3600)
    assert not caplog.text
    await run(HostError, 0.5)
    assert starts[2] - starts[1] > 0.4
