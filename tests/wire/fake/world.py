"""What Discord keeps: servers, channels, messages and interactions."""

import asyncio
import itertools
import re
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from discord import Permissions

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")

EPOCH_MS = 1_420_070_400_000
DEADLINE = 3.0
TOKEN_SECONDS = 15 * 60
EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, TEXT = 1, 2, 10
TEXT_CHANNEL, DM, VOICE, GROUP_DM, ANNOUNCEMENTS = 0, 1, 2, 3, 5
ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 10, 11, 12
# What the invite link asks for.
INVITED = Permissions(309237763136)

_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22)


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class Unanswered(AssertionError):
    """What a user reads as "This interaction failed"."""


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        for key in ("accessory", "component"):
            if key in component:
                yield from walk([component[key]])


@dataclass(eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False
    moderator: bool = False
    locale: str = "en-GB"


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    channels: list["Channel"] = field(default_factory=list, repr=False)
    members: dict[int, User] = field(default_factory=dict, repr=False)
    # False where the app was added with its commands alone.
    has_bot: bool = True
    # False where only some person has added the app, to their own account.
    installed: bool = True
    # Whether its members have Use External Apps.
    external_apps: bool = True
    # It only stands in for the people of a DM, which belongs to no server.
    is_dm: bool = False
    # Which shard hears of a personal install in a server is not documented.
    heard_by: int | None = None
    most_threads: int = 1000
    # What a moderator has given the bot beyond its invite.
    granted: int = 0
    events: dict[str, Json] = field(default_factory=dict, repr=False)

    def shard(self, count: int) -> int:
        if self.is_dm or self.heard_by is not None:
            return self.heard_by or 0
        return (self.id >> 22) % count


@dataclass(eq=False)
class Channel:
    guild: Guild
    name: str
    nsfw: bool = False
    # Set for a thread.
    parent: "Channel | None" = None
    kind: int = TEXT_CHANNEL
    # False for a private thread to which nobody has added the bot.
    joined: bool = True
    id: int = field(default_factory=snowflake)
    # Permissions that an overwrite takes from the bot.
    denied: int = 0
    archived: bool = False
    locked: bool = False
    messages: dict[int, "Message"] = field(default_factory=dict, repr=False)
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def age_restricted(self) -> bool:
        return (self.parent or self).nsfw

    @property
    def permissions(self) -> Permissions:
        if not self.guild.has_bot:
            return Permissions(attach_files=True, embed_links=True, mention_everyone=True)
        return Permissions(INVITED.value & ~(self.parent or self).denied)

    @property
    def context(self) -> int:
        return {DM: 1, GROUP_DM: 2}.get(self.kind, 0)

    @property
    def open_to_bot(self) -> bool:
        """The bot may make requests of it, and hears what happens in it."""
        return self.guild.has_bot and self.joined and self.permissions.view_channel

    def seen_by(self, user: User | None) -> list["Message"]:
        """Oldest first. None sees the public messages only."""
        return [m for m in self.messages.values() if m.viewer in (None, user)]

    async def until(self, condition: Callable[[], T | None], seconds: float = 20) -> T:
        """The condition's first true value, tried again whenever a message here changes."""
        try:
            async with asyncio.timeout(seconds):
                while not (value := condition()):
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            shown = "\n\n".join(map(str, self.messages.values()))
            raise TimeoutError(f"after {seconds} s, #{self.name} shows:\n{shown}") from None
        return value


@dataclass(eq=False)
class Message:
    channel: Channel
    author: User
    # Set for an ephemeral message.
    viewer: User | None = None
    id: int = field(default_factory=snowflake)
    content: str = ""
    components: list[Json] = field(default_factory=list, repr=False)
    embeds: list[Json] = field(default_factory=list, repr=False)
    attachments: list[Json] = field(default_factory=list, repr=False)
    flags: int = 0
    nonce: str | None = None
    # The ids of those whom it notified.
    pinged: tuple[int, ...] = ()
    reactions: dict[str, set[User]] = field(default_factory=dict, repr=False)
    origin: "Interaction | None" = field(default=None, repr=False)
    edits: int = 0
    changed_at: float = field(default_factory=time.monotonic)

    @property
    def deleted(self) -> bool:
        return self.id not in self.channel.messages

    @property
    def text(self) -> str:
        texts = (c["content"] for c in walk(self.components) if c["type"] == TEXT)
        return "\n".join(filter(None, (self.content, *texts)))

    @property
    def controls(self) -> list[Json]:
        return [c for c in walk(self.components) if "custom_id" in c]

    def button(self, label: str) -> Json | None:
        """The button whose label starts with these words, emoji aside."""
        for control in self.controls:
            if re.sub(r"^\W+", "", control.get("label") or "").startswith(label):
                return control
        return None

    def __str__(self) -> str:
        labels = (
            ("({})" if c.get("disabled") else "[{}]").format(c.get("label") or c["custom_id"])
            for c in self.controls
        )
        audience = self.viewer.name if self.viewer else "everyone"
        return f"-- to {audience} --\n{self.text}\n{' '.join(labels)}"


@dataclass(eq=False)
class Interaction:
    """Already on its way to the bot. Await it for the answer."""

    kind: int
    user: User
    channel: Channel
    data: Json
    # The message whose control was used.
    source: Message | None
    token: str = field(repr=False)
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    expires_at: float = field(default_factory=lambda: time.monotonic() + TOKEN_SECONDS)
    # The callback's type, its data and how long it took to come.
    callback: int | None = None
    answer: Json = field(default_factory=dict, repr=False)
    took: float | None = None
    original: Message | None = None
    followups: list[Message] = field(default_factory=list, repr=False)
    # The bot was offline, or went offline before its time was up.
    excused: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def reply(self) -> Message | None:
        """The new message that answered it, once that has stopped "thinking"."""
        posted = (m for m in (self.original, *self.followups) if m and m is not self.source)
        return next((message for message in posted if not message.flags & LOADING), None)

    @property
    def forced_private(self) -> bool:
        guild = self.channel.guild
        return not (guild.installed or guild.external_apps or self.user.moderator)

    @property
    def overdue(self) -> bool:
        return self.callback is None and time.monotonic() - self.sent_at > DEADLINE

    def __await__(self) -> Generator[Any, None, "Interaction"]:
        return self._wait().__await__()

    async def _wait(self) -> "Interaction":
        try:
            async with asyncio.timeout(self.sent_at + DEADLINE - time.monotonic()):
                await self.answered.wait()
        except TimeoutError:
            raise Unanswered(f"no answer to {self} in {DEADLINE} s") from None
        return self

    def __str__(self) -> str:
        return f"{self.user.name}'s {self.data.get('custom_id') or self.data['name']}"
