"""Sends the requests that go through an interaction's token, which are nearly all of them.

It stands in for discord.py's webhook adapter. That waits 1 s and then 3 s after a server error,
which is too long for an answer, and repeats a follow-up, which can post it twice. Here a failure
is raised at once, and `Api` decides what to try again.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.utils import _from_json, _to_json
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from yarl import URL

RATE_LIMITED_ATTEMPTS = 5
_ERRORS = {403: discord.Forbidden, 404: discord.NotFound}
_JSON = {"Content-Type": "application/json"}
_ESCAPED = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


@asynccontextmanager
async def token_requests(user_agent: str, patience: float) -> AsyncIterator[None]:
    """For every task that is started in the block."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": user_agent},
        timeout=aiohttp.ClientTimeout(total=patience),
    ) as session:
        outer = async_context.set(_Adapter(session))
        try:
            yield
        finally:
            async_context.reset(outer)


class _Adapter(AsyncWebhookAdapter):
    def __init__(self, session: aiohttp.ClientSession) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._session = session

    async def request(
        self,
        route: Route,
        session: aiohttp.ClientSession,
        *,
        payload: dict[str, Any] | None = None,
        multipart: list[dict[str, Any]] | None = None,
        params: dict[str, Any] | None = None,
        **_: Any,
    ) -> Any:
        body, headers = None, None
        if multipart:
            body, headers = _form(multipart)
        elif payload is not None:
            body, headers = _to_json(payload).encode(), _JSON
        url = URL(route.url, encoded=True)
        lock = self._locks.setdefault((route.webhook_id, route.webhook_token), asyncio.Lock())
        for _attempt in range(RATE_LIMITED_ATTEMPTS):
            await lock.acquire()
            wait = 0.0
            try:
                async with self._session.request(
                    route.method, url, data=body, headers=headers, params=params
                ) as response:
                    answer = _parsed(response, await response.read())
                if response.status == 429 and isinstance(answer, dict):
                    wait = answer.get("retry_after", 1)
                    continue
                if response.headers.get("X-RateLimit-Remaining") == "0":
                    wait = float(response.headers.get("X-RateLimit-Reset-After", 1))
            finally:
                # The token's next request sits out a spent limit, rather than this one.
                if wait:
                    asyncio.get_running_loop().call_later(wait, lock.release)
                else:
                    lock.release()
            if response.status < 300:
                return answer
            break
        raise _ERRORS.get(response.status, discord.HTTPException)(response, answer)


def _parsed(response: aiohttp.ClientResponse, body: bytes) -> Any:
    """A proxy's error page is text."""
    is_json = response.headers.get("Content-Type", "").startswith("application/json")
    return _from_json(body) if is_json and body else body.decode(errors="replace")


def _form(parts: list[dict[str, Any]]) -> tuple[bytes, dict[str, str]]:
    """In one piece, as aiohttp's streaming writer costs more than all the rest of a request."""
    boundary, pieces = secrets.token_hex(16), []
    for part in parts:
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="{part["name"]}"'
        if "filename" in part:
            head += f'; filename="{part["filename"].translate(_ESCAPED)}"'
            head += "\r\nContent-Type: application/octet-stream"
        value = part["value"].read() if "filename" in part else part["value"].encode()
        pieces += [head.encode(), b"\r\n\r\n", value, b"\r\n"]
    pieces.append(f"--{boundary}--\r\n".encode())
    return b"".join(pieces), {"Content-Type": f"multipart/form-data; boundary={boundary}"}
