"""Three tabs hold a tournament in the real demo."""

from playwright.async_api import expect

from tests.host.demo.browser import NEEDS_CHROMIUM, button, demo, message, settled, tap, type_in
from tests.host.demo.test_page import go

pytestmark = NEEDS_CHROMIUM


async def test_friends_join_from_other_tabs_and_one_of_them_wins(tmp_path):
    async with demo(tmp_path) as alex:
        await type_in(alex, "/tournament create game:SWAP! format:knockout")
        await expect(message(alex, "0 players have joined")).to_be_attached()
        tabs = [alex]
        for _ in range(2):
            async with alex.context.expect_page() as opened:
                await alex.get_by_role("link", name="Invite a friend").click()
            tabs.append(await opened.value)
            await settled(tabs[-1])
            await tap(tabs[-1], button(tabs[-1], "Join"))
            await alex.reload()
            await settled(alex)
        await tap(alex, button(alex, "Join"))
        await expect(message(alex, "3 players have joined")).to_be_attached()
        await tap(alex, button(alex, "Start"))
        for tab in tabs:
            await go(tab, message(tab, "This round").locator(".mention[data-place]"))
            await tap(tab, button(tab, "My hand"))
            await expect(message(tab, "Your hand")).to_be_in_viewport()
        for tab in tabs[1:]:
            await type_in(tab, "/leave")
            await tap(tab, button(tab, "Leave and take"))
        await go(alex, alex.get_by_role("link", name="Back to"))
        await expect(message(alex, "Alex wins the SWAP! tournament")).to_be_in_viewport()
