"""A phone-sized browser, for the demo's tests and for scripts/screenshots."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import TimeoutError as BrowserTimeout
from playwright.async_api import async_playwright, expect

from bot.host.demo.window import Window
from tests.host.cli import finish
from tests.wire.process import FROM_SOURCE, REPOSITORY

PHONE = {"width": 390, "height": 720}
NOT_A_MOVE = re.compile("Refresh|Hint|More|Back|Log")
# How long a finger stays down, in milliseconds. A redraw in that time would lose the tap.
PRESS = 60
expect.set_options(timeout=30_000)


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)


NEEDS_CHROMIUM = pytest.mark.skipif(not chromium(), reason="no Chromium, so the demo is not played")


@asynccontextmanager
async def phone(**options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        try:
            tabs = await browser.new_context(**{"viewport": PHONE} | options)
            errors = []
            tabs.on("weberror", lambda thrown: errors.append(thrown.error))
            yield await tabs.new_page()
            assert errors == []
        finally:
            await browser.close()


async def idle(page):
    await page.wait_for_function("() => window.simcordPreview?.ready")


@asynccontextmanager
async def watching(club, person):
    """A page on the club's channel, where time stands still."""
    async with Window(club.env, club.channel, person.actor) as window, phone() as page:
        await page.goto(window.url)
        await settled(page)
        yield page


async def settled(page):
    """A page that has just loaded sends its size before it takes a tap."""
    await page.wait_for_function("() => window.simcordPreview?.lastAction")
    await idle(page)


def message(page, words):
    """The newest message that holds these words."""
    return page.locator("article.channel-message").filter(has_text=words).last


@asynccontextmanager
async def demo(home, viewport=PHONE, **settings):
    """A page showing the real `slapdeck demo` process, which must leave nothing behind."""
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
        async with phone(viewport=viewport) as page:
            await page.goto(address[0])
            await expect(button(page, "Start")).to_be_in_viewport()
            await settled(page)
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
    await act(page, page.keyboard.press("Enter"))


async def play(page, most_moves=10_000):
    """Until somebody wins, with no scrolling. Gives how many moves the person made."""
    moves = 0
    turn = message(page, "Your hand").filter(has_text="Your turn")
    choice = turn.locator("button.component-button:enabled").filter(has_not_text=NOT_A_MOVE).first
    slap = page.locator("button.reaction-chip[aria-pressed=false]")
    # What an earlier game left is above the newest command.
    latest = "article:not(:has(~ article .message-interaction-header))"
    won = page.locator(latest).filter(has_text="wins!").last
    while moves < most_moves:
        await expect(choice.or_(slap).or_(won).first).to_be_attached()
        if await won.count():
            break
        if await choice.count():
            await expect(choice).to_be_in_viewport(ratio=0.9)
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
