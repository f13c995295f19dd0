"""Posting, editing and deleting, by whichever route."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tests.wire.fake import payloads
from tests.wire.fake.checks import message_problems
from tests.wire.fake.world import (
    EPHEMERAL,
    LOADING,
    V2,
    ApiError,
    Channel,
    Interaction,
    Json,
    Message,
    snowflake,
    walk,
)

if TYPE_CHECKING:
    from tests.wire.fake.server import FakeDiscord

# Each upload's name and content, by its number in the request.
Files = dict[int, tuple[str, bytes]]


class Invalid(ApiError):
    def __init__(self, *problems: str) -> None:
        super().__init__(400, 50035, "Invalid Form Body: " + "; ".join(problems))


class Undocumented(ApiError):
    """It might work on Discord, but nothing says so."""


class Messages:
    def __init__(self, discord: "FakeDiscord") -> None:
        self._discord = discord
        # Each is told of every message that the bot posts or edits.
        self.watchers: list[Callable[[Message], None]] = []
        # The content of each attachment that a message holds, by its id.
        self.files: dict[str, bytes] = {}

    def post(
        self, channel: Channel, body: Json, files: Files, origin: Interaction | None = None
    ) -> Message:
        flags = body.get("flags") or 0
        if origin and origin.forced_private:
            flags |= EPHEMERAL
        viewer = origin.user if origin and flags & EPHEMERAL else None
        message = Message(channel, payloads.BOT, viewer, flags=flags, origin=origin)
        if not flags & LOADING:
            self._fill(message, body, files)
        mentioned = re.findall(r"<@!?(\d+)>", message.text)
        allowed = body.get("allowed_mentions") or {"parse": ["users"]}
        if "users" not in allowed.get("parse", ()):
            mentioned = [who for who in mentioned if who in map(str, allowed.get("users", ()))]
        message.pinged, message.nonce = tuple(map(int, mentioned)), body.get("nonce")
        self.add(message)
        return message

    def add(self, message: Message) -> None:
        message.channel.messages[message.id] = message
        self._announce(message, "MESSAGE_CREATE")

    def edit(self, message: Message, body: Json, files: Files) -> Message:
        if message.channel.archived and not message.viewer:
            raise ApiError(400, 50083, "Thread is archived")
        self._fill(message, body, files)
        message.edits += 1
        self._announce(message, "MESSAGE_UPDATE")
        return message

    def delete(self, message: Message) -> None:
        channel = message.channel
        del channel.messages[message.id]
        self._forget(message.attachments)
        channel.changed.set()
        if not message.viewer:
            where = {"channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
            event = where | {"id": str(message.id)}
            self._discord.gateway.dispatch(channel.guild, "MESSAGE_DELETE", event)

    def _announce(self, message: Message, event: str) -> None:
        guild = message.channel.guild
        message.changed_at = time.monotonic()
        message.channel.changed.set()
        if not message.viewer:
            member = payloads.member(guild, message.author)
            data = payloads.message(message) | {"guild_id": str(guild.id), "member": member}
            self._discord.gateway.dispatch(guild, event, data)
        if message.author.bot:
            for watcher in self.watchers:
                watcher(message)

    def _fill(self, message: Message, body: Json, files: Files) -> None:
        """Change the fields that the body names, or nothing if the result would be invalid."""
        draft = replace(message, flags=message.flags & ~LOADING | (body.get("flags") or 0) & V2)
        for key, empty in (("content", ""), ("components", []), ("embeds", [])):
            if key in body:
                setattr(draft, key, body[key] or empty)
        if body.get("attachments") is not None:
            listed = {str(attachment["id"]) for attachment in body["attachments"]}
            draft.attachments = [a for a in message.attachments if a["id"] in listed]
            if listed - {a["id"] for a in draft.attachments} - set(map(str, files)):
                raise Invalid("an attachment to keep is not on the message")
        draft.attachments = draft.attachments + [self._store(*file) for file in files.values()]
        if problems := list(message_problems(draft, set(self._discord.emojis))):
            raise Invalid(*problems)
        if body.get("components"):
            unlisted = message.attachments if body.get("attachments") is None else []
            _resolve(draft, [a for a in draft.attachments if a not in unlisted])
        self._forget([a for a in message.attachments if a not in draft.attachments])
        vars(message).update(vars(draft))

    def _store(self, name: str, content: bytes) -> Json:
        if len(content) > payloads.UPLOAD_BYTES:
            raise ApiError(413, 40005, "Request entity too large")
        file_id = str(snowflake())
        self.files[file_id] = content
        url = f"{self._discord.url}/attachments/{file_id}/{name}"
        return {"id": file_id, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def _forget(self, attachments: list[Json]) -> None:
        for attachment in attachments:
            del self.files[attachment["id"]]


def _resolve(message: Message, offered: list[Json]) -> None:
    """Number the components and turn `attachment://` names into addresses, as Discord does."""
    held = {f"attachment://{a['filename']}": a for a in offered}
    for number, component in enumerate(walk(message.components), 1):
        component.setdefault("id", number)
        for holder in (component, *component.get("items", ())):
            media = holder.get("media") or holder.get("file")
            if media and media["url"].startswith("attachment://"):
                if not (attachment := held.get(media["url"])):
                    raise Invalid(f"{media['url']} is neither uploaded nor listed")
                url = attachment["url"]
                media.update(url=url, proxy_url=url, attachment_id=attachment["id"])
