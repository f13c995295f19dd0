"""The running bot's signs of life: in its database, to systemd, and to a monitor's URL."""

import asyncio
import logging
import os
import socket
import sys
import time
from contextlib import suppress

import aiohttp

from bot import __version__
from bot.client import Slapdeck
from bot.host.health import BEAT_SECONDS, CUT_OFF, STARTING
from bot.storage import StorageFailure, heartbeats

log = logging.getLogger(__name__)

PING_SECONDS = 60
PING_PATIENCE = aiohttp.ClientTimeout(total=10)


class Heartbeat:
    """It runs on the bot's own loop, so it stops when that does."""

    def __init__(self, bot: Slapdeck) -> None:
        self._bot = bot
        self._dropped: set[int] = set()
        self._changed = asyncio.Event()
        self.well = asyncio.Event()
        bot.add_listener(self._down, "on_shard_disconnect")
        bot.add_listener(self._up, "on_shard_connect")
        bot.add_listener(self._up, "on_shard_resumed")
        bot.add_listener(self._ready, "on_ready")

    async def keep_beating(self) -> None:
        while True:
            self._changed.clear()
            if trouble := await self._beat():
                self.well.clear()
                tell_systemd(f"STATUS=Slapdeck {trouble}.")
            else:
                self.well.set()
                tell_systemd("READY=1\nWATCHDOG=1\nSTATUS=Connected to Discord.")
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await self._changed.wait()

    async def keep_pinging(self, url: str) -> None:
        """Only while all is well: a monitor raises its alarm when the pings stop."""
        last_fault = None
        while await self.well.wait():
            fault = await _ping(url)
            # The URL is a secret, so neither it nor the error's text is logged.
            if fault and fault != last_fault:
                log.warning("The monitor %s: check SLAPDECK_MONITOR_URL.", fault)
            last_fault = fault
            await asyncio.sleep(PING_SECONDS)

    async def _beat(self) -> str | None:
        bot = self._bot
        trouble = CUT_OFF if self._dropped else None if bot.is_ready() else STARTING
        beat = heartbeats.Heartbeat(
            at=time.time(), shards=bot.settings.shards, version=__version__, trouble=trouble
        )
        try:
            await heartbeats.write(bot.db.link, beat)
        except StorageFailure:
            return "cannot write to its database"
        return trouble

    async def _down(self, shard_id: int) -> None:
        self._dropped.add(shard_id)
        self._changed.set()

    async def _up(self, shard_id: int) -> None:
        self._dropped.discard(shard_id)
        self._changed.set()

    async def _ready(self) -> None:
        self._changed.set()


async def _ping(url: str) -> str | None:
    """What went wrong, if anything."""
    try:
        async with aiohttp.request("GET", url, timeout=PING_PATIENCE) as response:
            return None if response.ok else f"answered {response.status}"
    except (aiohttp.ClientError, OSError, ValueError):
        return "cannot be reached"


def tell_systemd(message: str) -> None:
    """As sd_notify(3) does. Nothing happens outside systemd."""
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            abstract = address.startswith("@")
            address = f"\0{address[1:]}" if abstract else address
            systemd.sendto(message.encode(), socket.MSG_DONTWAIT, address)
