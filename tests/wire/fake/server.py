"""The server itself, and what a server's owner can do to its channels."""

import asyncio
import json
import math
import os
import re
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

from aiohttp import web

from tests.wire.fake import checks, payloads
from tests.wire.fake.faults import RESET, Fault, Faults
from tests.wire.fake.gateway import Gateway
from tests.wire.fake.limits import GLOBAL, RateLimits, TooMany
from tests.wire.fake.messages import Files, Invalid, Messages, Undocumented
from tests.wire.fake.person import Person
from tests.wire.fake.rest import ROUTES, Call, Route
from tests.wire.fake.world import (
    PUBLIC_THREAD,
    TEXT_CHANNEL,
    ApiError,
    Channel,
    Guild,
    Interaction,
    Json,
    Message,
    User,
    snowflake,
)

API = "/api/v10"


class Request(NamedTuple):
    at: float
    method: str
    # As in the OpenAPI description, so it holds no id or token.
    route: str
    status: int
    size: int
    # Counts towards the global limit.
    counted: bool
    injected: bool


class FakeDiscord:
    """Use with `async with`. `latency` is a round trip, in seconds."""

    def __init__(
        self, *, latency: float = 0, limits: bool = True, shards: int = 1, max_concurrency: int = 1
    ) -> None:
        self.latency, self.shards, self.max_concurrency = latency, shards, max_concurrency
        self.limits = RateLimits() if limits else None
        self.token = f"MTMwMDAwMDAwMDAwMDAwMDAwMA.fake00.{secrets.token_hex(19)}"
        self.faults = Faults()
        self.gateway = Gateway(self)
        self.messages = Messages(self)
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        # By token, oldest first.
        self.interactions: dict[str, Interaction] = {}
        self.nonces: dict[str, tuple[float, Message]] = {}
        self.commands: list[Json] = []
        self.emojis: dict[str, Json] = {}
        self.requests: list[Request] = []
        # Each is shown every request before it takes effect.
        self.listeners: list[Callable[[Route, Call], None]] = []
        self._invalid: list[str] = []
        self._banned_until = 0.0
        path = os.environ.get("SLAPDECK_TEST_OPENAPI")
        self._description = checks.Description(path) if path else None

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 * 1024 * 1024)
        app.router.add_get("/gateway{slash:/?}", self.gateway.connect)
        app.router.add_get("/attachments/{id}/{name}", self._download)
        for route in ROUTES:
            app.router.add_route(route.method, API + route.path, partial(self._serve, route))
        app.router.add_route("*", "/{path:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = self.url + API
        self.gateway_url = self.url.replace("http", "ws") + "/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    def add_guild(self, name: str = "Game night", **traits: Any) -> Guild:
        """Servers fall on shards in turn: the first on shard 0, the second on shard 1."""
        # 720720 divides by every shard count up to 16.
        guild = Guild((720720 * 400_000 + len(self.guilds)) << 22, name, **traits)
        guild.members[payloads.BOT.id] = payloads.BOT
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild_create(guild))
        return guild

    def add_channel(
        self,
        guild: Guild,
        name: str = "cards",
        *,
        nsfw: bool = False,
        parent: Channel | None = None,
        kind: int | None = None,
        joined: bool = True,
    ) -> Channel:
        kind = kind or (PUBLIC_THREAD if parent else TEXT_CHANNEL)
        channel = Channel(guild, name, nsfw, parent, kind, joined)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        self._tell(channel, "CREATE")
        return channel

    def add_dm(self, kind: int) -> Channel:
        """With the bot, or a group of people one of whom has added the app to their account."""
        guild = self.add_guild("", has_bot=False, installed=False, is_dm=True)
        return self.add_channel(guild, kind=kind)

    def add_person(self, guild: Guild, name: str, *, moderator: bool = False) -> Person:
        user = User(name, snowflake(), moderator=moderator)
        guild.members[user.id] = user
        return Person(self, user)

    def change(self, channel: Channel, **fields: Any) -> None:
        """Set `nsfw`, `denied`, `joined`, `archived` or `locked`."""
        vars(channel).update(fields)
        self._tell(channel, "UPDATE")

    def delete_channel(self, channel: Channel) -> None:
        channel.guild.channels.remove(channel)
        del self.channels[channel.id]
        self._tell(channel, "DELETE")

    def _tell(self, channel: Channel, what: str) -> None:
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{what}"
        if channel.joined:
            self.gateway.dispatch(channel.guild, event, payloads.gateway_channel(channel))

    def limit_globally(self, seconds: float) -> None:
        """Answer every request that counts with a global 429, for this long."""
        self._banned_until = time.monotonic() + seconds

    def react(self, message: Message, user: User, emoji: str) -> None:
        """Sends the event even for a repeat, as Discord sometimes does."""
        channel = message.channel
        message.reactions.setdefault(emoji, set()).add(user)
        channel.changed.set()
        event = {
            "user_id": str(user.id),
            "guild_id": str(channel.guild.id),
            "channel_id": str(channel.id),
            "message_id": str(message.id),
            "message_author_id": str(message.author.id),
            "member": payloads.member(channel.guild, user),
            "emoji": {"id": None, "name": emoji},
            "burst": False,
            "type": 0,
        }
        self.gateway.dispatch(channel.guild, "MESSAGE_REACTION_ADD", event)

    def age_tokens(self, seconds: float) -> None:
        for interaction in self.interactions.values():
            interaction.expires_at -= seconds

    def forget(self) -> None:
        """Drop the record of requests, and all that belonged to deleted channels."""
        self.requests.clear()
        self.interactions = {
            token: tap
            for token, tap in self.interactions.items()
            if tap.channel.id in self.channels
        }

    def missed(self) -> list[Interaction]:
        """Interactions that reached a connected bot and had no answer in 3 s."""
        return [i for i in self.interactions.values() if i.overdue and not i.excused]

    def rate_limited(self) -> list[Request]:
        return [r for r in self.requests if r.status == 429 and not r.injected]

    def invalid(self) -> list[str]:
        """Requests that no correct bot would make."""
        if self._description:
            self._invalid += self._description.problems()
        return self._invalid

    def check(self) -> None:
        """Fail if the bot sent anything invalid or missed a deadline."""
        problems = self.invalid() + [f"no answer in time to {late}" for late in self.missed()]
        assert not problems, "\n".join(problems)

    async def _download(self, request: web.Request) -> web.Response:
        content = self.messages.files.get(request.match_info["id"])
        return web.Response(status=404 if content is None else 200, body=content)

    async def _unknown(self, request: web.Request) -> web.Response:
        self._invalid.append(f"unknown route {request.method} {request.path}")
        return _json(404, {"code": 0, "message": "404: Not Found"})

    async def _serve(self, route: Route, request: web.Request) -> web.Response:
        arrived = time.monotonic()
        try:
            body, files = await _read(request)
        except ConnectionError:
            # The bot was killed in mid-upload.
            return web.Response(status=400)
        call = Call(self, dict(request.match_info), dict(request.query), body, files)
        for listener in self.listeners:
            listener(route, call)
        line = f"{route.method} {request.path.removeprefix(API)}"
        fault = self.faults.strike(line, self._message_id(call) if self.faults.planned else None)
        await self._travel(fault.delay if fault and not fault.after else 0)
        if fault and fault.status is not None:
            if fault.after:
                self._respond(route, request, call)
            response = _spoiled(fault)
        else:
            response = self._respond(route, request, call)
        size, counted = request.content.total_bytes, not route.by_token
        self.requests.append(
            Request(arrived, route.method, route.path, response.status, size, counted, bool(fault))
        )
        await self._travel(fault.delay if fault and fault.after else 0)
        if fault and fault.status == RESET and request.transport:
            request.transport.abort()
        return response

    def _message_id(self, call: Call) -> int | None:
        if "message_id" in call.path:
            return int(call.path["message_id"])
        interaction = self.interactions.get(call.path.get("webhook_token", ""))
        return interaction.original.id if interaction and interaction.original else None

    async def _travel(self, extra: float) -> None:
        if seconds := self.latency / 2 + extra:
            await asyncio.sleep(seconds)

    def _respond(self, route: Route, request: web.Request, call: Call) -> web.Response:
        headers: dict[str, str] = {}
        try:
            if not route.by_token and request.headers.get("Authorization") != f"Bot {self.token}":
                raise ApiError(401, 0, "401: Unauthorized")
            if not route.by_token and (wait := self._banned_until - time.monotonic()) > 0:
                raise TooMany(wait, GLOBAL)
            if self.limits and not route.by_token:
                self.limits.spend_global()
            if self.limits and route.limit:
                owner = call.path.get("channel_id") or call.path["webhook_token"]
                headers = self.limits.spend(route.limit, owner)
            if self._description:
                self._description.note(route.method, route.path, call.body)
            result = route.handler(call)
        except TooMany as refusal:
            return _too_many(refusal)
        except ApiError as error:
            if isinstance(error, Invalid | Undocumented):
                self._invalid.append(f"{route.method} {route.path}: {error}")
            return _json(error.status, {"code": error.code, "message": str(error)}, headers)
        if result is None:
            return web.Response(status=204, headers=headers)
        return _json(200, result, headers)


