from importlib.resources import files

import pytest

from bot.host.demo.pages import REPLACED, PageServer
from bot.host.demo.window import Window


class Tab:
    """The page's side of simcord's protocol, as of the last time that it looked."""

    def __init__(self, window):
        self.window, self.page = window, window._open_page(None, None)
        self.revision = window._page_payload(self.page)["publishedRevision"]
        self.places = window._current_controls(self.page)

    async def click(self, message, custom_id):
        control = f"{message.id}/{custom_id}"
        [place] = [key for key, found in self.places.items() if found == control]
        self.window._page_payload(self.page)
        assert self.page.revision > self.revision
        body = {
            "protocol_version": 3,
            "sequence": 1,
            "request_id": "click",
            "generation": self.page.generation,
            "bot_generation": self.window.env._generation,
            "published_revision": self.revision,
            "kind": "click",
            "target_id": message.id,
            "control_key": place,
        }
        return (await self.window._action(self.page.id, body))["dispatched"]


async def test_a_click_outlives_other_changes_but_never_hits_another_button(club):
    ann, ben = await club.members("Ann", "Ben")
    await ann.command("play")
    lobby = club.table()
    start = lobby.button("Start")["custom_id"]
    async with Window(club.env, club.channel, ann.actor) as window:
        early, late = Tab(window), Tab(window)
        await ben.tap(lobby, "Join")
        assert await early.click(lobby, start)
        assert ann.hand
        # The table's own buttons now stand where the lobby's did.
        assert not await late.click(lobby, start)


@pytest.mark.parametrize("path", REPLACED)
def test_each_replaced_line_is_in_simcords_page_once(path):
    text = (files("simcord.preview") / "static" / PageServer._STATIC_FILES[path]).read_text("utf-8")
    assert [text.count(old) for old in REPLACED[path]] == [1] * len(REPLACED[path])
