"""simcord's preview page, made fit to play in: live, uncluttered, and losing no click."""

import asyncio
import io
import re
from collections import OrderedDict
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from PIL import Image
from simcord import Env, SetupError
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._media import MediaWorker, _process_media
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.games.shedding.art.emoji import emoji_images
from bot.panels.art import icons
from bot.panels.art.canvas import Canvas, png
from bot.panels.art.colors import LOOKS, WHITE

REVISIONS_KEPT = 200

_ADDED = {"/preview.css": ["look.css"], "/app.js": ["countdown.js", "press.js"]}
_REPLACED = {
    "/": ("<title>SimCord Preview", "<title>Slapdeck demo"),
    # Half a second between looks is a long time in a slap race.
    "/session.js": ("interval = 500", "interval = 150"),
    "/text.js": ("parent.append(time);", "time.dataset.style = style; parent.append(time);"),
}


def typed_command(line: str) -> tuple[str, dict[str, object]]:
    """The name and options in a line such as "/play game:swap computers:3"."""
    name, *parts = re.split(r"\s+(\w+):\s*", line.strip().removeprefix("/"))
    options: dict[str, object] = {}
    for option, value in zip(parts[::2], parts[1::2], strict=True):
        truth = {"true": True, "false": False}.get(value.lower(), value)
        options[option] = int(value) if value.isdecimal() else truth
    return name, options


def _avatar() -> bytes:
    canvas = Canvas(128, 128, LOOKS["red"].ink)
    canvas.icon(icons.HAND, (64, 64), 80, WHITE)
    return png(canvas.finish())


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for name in _ADDED.get(request.path, ()):
            response.text += (files(__package__) / "page" / name).read_text("utf-8")
        if request.path in _REPLACED:
            response.text = response.text.replace(*_REPLACED[request.path])
        return response


class _Decoder(MediaWorker):
    """simcord starts a process for each picture, which takes seconds for a hand of emoji."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> Any:
        return await asyncio.to_thread(_process_media, blob, media_time)


class Window(Preview):
    """One channel as one person sees it. Enter it with `async with`, then open its `url`."""

    # A tab left in the background must still work when the person comes back to it.
    _PAGE_LEASE_SECONDS = 86_400.0

    def __init__(self, env: Env, channel: Any, person: Any, port: int = 0) -> None:
        super().__init__(
            env,
            channel,
            (person,),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-GB",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        me = env.backend.bot_user
        me.name, me.avatar = "Slapdeck", "hand"
        self._explicit_assets[f"{CDN_BASE}/avatars/{me.id}/hand.png"] = "hand.png", _avatar()
        self._server = _Server(self, port)
        self._media_worker = _Decoder()
        self.opened = asyncio.Event()
        # Held by whoever acts as the person, because simcord takes one action at a time.
        self.acting = asyncio.Lock()
        self._published_at: dict[str, int] = {}
        self._controls: OrderedDict[tuple[str, int], dict[str, str]] = OrderedDict()

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message in focus, the page follows the newest, as Discord does."""

    def _open_page(self, *args: Any) -> _Page:
        page = super()._open_page(*args)
        self.opened.set()
        return page

    def _current_controls(self) -> dict[str, str]:
        """Each control's own id, by the key that the page knows it by, which is its place."""
        return {
            key: f"{message.id}/{component.get('custom_id')}"
            for message in self.env.backend.messages.get(self.channel.id, {}).values()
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
        super()._publish(page, **why)
        self._published_at[page.id] = len(self.env.backend.transcript)
        self._controls[page.id, page.revision] = self._current_controls()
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
        return payload

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.acting:
            return await super()._action(context_id, self._brought_up_to_date(context_id, body))

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """A command typed out with its options runs, as in Discord. simcord would only chat."""
        plan = super()._prepare_action(page, kind, body)
        if kind != "send_message" or not body["content"].lstrip().startswith("/"):
            return plan

        async def run_typed(action: Any, cursor: int) -> Any:
            name, options = typed_command(body["content"])
            try:
                answer = page.viewer.slash(self.channel, name, **options)
                return await self._run_interaction_action(page, action, cursor, answer)
            except SetupError:
                return await plan(action, cursor)

        return run_typed

    def _brought_up_to_date(self, context_id: str | None, body: Any) -> Any:
        """simcord refuses a click if anything at all has changed. Only its own control matters."""
        page = self._get_page(context_id)
        if not isinstance(body, Mapping) or not isinstance(body.get("published_revision"), int):
            return body
        fresh = {**body, "published_revision": page.revision}
        if body.get("kind") in ("click", "select"):
            seen = self._controls.get((page.id, body["published_revision"]), {})
            places = {control: key for key, control in self._current_controls().items()}
            # If it has gone, the click must not land on whatever took its place.
            fresh["control_key"] = places.get(seen.get(str(body.get("control_key")), ""))
        return fresh
