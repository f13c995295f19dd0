"""A phone-sized browser, for the demo's tests and for scripts/screenshots."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

PHONE = {"width": 390, "height": 844}


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)


@asynccontextmanager
async def phone(**options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        try:
            yield await browser.new_page(**{"viewport": PHONE} | options)
        finally:
            await browser.close()


async def idle(page):
    await page.wait_for_function("() => window.simcordPreview?.ready")


def message(page, words):
    """The newest message that holds these words."""
    return page.locator("article.channel-message").filter(has_text=words).last
