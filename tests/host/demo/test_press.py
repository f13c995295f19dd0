"""Each way in which the page could lose a press, brought about on purpose."""

import asyncio
from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.host.demo.browser import NEEDS_CHROMIUM, act, button, idle, message, type_in, watching
from tests.support.club import TIMING, open_club

pytestmark = NEEDS_CHROMIUM


async def hold_back(page, url):
    """Keeps these requests waiting until the event that it gives is set."""
    allowed = asyncio.Event()

    async def wait(route):
        await allowed.wait()
        await route.continue_()

    await page.route(url, wait)
    return allowed


async def test_a_press_counts_when_the_page_moves_under_it(club):
    ann = await club.member("Ann")
    await ann.command("play", computers=1)
    async with watching(club, ann) as page:
        await button(page, "Start").hover()
        await page.mouse.down()
        await message(page, "Players").evaluate("lobby => lobby.style.translate = '0 -90px'")
        await act(page, page.mouse.up())
        await expect(message(page, "Your hand")).to_be_attached()


async def test_a_long_press_outlasts_an_edit_of_its_message(club):
    ann, ben = await club.members("Ann", "Ben")
    await ann.command("play")
    async with watching(club, ann) as page:
        await button(page, "Start").hover()
        await page.mouse.down()
        await ben.tap(club.table(), "Join")
        await page.wait_for_timeout(1500)
        await act(page, page.mouse.up())
        await expect(message(page, "Your hand")).to_be_attached()


async def test_sliding_off_a_button_takes_the_press_back(club):
    ann, ben = await club.members("Ann", "Ben")
    await ann.command("play", computers=1)
    async with watching(club, ann) as page:
        await button(page, "Start").hover()
        await page.mouse.down()
        await page.mouse.move(5, 5)
        await page.mouse.up()
        await idle(page)
        assert not ann.hand
        await ben.tap(club.table(), "Join")
        await expect(message(page, "Players")).to_contain_text("Ben")


async def test_a_slap_waits_for_the_tap_before_it(club):
    ann, ben = await club.members("Ann", "Ben")
    await ann.command("play")
    await ben.slap(club.table())
    async with watching(club, ann) as page:
        slap = page.locator("button.reaction-chip")
        allowed = await hold_back(page, "**/api/action")
        await button(page, "Add computer").click()
        await slap.click()
        allowed.set()
        await expect(slap).to_have_attribute("aria-pressed", "true")


async def test_no_button_moves_when_the_pictures_arrive(tmp_path):
    places = """buttons => {
        const top = (element) => element.getBoundingClientRect().top;
        return buttons.map(one => top(one) - top(document.querySelector("article")));
    }"""
    async with open_club(tmp_path / "club.db", timing=replace(TIMING, card_emoji=True)) as club:
        ann, ben = await club.members("Ann", "Ben")
        await ann.command("play")
        await ben.tap(club.table(), "Join")
        async with watching(club, ann) as page:
            allowed = await hold_back(page, "**/api/assets/*")
            await button(page, "Start").click()
            await expect(message(page, "Your hand")).to_be_attached()
            for kind in ("custom-emoji", "gallery-image"):
                await expect(page.locator(f"img.{kind}:not([src])").first).to_be_attached()
            await page.evaluate("document.fonts.ready")
            buttons = page.locator("button.component-button")
            before = await buttons.evaluate_all(places)
            allowed.set()
            await idle(page)
            assert await buttons.evaluate_all(places) == pytest.approx(before, abs=1)


async def test_enter_pressed_twice_sends_once(club):
    ann = await club.member("Ann")
    async with watching(club, ann) as page:
        allowed = await hold_back(page, "**/api/action")
        box = page.get_by_placeholder("Message #")
        await box.fill("hello")
        await box.press("Enter")
        await box.press("Enter")
        allowed.set()
        await expect(box).to_be_empty()
        await type_in(page, "again")
        assert [seen.text for seen in ann.screen] == ["hello", "again"]
