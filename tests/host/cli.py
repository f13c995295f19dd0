"""The real command line, in a process that can reach only the fake Discord."""

import asyncio
from typing import NamedTuple

from tests.wire.process import FROM_SOURCE, REPOSITORY, environment


class Ended(NamedTuple):
    status: int
    output: str


def variables(discord, home, **changes):
    """A change of None unsets that variable."""
    chosen = environment(discord, home) | {"PYTHONPATH": str(REPOSITORY)} | changes
    return {name: str(value) for name, value in chosen.items() if value is not None}


async def launch(discord, home, *arguments, **changes):
    return await asyncio.create_subprocess_exec(
        *FROM_SOURCE,
        *map(str, arguments),
        cwd=home,
        env=variables(discord, home, **changes),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


async def finish(process):
    try:
        output, _ = await asyncio.wait_for(process.communicate(), 60)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return Ended(process.returncode, output.decode())


async def slapdeck(discord, home, *arguments, **changes):
    return await finish(await launch(discord, home, *arguments, **changes))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