async def _read(request: web.Request) -> tuple[Any, Files]:
    raw = await request.read()
    if request.content_type != "multipart/form-data":
        return json.loads(raw) if raw else None, {}
    # By hand, since aiohttp's streaming reader costs more than all the rest of a request.
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    body, files = {}, {}
    for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        if upload := re.search(r'name="files\[(\d+)\]"; filename="(.*?)"', head.decode()):
            files[int(upload[1])] = upload[2], content
        else:
            body = json.loads(content)
    return body, files


def _json(status: int, value: Any, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py parses only this exact type, and retries a 429 only if it has a Via header.
    fixed = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(
        status=status, body=json.dumps(value).encode(), headers=fixed | (headers or {})
    )


def _too_many(refusal: TooMany) -> web.Response:
    body = {
        "message": "You are being rate limited.",
        "retry_after": round(refusal.wait + 0.0005, 3),
        "global": "X-RateLimit-Global" in refusal.headers,
    }
    return _json(429, body, refusal.headers | {"Retry-After": str(math.ceil(refusal.wait))})


def _spoiled(fault: Fault) -> web.Response:
    if fault.status == 429:
        return _too_many(TooMany(0.3, {"X-RateLimit-Scope": "shared"}))
    return _json(fault.status or 500, {"code": fault.code, "message": "Injected fault"})
