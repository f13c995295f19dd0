"""simcord's preview page, made fit to play in: live, uncluttered, and losing no click."""

import asyncio
import io
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from PIL import Image
from simcord import Env
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._media import MediaWorker, _process_media
from simcord.preview._pages import _Page

from bot.games.registry import emoji_images
from bot.host.demo.browser_language import BRITISH, locale_for, translate_descriptions
from bot.host.demo.pages import PageServer
from bot.host.demo.people import People
from bot.host.demo.private_chats import GroupChat
from bot.host.demo.typed import understand
from bot.panels.art import icons
from bot.panels.art.canvas import Canvas, png
from bot.panels.art.colors import LOOKS, WHITE
from bot.wording import Refusal, in_language, say, speaking

REVISIONS_KEPT = 1000
_PAGE_WORDS = ("jump", "menu", "back", "places", "people", "you", "invite", "play_as", "new", "dm")


def _avatar() -> bytes:
    canvas = Canvas(128, 128, LOOKS["red"].ink)
    canvas.icon(icons.HAND, (64, 64), 80, WHITE)
    return png(canvas.finish())


class _Decoder(MediaWorker):
    """simcord starts a process for each picture, which takes seconds for a hand of emoji."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> Any:
        return await asyncio.to_thread(_process_media, blob, media_time)


class Window(Preview):
    """Each tab shows one place to one person. Enter it with `async with`, then open its `url`."""

    # A tab left in the background must still work when the person comes back to it.
    _PAGE_LEASE_SECONDS = 86_400.0
    _MAX_PAGES = 64

    def __init__(
        self,
        env: Env,
        channel: Any,
        person: Any,
        port: int = 0,
        group: GroupChat | None = None,
        locales: dict[int, str] | None = None,
    ) -> None:
        super().__init__(
            env,
            channel,
            (person,),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=BRITISH,
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        me = env.backend.bot_user
        me.name, me.avatar = "Slapdeck", "hand"
        self._explicit_assets[f"{CDN_BASE}/avatars/{me.id}/hand.png"] = "hand.png", _avatar()
        # Each person's, from the browser in which they last opened a tab.
        self.locales = {} if locales is None else locales
        self._server = PageServer(self, port)
        self._media_worker = _Decoder()
        self._people = People(env, channel, person, group)
        self._channels = {channel.id: channel}
        self.opened = asyncio.Event()
        # Told who is about to run which command, and with what options.
        self.before_command: (
            Callable[[Any, list[str], Mapping[str, Any]], Awaitable[None]] | None
        ) = None
        # Held by whoever acts, because simcord takes one action at a time.
        self.acting = asyncio.Lock()
        self._published_at: dict[str, int] = {}
        self._controls: OrderedDict[tuple[str, int], dict[str, str]] = OrderedDict()

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message in focus, the page follows the newest, as Discord does."""

    async def open_tab(
        self, name: str | None, channel_id: str | None, accept_language: str = ""
    ) -> dict[str, Any]:
        async with self.acting:
            place = self._people.arrive(name, channel_id)
            self._channels[place.channel.id] = place.channel
            self.locales[place.actor.id] = locale_for(accept_language)
            # simcord knows of one channel and its viewers, so it is given the acting tab's.
            self.channel, self.viewers = place.channel, (place.actor,)
            page = self._open_page()
        self.opened.set()
        return self._page_payload(page)

    def _current_controls(self, page: _Page) -> dict[str, str]:
        """Each control's own id, by the key that the page knows it by, which is its place."""
        return {
            key: f"{message.id}/{component.get('custom_id')}"
            for message in self.env.backend.messages.get(page.channel_id, {}).values()
            for index, root in enumerate(message.components)
            for path, component in _component_paths(root, str(index))
            if (key := _component_key(component, path, message.id))
        }

    def _supply_emoji(self) -> None:
        """simcord throws uploaded emoji away, so they are drawn again."""
        for emoji in self.env.backend.application_emojis.values():
            url = f"{CDN_BASE}/emojis/{emoji.id}.png"
            if url not in self._explicit_assets:
                self._explicit_assets[url] = f"{emoji.name}.png", emoji_images()[emoji.name]()

    def _publish(self, page: _Page, **why: Any) -> None:
        self._supply_emoji()
        self._advance_presentation_time()
        self.viewers, self.locale = (page.viewer,), self.locales.get(page.viewer.id, BRITISH)
        super()._publish(page, **why)
        in_language(self.locale, translate_descriptions, page.command_catalog)
        self._published_at[page.id] = len(self.env.backend.transcript)
        self._controls[page.id, page.revision] = self._current_controls(page)
        if len(self._controls) > REVISIONS_KEPT:
            self._controls.popitem(last=False)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        if self._published_at.get(page.id) != len(self.env.backend.transcript):
            self._publish(page, reason="refresh")
        payload = super()._page_payload(page)
        for key, asset in payload["assets"].items():
            # simcord tells a picture's size only once it is fetched, too late to keep its room.
            if asset["contentType"] == "image/png" and (digest := page.assets[key].digest):
                size = Image.open(io.BytesIO(self._blobs[digest].data)).size
                asset["displayWidth"], asset["displayHeight"] = size
        with speaking(self.locales.get(page.viewer.id)):
            # The page fills in the name.
            words = {word: say(f"demo.page.{word}", name="{name}") for word in _PAGE_WORDS}
        return payload | {"menu": self._people.menu(page.viewer), "words": words}

    async def _action(self, context_id: str | None, body: Any) -> dict[str, Any]:
        async with self.acting:
            page = self._get_page(context_id)
            self.channel = self._channels[page.channel_id]
            if not isinstance(body, Mapping):
                return await super()._action(context_id, body)
            locale = self.locales.get(page.viewer.id)
            try:
                body = in_language(locale, self._as_command, page, body)
            except Refusal as problem:
                # A rejection leaves what was typed in the box, to be put right.
                receipt = self._reject(
                    page,
                    "validation-failed",
                    request_id=body.get("request_id"),
                    sequence=body.get("sequence"),
                )
                return receipt | {"problem": in_language(locale, str, problem)}
            if body.get("kind") == "run_command" and self.before_command:
                await self.before_command(page.viewer, body["path"], body["options"])
            return await super()._action(context_id, self._brought_up_to_date(page, body))

    def _as_command(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """A command typed out with its options runs, as in Discord. simcord would only chat."""
        line = str(body.get("content")).lstrip()
        if body.get("kind") != "send_message" or not line.startswith("/"):
            return body
        offered = page.command_catalog["entries"]
        command, options = understand(line, offered, self._people.known(page.viewer))
        return {
            **body,
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }

    def _brought_up_to_date(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """simcord refuses a click if anything at all has changed. Only its own control matters."""
        if not isinstance(body.get("published_revision"), int):
            return body
        fresh = {**body, "published_revision": page.revision}
        if body.get("kind") in ("click", "select"):
            seen = self._controls.get((page.id, body["published_revision"]), {})
            places = {control: key for key, control in self._current_controls(page).items()}
            # If it has gone, the click must not land on whatever took its place.
            fresh["control_key"] = places.get(seen.get(str(body.get("control_key")), ""))
        return fresh
