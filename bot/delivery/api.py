"""Every request that a game makes of Discord. Each raises only `Undelivered`."""

import asyncio
import io
import json
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
from discord import InteractionResponseType as Kind
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.delivery import payload
from bot.delivery.errors import Problem, Undelivered, diagnose
from bot.delivery.patience import answer_within
from bot.delivery.payload import Json
from bot.delivery.sent import Handle, Sent, Token
from bot.delivery.throttle import Throttle, Urgency
from bot.delivery.timing import Timing
from bot.panels.panel import Message

log = logging.getLogger(__name__)

T = TypeVar("T")

ATTEMPTS = 3
# An answer has three seconds, so it is tried more often, with shorter waits.
ANSWER_ATTEMPTS = 6
RECENT_MESSAGES = 50
_PUBLIC_THREAD, _ANNOUNCEMENT_THREAD = 11, 10

Request = Callable[[Json, list[discord.File]], Awaitable[Any]]


class Api:
    def __init__(self, client: discord.Client, timing: Timing, throttle: Throttle) -> None:
        self.throttle = throttle
        self._client = client
        self._timing = timing

    async def send(self, channel_id: int, message: Message, nonce: str, urgency: Urgency) -> Sent:
        """Discord drops a repeat of the same nonce, so a retry never posts twice."""
        route = _channel_route("POST", channel_id, "/messages")

        def request(body: Json, files: list[discord.File]) -> Awaitable[Any]:
            return self._as_bot(route, body | {"nonce": nonce, "enforce_nonce": True}, files)

        async with self.throttle.turn(urgency):
            return await self._deliver(request, message)

    async def send_direct(self, user_id: int, message: Message, nonce: str) -> None:
        route, body = Route("POST", "/users/@me/channels"), {"recipient_id": str(user_id)}
        async with self.throttle.turn(Urgency.POST):
            channel = await self.attempt(lambda: self._as_bot(route, body, []))
        await self.send(int(channel["id"]), message, nonce, Urgency.POST)

    async def edit(
        self, channel_id: int, message_id: int, message: Message, shown: Sent | None
    ) -> Sent:
        """The caller takes the throttle's turn, so that it can send what is newest then."""
        route = _message_route("PATCH", channel_id, message_id)
        return await self._deliver(partial(self._as_bot, route), message, shown, editing=True)

    async def look_at(self, channel_id: int) -> None:
        """Fails if the bot is shut out. Permissions do not show that for a private thread."""
        await self._call(_channel_route("GET", channel_id), Urgency.POST)

    async def recent(self, channel_id: int, urgency: Urgency) -> list[discord.Message]:
        """Newest first."""
        channel = self._client.get_partial_messageable(channel_id)

        async def request() -> list[discord.Message]:
            return [message async for message in channel.history(limit=RECENT_MESSAGES)]

        async with self.throttle.turn(urgency):
            messages: list[discord.Message] = await self.attempt(request)
        return messages

    def wrote(self, message: discord.Message) -> bool:
        return message.author == self._client.user

    async def delete(
        self, channel_id: int, message_id: int, urgency: Urgency = Urgency.POST
    ) -> None:
        await self._call(_message_route("DELETE", channel_id, message_id), urgency)

    async def react(self, channel_id: int, message_id: int, emoji: str) -> None:
        route = Route(
            "PUT",
            "/channels/{channel_id}/messages/{message_id}/reactions/{emoji}/@me",
            channel_id=channel_id,
            message_id=message_id,
            emoji=emoji,
        )
        await self._call(route, Urgency.RACE)

    async def open_thread(self, channel: discord.TextChannel, name: str, slow: bool = False) -> int:
        route = _channel_route("POST", channel.id, "/threads")
        kind = _ANNOUNCEMENT_THREAD if channel.is_news() else _PUBLIC_THREAD
        # Buttons can fail in an archived thread, so a slow table's gets the longest life.
        minutes = 10080 if slow else 1440
        body = {"name": name, "type": kind, "auto_archive_duration": minutes}
        async with self.throttle.turn(Urgency.POST):
            thread = await self.attempt(lambda: self._as_bot(route, body, []), attempts=1)
        return int(thread["id"])

    async def close_thread(self, thread_id: int, delete: bool) -> None:
        """Deleting takes Manage Threads, but the bot may always archive its own."""
        if delete:
            await self._call(_channel_route("DELETE", thread_id), Urgency.POST)
        else:
            await self._call(
                _channel_route("PATCH", thread_id), Urgency.POST, json={"archived": True}
            )

    async def scheduled_events(self, guild_id: int) -> list[Json]:
        events: list[Json] = await self._call(_events_route("GET", guild_id), Urgency.EDIT)
        return events

    async def add_scheduled_event(self, guild_id: int, event: Json) -> None:
        route = _events_route("POST", guild_id)
        async with self.throttle.turn(Urgency.EDIT):
            await self.attempt(lambda: self._as_bot(route, event, []), attempts=1)

    async def delete_scheduled_event(self, guild_id: int, event_id: int) -> None:
        await self._call(_events_route("DELETE", guild_id, event_id), Urgency.EDIT)

    async def signal(self, token: Token, kind: Kind, data: Json | None) -> None:
        """Answer an interaction with something other than a message."""
        await self.attempt(lambda: self._call_back(token, kind, data, []), ANSWER_ATTEMPTS)

    async def answer(self, token: Token, message: Message, flags: int, editing: int | None) -> Sent:
        """Answer an interaction with a new message, or by `editing` the tapped one."""

        async def request(data: Json, files: list[discord.File]) -> Any:
            if editing:
                await self._call_back(token, Kind.message_update, data, files)
                return {"id": editing}
            answer = await self._call_back(token, Kind.channel_message, data, files)
            return answer["resource"]["message"]

        sent = await self._deliver(
            request, message, editing=bool(editing), flags=flags, attempts=ANSWER_ATTEMPTS
        )
        return sent._replace(handle=Handle(token))

    async def answered_with(self, token: Token) -> int | None:
        """The id of the message that answered an interaction. None while it is a placeholder."""
        route = self._own_route("GET", Handle(token))
        message = await self.attempt(lambda: self._by_token(route, token, None, []))
        return None if message["flags"] & payload.LOADING else int(message["id"])

    async def follow_up(
        self, token: Token, message: Message, public: bool = False, insist: bool = False
    ) -> Sent:
        """A further message. It has no nonce, so `insist` only where two are better than none."""
        if token.follow_ups < 1:
            raise Undelivered(Problem.TOKEN_DEAD)
        token.follow_ups -= 1
        request = partial(
            self._by_token, self._token_route("POST", token), token, params={"wait": "true"}
        )
        sent = await self._deliver(
            request,
            message,
            flags=0 if public else payload.EPHEMERAL,
            attempts=ATTEMPTS if insist else 1,
        )
        return sent._replace(handle=Handle(token, sent.id))

    async def edit_own(self, handle: Handle, message: Message, shown: Sent | None = None) -> Sent:
        request = partial(self._by_token, self._own_route("PATCH", handle), handle.token)
        return (await self._deliver(request, message, shown, editing=True))._replace(handle=handle)

    async def delete_own(self, handle: Handle) -> bool:
        """Whether the message is gone."""
        if not handle.works(discord.utils.utcnow().timestamp()):
            return False
        route = self._own_route("DELETE", handle)
        try:
            await self.attempt(lambda: self._by_token(route, handle.token, None, []))
        except Undelivered as failure:
            return failure.problem is Problem.MESSAGE_GONE
        return True

    async def _deliver(
        self,
        request: Request,
        message: Message,
        shown: Sent | None = None,
        editing: bool = False,
        flags: int = 0,
        attempts: int = ATTEMPTS,
    ) -> Sent:
        """Send a message, uploading only files that it lacks, or else its bare text."""
        names = {file.name for file in payload.files_of(message)}
        held = {name: at for name, at in shown.files.items() if name in names} if shown else {}

        async def attempt(form: Message) -> Sent:
            body, files = payload.body(form), payload.files_of(form)
            body["flags"] |= flags
            if editing and body["flags"] & payload.BOXED:
                body["content"] = None
            kept = {file.name: held[file.name] for file in files if file.name in held}
            new = {f.name: payload.content(f) for f in files if f.name not in held}
            if files or editing:
                listed = (*((at, name) for name, at in kept.items()), *enumerate(new))
                body["attachments"] = [{"id": at, "filename": name} for at, name in listed]
            answer = await self.attempt(
                lambda: request(body, [discord.File(io.BytesIO(c), n) for n, c in new.items()]),
                attempts,
            )
            return Sent(int(answer["id"]), message, payload.picture_ids(form, answer))

        try:
            return await attempt(message)
        except Undelivered as failure:
            if failure.problem is Problem.INVALID and held:
                # A file that was to be kept may have gone.
                return await self._deliver(request, message, None, editing)
            if failure.problem is Problem.INVALID:
                log.warning("Discord refused a message: %s", failure)
            fallback = payload.bare(message)
            if failure.problem not in (Problem.INVALID, Problem.NO_ACCESS) or fallback == message:
                raise
            return (await attempt(fallback))._replace(stripped=failure)

    def _call_back(
        self,
        token: Token,
        kind: Kind,
        data: Json | None,
        files: list[discord.File],
    ) -> Awaitable[Any]:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=token.interaction_id, webhook_token=token.secret)
        body: Json = {"type": kind.value} | ({"data": data} if data else {})
        params = {"with_response": "true"} if kind is Kind.channel_message else None
        return self._by_token(route, token, body, files, params)

    async def _call(self, route: Route, urgency: Urgency, **body: Any) -> Any:
        async with self.throttle.turn(urgency):
            return await self.attempt(lambda: self._client.http.request(route, **body))

    async def attempt(self, request: Callable[[], Awaitable[Any]], attempts: int = ATTEMPTS) -> Any:
        """A 429 is retried further down, and so are most 5xx of a request made as the bot."""
        step = self._timing.retry_after / (4 if attempts > ATTEMPTS else 1)
        for attempt in range(1, attempts + 1):
            try:
                async with answer_within(self._timing.patience):
                    return await request()
            except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as e:
                failure = diagnose(e)
            if failure.problem is not Problem.UNAVAILABLE or attempt == attempts:
                break
            await asyncio.sleep(step * attempt)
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

    def _own_route(self, method: str, handle: Handle) -> Route:
        return self._token_route(
            method, handle.token, f"/messages/{handle.follow_up or '@original'}"
        )

    def _token_route(self, method: str, token: Token, rest: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        return Route(
            method, path, webhook_id=self._client.application_id, webhook_token=token.secret
        )


async def unless_slow(seconds: float, request: Coroutine[Any, Any, T]) -> T:
    """Stop waiting for a request that sits out a long rate limit, without cancelling it."""
    try:
        return await asyncio.wait_for(asyncio.shield(request), seconds)
    except TimeoutError:
        raise Undelivered(Problem.UNAVAILABLE, "(no answer in time)") from None


def _channel_route(method: str, channel_id: int, rest: str = "") -> Route:
    return Route(method, "/channels/{channel_id}" + rest, channel_id=channel_id)


def _events_route(method: str, guild_id: int, event_id: int | None = None) -> Route:
    path = "/guilds/{guild_id}/scheduled-events" + ("/{event_id}" if event_id else "")
    return Route(method, path, guild_id=guild_id, event_id=event_id)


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
