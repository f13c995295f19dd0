"""Every request that a game makes of Discord. Each raises only `Undelivered`."""

import asyncio
import io
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.delivery import payload
from bot.ui.delivery.payload import Json
from bot.ui.delivery.throttle import Throttle, Urgency
from bot.ui.delivery.timing import Timing
from bot.ui.delivery.trouble import Trouble, Undelivered, diagnose
from bot.ui.panel import Download, Message

log = logging.getLogger(__name__)

ATTEMPTS = 3
# Long enough for discord.py's own retries; a hung connection must not hold a message for ever.
PATIENCE = 30
# A token lasts 15 minutes.
TOKEN_SECONDS = 14.5 * 60
ORIGINAL = "@original"

Request = Callable[[Json, list[discord.File]], Awaitable[Any]]


class Token(NamedTuple):
    """An interaction's right to edit its own messages, outside the global rate limit."""

    secret: str
    session: aiohttp.ClientSession
    expires: float

    def __repr__(self) -> str:
        return "Token(hidden)"


class Api:
    def __init__(self, client: discord.Client, timing: Timing, throttle: Throttle) -> None:
        self.throttle = throttle
        self._client = client
        self._timing = timing

    async def send(self, channel_id: int, message: Message, nonce: str, urgency: Urgency) -> int:
        """Discord drops a repeat of the same nonce, so a retry never posts twice."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)

        def request(body: Json, files: list[discord.File]) -> Awaitable[Any]:
            return self._as_bot(route, body | {"nonce": nonce, "enforce_nonce": True}, files)

        async with self.throttle.turn(urgency):
            return int((await self._deliver(request, message))["id"])

    async def edit(
        self, channel_id: int, message_id: int, message: Message, shown: Message | None
    ) -> None:
        """The caller takes the throttle's turn, so that it can send what is newest then."""
        route = _message_route("PATCH", channel_id, message_id)
        await self._deliver(
            lambda body, files: self._as_bot(route, body, files), message, shown, True
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._call(_message_route("DELETE", channel_id, message_id), Urgency.POST)

    async def react(self, channel_id: int, message_id: int, emoji: str) -> None:
        route = Route(
            "PUT",
            "/channels/{channel_id}/messages/{message_id}/reactions/{emoji}/@me",
            channel_id=channel_id,
            message_id=message_id,
            emoji=emoji,
        )
        await self._call(route, Urgency.RACE)

    async def open_thread(self, channel_id: int, name: str) -> int:
        route = Route("POST", "/channels/{channel_id}/threads", channel_id=channel_id)
        body = {"name": name, "type": 11, "auto_archive_duration": 1440}
        async with self.throttle.turn(Urgency.POST):
            thread = await self.attempt(lambda: self._as_bot(route, body, []), attempts=1)
        return int(thread["id"])

    async def answer(
        self,
        interaction_id: int,
        token: Token,
        kind: discord.InteractionResponseType,
        content: Message | Json | None,
        flags: int = 0,
    ) -> int | None:
        """Answer an interaction. Gives the id of a new message."""
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction_id,
            webhook_token=token.secret,
        )
        posts = kind is discord.InteractionResponseType.channel_message
        params = {"with_response": "true"} if posts else None

        def request(data: Json | None, files: list[discord.File]) -> Awaitable[Any]:
            body: Json = {"type": kind.value} | ({"data": data} if data else {})
            return self._by_token(route, token, body, files, params)

        if content is None or isinstance(content, dict):
            await self.attempt(lambda: request(content, []))
            return None
        answered = await self._deliver(request, content, editing=not posts, flags=flags)
        return int(answered["resource"]["message"]["id"]) if posts else None

    async def answered_with(self, token: Token) -> int | None:
        """The id of the message that answered an interaction. None while it is a placeholder."""
        route = self._token_route("GET", token, ORIGINAL)
        message = await self.attempt(lambda: self._by_token(route, token, None, []))
        return None if message["flags"] & payload.LOADING else int(message["id"])

    async def follow_up(self, token: Token, message: Message) -> int:
        """A further private message. It has no nonce, so it is not tried again here."""
        route = self._token_route("POST", token)
        sent = await self._deliver(
            lambda body, files: self._by_token(route, token, body, files, {"wait": "true"}),
            message,
            flags=payload.EPHEMERAL,
            attempts=1,
        )
        return int(sent["id"])

    async def edit_own(
        self, token: Token, message_id: int | str, message: Message, shown: Message | None = None
    ) -> int:
        route = self._token_route("PATCH", token, message_id)
        edited = await self._deliver(
            lambda body, files: self._by_token(route, token, body, files), message, shown, True
        )
        return int(edited["id"])

    async def delete_own(self, token: Token, message_id: int) -> None:
        route = self._token_route("DELETE", token, message_id)
        await self.attempt(lambda: self._by_token(route, token, None, []))

    async def _deliver(
        self,
        request: Request,
        message: Message,
        shown: Message | None = None,
        editing: bool = False,
        flags: int = 0,
        attempts: int = ATTEMPTS,
    ) -> Any:
        """Send a message, uploading only files that changed, or else its bare text."""

        def attempt(message: Message) -> Awaitable[Any]:
            body, files = payload.body(message), payload.files_of(message)
            body["flags"] |= flags
            if editing and body["flags"] & payload.BOXED:
                body["content"] = None
            if shown is not None and files == payload.files_of(shown):
                files = []
            elif files or editing:
                body["attachments"] = [{"id": at, "filename": f.name} for at, f in enumerate(files)]
            contents = {f.name: f.content if isinstance(f, Download) else f.draw() for f in files}
            return self.attempt(
                lambda: request(
                    body, [discord.File(io.BytesIO(c), n) for n, c in contents.items()]
                ),
                attempts,
            )

        try:
            return await attempt(message)
        except Undelivered as failure:
            kept = shown is not None and payload.files_of(message) == payload.files_of(shown) != []
            if failure.trouble is Trouble.INVALID and kept:
                # Discord does not document whether an edit may name a file uploaded earlier.
                return await self._deliver(request, message, None, editing)
            if failure.trouble is Trouble.INVALID:
                log.warning("Discord refused a message: %s", failure)
            fallback = payload.bare(message)
            if failure.trouble not in (Trouble.INVALID, Trouble.NO_ACCESS) or fallback == message:
                raise
        return await attempt(fallback)

    async def _call(self, route: Route, urgency: Urgency) -> None:
        async with self.throttle.turn(urgency):
            await self.attempt(lambda: self._client.http.request(route))

    async def attempt(self, request: Callable[[], Awaitable[Any]], attempts: int = ATTEMPTS) -> Any:
        """discord.py retries 429 and most 5xx itself, but not 503 or a broken connection."""
        for attempt in range(1, attempts + 1):
            try:
                async with asyncio.timeout(PATIENCE):
                    return await request()
            except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as e:
                failure = diagnose(e)
            if failure.trouble is not Trouble.UNAVAILABLE or attempt == attempts:
                break
            await asyncio.sleep(self._timing.retry_after * attempt)
        raise failure

    def _as_bot(self, route: Route, body: Json, files: list[discord.File]) -> Awaitable[Any]:
        if files:
            return self._client.http.request(route, files=files, form=_form(body, files))
        return self._client.http.request(route, json=body)

    @staticmethod
    def _by_token(
        route: Route,
        token: Token,
        body: Json | None,
        files: list[discord.File],
        params: Json | None = None,
    ) -> Awaitable[Any]:
        request = async_context.get().request
        if files:
            form = _form(body, files)
            return request(route, token.session, multipart=form, files=files, params=params)
        return request(route, token.session, payload=body, params=params)

    def _token_route(self, method: str, token: Token, message_id: int | str | None = None) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}"
        return Route(
            method,
            path if message_id is None else f"{path}/messages/{message_id}",
            webhook_id=self._client.application_id,
            webhook_token=token.secret,
        )


def _message_route(method: str, channel_id: int, message_id: int) -> Route:
    path = "/channels/{channel_id}/messages/{message_id}"
    return Route(method, path, channel_id=channel_id, message_id=message_id)


def _form(body: Json | None, files: list[discord.File]) -> list[Json]:
    uploads = (
        {
            "name": f"files[{at}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for at, file in enumerate(files)
    )
    return [{"name": "payload_json", "value": json.dumps(body)}, *uploads]
