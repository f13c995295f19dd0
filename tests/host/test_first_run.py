import asyncio
import os
import stat
from contextlib import asynccontextmanager

import pytest

from bot.delivery import invite
from tests.host.cli import finish, launch, until, variables
from tests.wire.fake import payloads
from tests.wire.process import FROM_SOURCE

pty = pytest.importorskip("pty", reason="the guided set-up is tested only where there are ptys")


class Terminal:
    def __init__(self, handle):
        self._handle, self._read_to, self.shown = handle, 0, ""

    def receive(self):
        self.shown += os.read(self._handle, 4096).decode()

    async def answer(self, prompt, reply):
        await until(lambda: prompt in self.shown[self._read_to :])
        self._read_to = len(self.shown)
        os.write(self._handle, f"{reply}\n".encode())


@asynccontextmanager
async def start_in_a_terminal(discord, home):
    ours, theirs = pty.openpty()
    terminal, loop = Terminal(ours), asyncio.get_running_loop()
    loop.add_reader(ours, terminal.receive)
    process = await asyncio.create_subprocess_exec(
        *(*FROM_SOURCE, "start"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        # `true` stands in for the browser that the demo opens.
        env=variables(discord, home, DISCORD_TOKEN=None, BROWSER="true"),
        start_new_session=True,
    )
    try:
        yield terminal
    finally:
        process.terminate()
        await process.wait()
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)


async def test_the_set_up_checks_and_saves_a_token_unseen_and_starts_the_bot(discord, tmp_path):
    saved = tmp_path / ".env"
    async with start_in_a_terminal(discord, tmp_path) as terminal:
        await terminal.answer("Type 1 or 2", "yes")
        await terminal.answer("Type 1 or 2", "2")
        await terminal.answer("Paste the token", "the.client.secret")
        await until(lambda: "not a token that Discord accepts" in terminal.shown)
        assert not saved.exists()
        await terminal.answer("Paste the token", f" Bot {discord.token} ")
        await until(lambda: discord.gateway.sessions)
    assert "New Application" in terminal.shown
    assert "adds the commands without the bot" in terminal.shown
    assert invite.invite_link(payloads.BOT.id) in terminal.shown
    assert discord.token not in terminal.shown
    assert "the.client.secret" not in terminal.shown
    assert saved.read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


async def test_enter_chooses_the_demo(discord, tmp_path):
    async with start_in_a_terminal(discord, tmp_path) as terminal:
        await terminal.answer("Type 1 or 2", "")
        await until(lambda: "http://127.0.0.1:" in terminal.shown)
    assert not discord.requests


async def test_without_a_terminal_it_says_how_to_get_a_token_and_runs_the_demo(discord, tmp_path):
    process = await launch(discord, tmp_path, "start", DISCORD_TOKEN=None)
    try:
        said = await asyncio.wait_for(process.stdout.readuntil(b"http://127.0.0.1:"), 60)
    finally:
        process.terminate()
    assert b"Reset Token" in said
    assert (await finish(process)).status == 0
    assert not list(tmp_path.iterdir())
