"""Following the bottom, typing, and going from place to place, in a real browser."""

from playwright.async_api import expect

from tests.host.demo.browser import (
    NEEDS_CHROMIUM,
    act,
    button,
    demo,
    message,
    play,
    settled,
    tap,
    type_in,
    watching,
)

pytestmark = NEEDS_CHROMIUM


async def go(page, link):
    async with page.expect_event("load"):
        await link.click()
    await settled(page)


async def test_the_page_follows_the_bottom_until_the_reader_scrolls_away(club):
    ann, ben = await club.members("Ann", "Ben")
    for number in range(40):
        await ben.actor.send(club.channel, f"line {number}")
    async with watching(club, ann) as page:
        jump = button(page, "Jump to the latest")

        async def scroll_away():
            await page.mouse.move(200, 300)
            await page.mouse.wheel(0, -400)
            await expect(jump).to_be_in_viewport()

        await expect(message(page, "line 39")).to_be_in_viewport()
        await ben.actor.send(club.channel, "tall\n" * 20 + "one")
        await ben.actor.send(club.channel, "followed")
        await expect(message(page, "followed")).to_be_in_viewport()
        await expect(jump).to_be_hidden()

        await scroll_away()
        await ben.actor.send(club.channel, "missed")
        await expect(message(page, "missed")).to_be_attached()
        await expect(message(page, "missed")).not_to_be_in_viewport()
        await jump.click()
        await expect(message(page, "missed")).to_be_in_viewport()

        await scroll_away()
        await page.reload()
        await settled(page)
        await expect(message(page, "missed")).to_be_in_viewport()

        await scroll_away()
        await page.get_by_placeholder("Message #").fill("/pla")
        await page.get_by_role("option", name="/play").first.click()
        await act(page, page.keyboard.press("Enter"))
        await expect(button(page, "Start")).to_be_in_viewport()


async def test_a_wrong_command_stays_in_the_box_and_enter_runs_a_whole_one(club):
    ann = await club.member("Ann")
    async with watching(club, ann) as page:
        box, problem = page.get_by_placeholder("Message #"), page.locator("#problem")
        await box.fill("/pla")
        await page.get_by_role("option", name="/play").first.click()
        await page.keyboard.type("computers:12")
        await box.press("Enter")
        await expect(problem).to_contain_text("up to 9")
        await expect(box).to_have_value("/play computers:12")
        assert not ann.screen
        await box.clear()
        await box.press_sequentially("/Play")
        await expect(page.get_by_role("option", name="/play").first).to_be_visible()
        await act(page, box.press("Enter"))
        await expect(button(page, "Start")).to_be_in_viewport()
        await expect(box).to_be_empty()
        await expect(problem).to_be_hidden()


async def test_enter_runs_a_command_whose_option_was_chosen_from_a_list(club):
    async with watching(club, await club.member("Ann")) as page:
        await page.get_by_placeholder("Message #").fill("/pla")
        for choice in ("/play", "game", "Switched Up!"):
            await page.get_by_role("option", name=choice).first.click()
        await act(page, page.keyboard.press("Enter"))
        await expect(message(page, "Switched Up!")).to_be_in_viewport()


async def test_a_friend_joins_in_a_thread_and_each_tab_keeps_its_secrets(tmp_path):
    async with demo(tmp_path) as alex:
        await type_in(alex, "/settings")
        await expect(message(alex, "Only you")).to_be_in_viewport()
        await type_in(alex, "/play thread:true")
        await go(alex, alex.locator(".mention[data-place]"))
        await expect(alex.locator("#channel-name")).to_contain_text("Alex")
        await go(alex, alex.get_by_role("link", name="Back to"))
        await expect(button(alex, "Start")).to_be_enabled()

        async with alex.context.expect_page() as opened:
            await alex.get_by_role("link", name="Invite a friend").click()
        sam = await opened.value
        await settled(sam)
        await expect(message(sam, "Demo guide")).to_be_attached()
        await expect(message(sam, "Only you")).not_to_be_attached()
        await go(sam, sam.locator('a[href^="https://discord.com/channels/"]').first)
        await tap(sam, button(sam, "Join"))

        await button(alex, "Places and people").click()
        await go(alex, alex.locator("#places a.thread"))
        await tap(alex, button(alex, "Start"))
        await sam.reload()
        await settled(sam)
        await expect(sam.locator("#me")).to_have_text("Sam")
        await tap(sam, button(sam, "My hand"))
        hands = []
        for tab in (alex, sam):
            await expect(message(tab, "Your hand")).to_be_in_viewport()
            shown = tab.locator("article").filter(has_text="Your hand")
            hands.append(set(await shown.evaluate_all("all => all.map(a => a.dataset.messageId)")))
        assert not hands[0] & hands[1]


async def test_a_tab_in_a_thread_that_is_deleted_goes_back_to_the_channel(club):
    ann, thread = await club.member("Ann"), await club.thread()
    await ann.actor.send(club.channel, f"over in <#{thread.id}>")
    async with watching(club, ann) as page:
        await go(page, page.locator(".mention[data-place]"))
        await expect(page.locator("#channel-name")).to_have_text(thread.name)
        club.env.backend.delete_channel(thread.id)
        await expect(message(page, "over in")).to_be_in_viewport()


async def test_a_slow_table_is_played_in_its_thread(tmp_path):
    async with demo(tmp_path, pace=0) as page:
        await type_in(page, "/play game:Switched Up! computers:1 pace:day")
        await go(page, page.locator(".mention[data-place]"))
        await expect(message(page, "a day a move")).to_be_attached()
        await tap(page, button(page, "Start"))
        assert await play(page, most_moves=3)


async def test_a_picture_keeps_its_room_while_it_loads(club):
    """If the page shrank even for a moment, it would seem that the reader had scrolled up."""
    ann = await club.member("Ann")
    await club.start(ann, computers=1)
    async with watching(club, ann) as page:
        heights = await page.locator("img.gallery-image").evaluate("""async (picture) => {
            const height = () => document.querySelector("#channel-message-list").offsetHeight;
            const fresh = picture.cloneNode(), canvas = document.createElement("canvas");
            const blob = await new Promise((made) => canvas.toBlob(made));
            const loaded = height();
            fresh.removeAttribute("src");
            picture.replaceWith(fresh);
            const waiting = height();
            fresh.src = URL.createObjectURL(blob);
            await null;
            return [loaded, waiting, height()];
        }""")
        assert max(heights) - min(heights) <= 1, heights
