"""The gateway: sessions, shards, and replay on RESUME."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aiohttp import WSMsgType, web
from discord import Intents

from tests.wire.fake import payloads
from tests.wire.fake.world import DEADLINE, Guild, Json

if TYPE_CHECKING:
    from tests.wire.fake.server import FakeDiscord

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
IDENTIFY_SECONDS = 5
_PRIVILEGED = Intents(members=True, presences=True, message_content=True).value
_NEEDS = {
    "MESSAGE_CREATE": Intents.guild_messages.flag,
    "MESSAGE_UPDATE": Intents.guild_messages.flag,
    "MESSAGE_DELETE": Intents.guild_messages.flag,
    "MESSAGE_REACTION_ADD": Intents.guild_reactions.flag,
}


@dataclass(eq=False)
class Link:
    """One websocket. Frames queue here so that events can be sent without awaiting."""

    socket: web.WebSocketResponse
    request: web.Request
    outbox: asyncio.Queue[tuple[float, str]] = field(default_factory=asyncio.Queue)

    def send(self, frame: str, delay: float = 0) -> None:
        self.outbox.put_nowait((time.monotonic() + delay, frame))

    async def write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                due, frame = await self.outbox.get()
                if (wait := due - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await self.socket.send_str(frame)


@dataclass(eq=False)
class Session:
    shard: int
    shard_count: int
    intents: int
    link: Link | None
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    sent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=2000))

    def serves(self, guild: Guild) -> bool:
        return guild.shard(self.shard_count) == self.shard

    def dispatch(self, event: str, data: Json, delay: float = 0) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.link:
            self.link.send(frame, delay)


class Gateway:
    def __init__(self, discord: "FakeDiscord") -> None:
        self._discord = discord
        self.sessions: list[Session] = []
        # When each IDENTIFY was accepted, and for which shard.
        self.identifies: list[tuple[float, int]] = []
        self.early_identifies = 0
        self.resumes = 0
        # New connections hang while this is clear.
        self.reachable = asyncio.Event()
        self.reachable.set()

    def online(self, guild: Guild) -> bool:
        return any(session.link and session.serves(guild) for session in self.sessions)

    def dispatch(self, guild: Guild, event: str, data: Json) -> None:
        if not guild.has_bot and event != "INTERACTION_CREATE":
            return
        needs = _NEEDS.get(event, 0)
        channel = self._discord.channels.get(int(data["channel_id"])) if needs else None
        if channel and not channel.open_to_bot:
            return
        for session in self.sessions:
            if session.serves(guild) and session.intents & needs == needs:
                session.dispatch(event, data, self._discord.latency / 2)

    def drop(self, *, resumable: bool = True) -> None:
        """Cut every connection. Unless resumable, the bot must IDENTIFY and misses events."""
        for session in self.sessions:
            if session.link and session.link.request.transport:
                session.link.request.transport.abort()
            self._cut_off(session)
        if not resumable:
            self.sessions.clear()

    def _cut_off(self, session: Session) -> None:
        session.link = None
        for interaction in reversed(self._discord.interactions.values()):
            if time.monotonic() - interaction.sent_at > DEADLINE:
                break
            if session.serves(interaction.channel.guild):
                interaction.excused = True

    async def connect(self, request: web.Request) -> web.StreamResponse:
        await self.reachable.wait()
        link = Link(web.WebSocketResponse(compress=False), request)
        await link.socket.prepare(request)
        writer = asyncio.create_task(link.write())
        link.send(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in link.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(link, frame.json())
        finally:
            writer.cancel()
            for session in self.sessions:
                if session.link is link:
                    self._cut_off(session)
        return link.socket

    async def _receive(self, link: Link, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            link.send(json.dumps({"op": ACK}))
        elif op in (IDENTIFY, RESUME) and data["token"] != self._discord.token:
            await link.socket.close(code=4004)
        elif op == IDENTIFY and data["intents"] & _PRIVILEGED:
            await link.socket.close(code=4014)
        elif op == IDENTIFY:
            self._identify(link, data)
        elif op == RESUME:
            self._resume(link, data)

    def _identify(self, link: Link, data: Json) -> None:
        discord, now = self._discord, time.monotonic()
        shard, count = data.get("shard", (0, 1))
        if discord.limits and any(
            now - at < IDENTIFY_SECONDS and (shard - other) % discord.max_concurrency == 0
            for at, other in self.identifies
        ):
            self.early_identifies += 1
            link.send(json.dumps({"op": INVALID, "d": False}))
            return
        self.identifies.append((now, shard))
        session = Session(shard, count, data["intents"], link)
        self.sessions = [s for s in self.sessions if s.link or s.shard != shard] + [session]
        guilds = [g for g in discord.guilds.values() if g.has_bot and session.serves(g)]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "shard": [shard, count],
            "application": {"id": str(payloads.BOT.id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", payloads.guild_create(guild))

    def _resume(self, link: Link, data: Json) -> None:
        session = next((s for s in self.sessions if s.id == data["session_id"]), None)
        if session is None or session.sent[0][0] > data["seq"] + 1:
            link.send(json.dumps({"op": INVALID, "d": False}))
            return
        self.resumes += 1
        session.link = link
        for sequence, frame in session.sent:
            if sequence > data["seq"]:
                link.send(frame)
        session.dispatch("RESUMED", {})
