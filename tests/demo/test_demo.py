"""The real `slapdeck demo` process, played with a mouse in a real browser."""

import asyncio
import os
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import TimeoutError as BrowserTimeout
from playwright.async_api import expect

from tests.demo.browser import chromium, idle, message, phone
from tests.hosting.cli import finish
from tests.wire.process import FROM_SOURCE, REPOSITORY

pytestmark = pytest.mark.skipif(not chromium(), reason="no Chromium, so the demo is not played")

NOT_A_MOVE = re.compile("Refresh|Hint|More|Back")
# How long a finger stays down, in milliseconds. A redraw in that time would lose the tap.
PRESS = 60
expect.set_options(timeout=30_000)


@asynccontextmanager
async def demo(home, **settings):
    inherited = {n: v for n, v in os.environ.items() if not n.startswith(("SLAPDECK", "DISCORD"))}
    chosen = {f"SLAPDECK_{name.upper()}": str(value) for name, value in settings.items()}
    process = await asyncio.create_subprocess_exec(
        *(*FROM_SOURCE, "demo"),
        cwd=home,
        env=inherited | chosen | {"PYTHONPATH": str(REPOSITORY), "TMPDIR": str(home)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        first = (await asyncio.wait_for(process.stdout.readline(), 60)).decode()
        address = re.search(r"http://127\.0\.0\.1:\S+", first)
        assert address, first
        async with phone() as page:
            await page.goto(address[0])
            await expect(button(page, "Start")).to_be_in_viewport()
            yield page
    finally:
        process.terminate()
        ended = await finish(process)
    assert ended == (0, "Ctrl+C stops the demo.\n")
    assert not list(home.iterdir())


def button(page, label):
    return page.get_by_role("button", name=label).last


async def act(page, doing):
    """Fails unless what the person did reached the bot."""
    async with page.expect_response("**/api/action") as sent:
        await doing
    receipt = await (await sent.value).json()
    assert receipt["dispatched"], receipt
    await idle(page)


async def tap(page, target, **options):
    await act(page, target.click(delay=PRESS, **options))


async def type_in(page, line):
    await page.get_by_placeholder("Message #").fill(line)
    if ":" not in line:
        # As in Discord, the first Enter picks the command from a list.
        await page.get_by_role("option", name=line).first.wait_for()
        await page.keyboard.press("Enter")
    await act(page, page.keyboard.press("Enter"))


async def play(page, most_moves=10_000):
    """Until somebody wins. Gives how many moves the person made."""
    moves = 0
    turn = message(page, "Your hand").filter(has_text="Your turn")
    choice = turn.locator("button.component-button:enabled").filter(has_not_text=NOT_A_MOVE).first
    slap = page.locator("button.reaction-chip[aria-pressed=false]")
    won = message(page, "wins!")
    while moves < most_moves:
        await expect(choice.or_(slap).or_(won).first).to_be_attached()
        if await won.count():
            break
        if await choice.count():
            await tap(page, choice)
            moves += 1
        elif await slap.count():
            try:
                await tap(page, slap, timeout=2000)
            except BrowserTimeout as late:
                # The computers may end a race before the press, or before it arrives.
                assert "click" in str(late), "the slap was pressed, and never sent"
            except AssertionError as refused:
                assert "validation-failed" in str(refused)
    return moves


async def test_swap_is_played_to_a_win_with_no_click_lost(tmp_path):
    async with demo(tmp_path, pace=0.05) as page:
        await expect(message(page, "To change games")).not_to_contain_text("SWING")
        await tap(page, button(page, "Start"))
        await expect(page.get_by_alt_text("The table. Top card").first).to_be_attached()
        assert await play(page)
        await expect(message(page, "wins!")).to_be_visible()
        await expect(button(page, "Rematch")).to_be_enabled()


async def test_switched_up_is_played_after_typed_commands(tmp_path):
    async with demo(tmp_path, pace=0) as page:
        await type_in(page, "/end")
        await type_in(page, "/play game:switchedup computers:1")
        await expect(message(page, "Players")).to_contain_text("Switched Up!")
        await tap(page, button(page, "Start"))
        assert await play(page, most_moves=8)


async def test_the_turn_timer_runs_with_nobody_touching_the_page(tmp_path):
    async with demo(tmp_path, pace=0, turn_seconds=1) as page:
        await tap(page, button(page, "Start"))
        await expect(message(page, "Everyone has gone")).to_be_attached(timeout=120_000)


async def test_swing_is_played_once_switched_on(tmp_path):
    async with demo(tmp_path, pace=0, games="swap,swing") as page:
        await type_in(page, "/end")
        await type_in(page, "/swing play computers:1")
        await tap(page, button(page, "I am 18 or older"))
        await tap(page, button(page, "Start"))
        await tap(page, button(page, "Keep"))
        await expect(message(page, "Your hand")).to_contain_text("Foreplay")
        await expect(page.get_by_alt_text("The Room").first).to_be_attached()
