"""A real `slapdeck` process that can reach only the fake."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from tests.wire.fake import FakeDiscord

REPOSITORY = Path(__file__).parents[2]
FROM_SOURCE = (sys.executable, "-m", "bot.cli")


def hurried(constants: dict[str, float]) -> tuple[str, ...]:
    """The program with shorter waits, by dotted name, for what takes minutes in real life."""
    patches = "".join(f"patch({name!r}, {value}).start(); " for name, value in constants.items())
    code = f"from unittest.mock import patch; from bot.cli import main; {patches}main()"
    return (sys.executable, "-c", code)


def environment(discord: FakeDiscord, home: Path, **settings: object) -> dict[str, str]:
    """Keywords are settings without their prefix: `pace=0` sets SLAPDECK_PACE."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith("SLAPDECK_") and not name.upper().endswith("_PROXY")
    }
    chosen = {
        "database": home / "slapdeck.db",
        "games": "swap,switchedup,swing",
        "pace": 0,
        **settings,
        "api_url": discord.api_url,
        "gateway_url": discord.gateway_url,
    }
    ours = {f"SLAPDECK_{name.upper()}": str(value) for name, value in chosen.items()}
    inherited.pop("NOTIFY_SOCKET", None)
    # PostgreSQL's backups would otherwise go to the developer's own data folder.
    return inherited | ours | {"DISCORD_TOKEN": discord.token, "XDG_DATA_HOME": str(home)}


class BotProcess:
    """Use with `async with`. It runs in `home`, which holds its database and its log."""

    def __init__(
        self,
        discord: FakeDiscord,
        home: Path,
        program: Sequence[str] = FROM_SOURCE,
        **settings: object,
    ) -> None:
        self.discord, self.home, self.program, self.settings = discord, home, program, settings
        home.mkdir(parents=True, exist_ok=True)
        self.process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def log(self) -> str:
        """Everything printed, by every run so far."""
        return (self.home / "log").read_text(encoding="utf-8")

    @property
    def database(self) -> str:
        return str(self.settings.get("database", self.home / "slapdeck.db"))

    async def launch(self) -> asyncio.subprocess.Process:
        variables = environment(self.discord, self.home, **self.settings)
        if FROM_SOURCE[0] in self.program:
            variables["PYTHONPATH"] = str(REPOSITORY)
        with (self.home / "log").open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.program, "run", cwd=self.home, env=variables, stdout=log, stderr=log
            )
        return self.process

    async def start(self) -> None:
        """Launch it, and wait until it is on the gateway and has commands."""
        gateway = self.discord.gateway
        ids = str(self.settings.get("shard_ids", ""))
        shards = int(str(self.settings.get("shard_count", self.discord.shards)))
        wanted = set(map(int, ids.split(","))) if ids else set(range(shards))
        old = set(gateway.sessions)
        await self.launch()
        await self.until(lambda: wanted <= {s.shard for s in set(gateway.sessions) - old})
        await self.until(lambda: self.discord.commands)

    async def until(self, condition: Callable[[], object], seconds: float = 60) -> None:
        """Wait for a condition, failing with the log if the process ends or time runs out."""
        assert self.process
        deadline = asyncio.get_running_loop().time() + seconds
        while not condition():
            assert self.process.returncode is None, f"it exited:\n{self.log[-4000:]}"
            assert asyncio.get_running_loop().time() < deadline, f"timed out:\n{self.log[-4000:]}"
            await asyncio.sleep(0.02)

    async def kill(self) -> None:
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Ask it to stop, and give its exit status."""
        assert self.process
        self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), 20)

    async def restart(self) -> None:
        await self.kill()
        await self.start()
