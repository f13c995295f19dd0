"""The real `slapdeck demo` process, played with a mouse in a real browser."""

import re

from playwright.async_api import expect

from tests.host.demo.browser import NEEDS_CHROMIUM, act, button, demo, message, play, tap, type_in

pytestmark = NEEDS_CHROMIUM


# Notes, for each race, whether its ✋ was wholly on the screen in the first frame that had it.
WATCH_RACES = """() => {
    window.races = {};
    const frames = new IntersectionObserver((chips) => {
        for (const { target, intersectionRatio } of chips) {
            if (target.isConnected) {
                races[target.closest("article").dataset.messageId] ??= intersectionRatio > 0.99;
            }
        }
    });
    new MutationObserver(() => {
        for (const chip of document.querySelectorAll(".reaction-chip")) frames.observe(chip);
    }).observe(document.body, { childList: true, subtree: true });
}"""


async def test_swap_is_played_to_a_win_without_scrolling_and_every_race_is_seen(tmp_path):
    async with demo(tmp_path, pace=0.05) as page:
        await expect(message(page, "Demo guide")).not_to_contain_text("SWING")
        await tap(page, button(page, "House rules"))
        await page.locator(".select-trigger").first.click()
        await act(page, page.get_by_role("option", name="5").click())
        await expect(message(page, "Players")).to_contain_text(re.compile(r"\b5 cards"))
        await page.evaluate(WATCH_RACES)
        while True:
            await tap(page, button(page, "Start"))
            await expect(page.get_by_alt_text("The table. Top card").first).to_be_attached()
            assert await play(page)
            await expect(button(page, "Rematch")).to_be_in_viewport()
            if races := await page.evaluate("Object.values(races)"):
                break
            # Now and then a whole game has no race.
            await type_in(page, "/play computers:3")
        assert all(races), races


async def test_switched_up_is_played_after_typed_commands(tmp_path):
    async with demo(tmp_path, pace=0) as page:
        await type_in(page, "/end")
        await type_in(page, "/Play game:Switched Up! computers:1 level:Hard")
        await expect(message(page, "Players")).to_contain_text("Switched Up!")
        await tap(page, button(page, "Start"))
        assert await play(page, most_moves=8)


async def test_the_turn_timer_runs_with_nobody_touching_the_page(tmp_path):
    async with demo(tmp_path, pace=0, turn_seconds=1) as page:
        await tap(page, button(page, "Start"))
        await expect(message(page, "nobody was playing")).to_be_attached(timeout=120_000)


async def test_swing_is_played_in_place_of_the_demos_own_lobby(tmp_path):
    async with demo(tmp_path, pace=0, games="swap,swing") as page:
        await type_in(page, "/swing play computers:1")
        await tap(page, button(page, "I am 18 or older"))
        hand = message(page, "Your hand")
        while True:
            await tap(page, button(page, "Start"))
            await tap(page, button(page, "Keep"))
            await expect(hand).to_contain_text(re.compile("Foreplay|Rematch"))
            if "Rematch" not in await hand.inner_text():
                break
            # One deal in 200 has nothing to play, and is lost without a tap.
            await tap(page, button(page, "Rematch"))
        await expect(hand).to_contain_text("Foreplay")
        await expect(page.get_by_alt_text("The Room").first).to_be_attached()
