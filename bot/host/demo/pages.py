"""Serves simcord's page, with the files in page/ added and a few of its lines replaced."""

from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord import SetupError
from simcord.preview._server import PreviewServer

ADDED = {
    "/preview.css": ["look.css"],
    "/app.js": ["countdown.js", "press.js", "follow.js", "places.js", "typing.js"],
}
REPLACED = {
    "/": {"<title>SimCord Preview": "<title>Slapdeck demo"},
    "/app.js": {'request("/api/pages",': 'request("/api/pages" + location.search,'},
    # Half a second between looks is a long time in a slap race.
    "/session.js": {"interval = 500": "interval = 150"},
    "/text.js": {
        "parent.append(time);": "time.dataset.style = style; parent.append(time);",
        '"command-mention", token.label || ""));': '"command-mention", token.label || ""));'
        'if (token.kind === "channel") target.lastChild.dataset.place = token.id;',
    },
    "/messages.js": {
        "root.append(summary);": "summary.dataset.place = thread.id; root.append(summary);"
    },
    # follow.js decides whether the reader has left the bottom.
    "/timeline.js": {
        "ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight <= 1": (
            '!ui.timeline.classList.contains("away")'
        )
    },
    "/commands.js": {
        # The best match for what is typed is the one that Enter takes.
        "query = value.slice(1);": (
            "if (query !== value.slice(1)) activeKey = null; query = value.slice(1);"
        ),
        # Enter runs a picked command, where it would add an option or choose a value again.
        "if (listItems.length) suggestionListbox": (
            "if (listItems.length && !optional) suggestionListbox"
        ),
        "renderCompose({ focus: Boolean(next) });": (
            "document.activeElement.blur(); renderCompose({ focus: true });"
        ),
        # Enter sends a command that is typed in full and needs no option, and does not pick it.
        'if (["ArrowDown", "ArrowUp", "Enter", "Tab"].includes(event.key)) {': """
        const picked = matches.find((entry) => entry.key === activeKey);
        const whole = !picked || picked.invocation === query.trim().toLowerCase()
          && !picked.options.some((option) => option.required);
        if (event.key === "Enter" && whole) { closeBrowse(); return false; }
        if (["ArrowDown", "ArrowUp", "Enter", "Tab"].includes(event.key)) {""",
    },
}


class PageServer(PreviewServer):
    preview: Any

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for old, new in REPLACED.get(request.path, {}).items():
            response.text = response.text.replace(old, new)
        for name in ADDED.get(request.path, ()):
            response.text += (files(__package__) / "page" / name).read_text("utf-8")
        if request.path.startswith("/fonts/"):
            # Going to another place loads the page again, and the fonts are most of it.
            response.headers["Cache-Control"] = "max-age=86400"
            del response.headers["Pragma"]
        return response

    async def _pages(self, request: Any) -> Any:
        """The address says who a tab is and where, so a reload changes neither."""
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        try:
            who, where = request.query.get("as"), request.query.get("in")
            shown = await self.preview.open_tab(
                who, where, request.headers.get("Accept-Language", "")
            )
        except SetupError:
            raise web.HTTPBadRequest from None
        return web.json_response(shown, headers=self._SECURITY_HEADERS)
