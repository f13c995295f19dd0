"""The REST routes, named as in Discord's OpenAPI description."""

import base64
import re
import time
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from discord import Permissions

from tests.wire.fake import limits, payloads
from tests.wire.fake.checks import command_problems
from tests.wire.fake.messages import Files, Invalid, Undocumented
from tests.wire.fake.world import (
    ANNOUNCEMENT_THREAD,
    ANNOUNCEMENTS,
    EPHEMERAL,
    LOADING,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT_CHANNEL,
    ApiError,
    Channel,
    Guild,
    Interaction,
    Json,
    Message,
    snowflake,
)

if TYPE_CHECKING:
    from tests.wire.fake.server import FakeDiscord

NONCE_SECONDS = 120
# Each kind of interaction, and the callbacks that may answer it.
_CALLBACKS = {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5, 6, 7)}
_THREADS = {TEXT_CHANNEL: (PUBLIC_THREAD, PRIVATE_THREAD), ANNOUNCEMENTS: (ANNOUNCEMENT_THREAD,)}


class Call(NamedTuple):
    discord: "FakeDiscord"
    path: dict[str, str]
    query: dict[str, str]
    body: Any
    files: Files

    def guild(self) -> Guild:
        if guild := self.discord.guilds.get(int(self.path["guild_id"])):
            return guild
        raise ApiError(404, 10004, "Unknown Guild")

    def channel(self, *needs: str) -> Channel:
        channel = self.discord.channels.get(int(self.path["channel_id"]))
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if not channel.guild.has_bot:
            raise Undocumented(403, 50001, "the app has only tokens here")
        rights = channel.permissions
        if channel.guild.id not in self.discord.guilds or not channel.open_to_bot:
            raise ApiError(403, 50001, "Missing Access")
        if self.files:
            needs = (*needs, "attach_files")
        if not all(getattr(rights, need) for need in needs):
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    def message(self, *needs: str) -> Message:
        message = self.channel(*needs).messages.get(int(self.path["message_id"]))
        if message is None or message.viewer:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def token(self) -> Interaction:
        interaction = self.discord.interactions.get(self.path["webhook_token"])
        if interaction is None or interaction.callback is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() > interaction.expires_at:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if interaction.channel.id not in self.discord.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        return interaction

    def owned(self) -> Message:
        """A token reaches its original message as `@original`, and its follow-ups by id."""
        interaction, wanted = self.token(), self.path.get("message_id")
        message = interaction.original
        if wanted:
            message = next((m for m in interaction.followups if str(m.id) == wanted), None)
            if message is None:
                raise Undocumented(404, 10008, "a token names a message that is not its follow-up")
        if message is None or message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return message


Handler: TypeAlias = Callable[[Call], Any]


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler
    limit: limits.Limit | None

    @property
    def by_token(self) -> bool:
        """Needs no bot token, and is outside the global limit."""
        return "_token}" in self.path


ROUTES: list[Route] = []
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"
_EVENTS = "/guilds/{guild_id}/scheduled-events"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


def route(line: str, limit: limits.Limit | None = None) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        method, path = line.split()
        ROUTES.append(Route(method, path, handler, limit))
        return handler

    return register


route("GET /users/@me")(lambda call: payloads.user(payloads.BOT))
route("GET /applications/@me")(lambda call: payloads.application())
route("GET /oauth2/applications/@me")(lambda call: payloads.application())
route("GET /gateway")(lambda call: {"url": call.discord.gateway_url})
route("GET /guilds/{guild_id}")(lambda call: payloads.guild(call.guild()))
route("GET /guilds/{guild_id}/roles")(lambda call: payloads.roles(call.guild()))
route("GET /channels/{channel_id}")(lambda call: payloads.channel(call.channel()))
route(f"GET {_MESSAGE}")(lambda call: payloads.message(call.message("read_message_history")))
route("GET /applications/{application_id}/commands")(lambda call: call.discord.commands)


@route("GET /gateway/bot")
def get_gateway(call: Call) -> Json:
    discord = call.discord
    starts = {
        "total": 1000,
        "remaining": 1000 - len(discord.gateway.identifies),
        "reset_after": 86_400_000,
        "max_concurrency": discord.max_concurrency,
    }
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": starts}


@route("GET /users/@me/guilds")
def list_guilds(call: Call) -> list[Json]:
    after, most = int(call.query.get("after", 0)), int(call.query.get("limit", 200))
    guilds = [guild for key, guild in sorted(call.discord.guilds.items()) if key > after]
    rights = {"owner": False, "permissions": str(payloads.INVITED.value), "features": []}
    return [{"id": str(g.id), "name": g.name, "icon": None} | rights for g in guilds[:most]]


@route("GET /guilds/{guild_id}/channels")
def list_channels(call: Call) -> list[Json]:
    return [payloads.channel(channel) for channel in call.guild().channels if not channel.parent]


@route("GET /guilds/{guild_id}/members/{user_id}")
def get_member(call: Call) -> Json:
    if user := call.guild().members.get(int(call.path["user_id"])):
        return payloads.member(call.guild(), user)
    raise ApiError(404, 10007, "Unknown Member")


@route("PUT /applications/{application_id}/commands")
def sync_commands(call: Call) -> list[Json]:
    if problems := list(command_problems(call.body)):
        raise Invalid(*problems)
    supported = payloads.application()["integration_types_config"]
    asked = (kind for c in call.body for kind in c.get("integration_types") or ())
    if any(str(kind) not in supported for kind in asked):
        raise Invalid("a command has an installation context that the application lacks")
    owner = {"application_id": str(payloads.BOT.id), "version": "1"}
    # A command on a person or a message comes back with an empty description.
    call.discord.commands = [
        {"description": ""} | command | owner | {"id": str(snowflake())} for command in call.body
    ]
    return call.discord.commands


@route("GET /applications/{application_id}/emojis")
def list_emojis(call: Call) -> Json:
    return {"items": list(call.discord.emojis.values())}


@route("POST /applications/{application_id}/emojis")
def create_emoji(call: Call) -> Json:
    name, emojis = call.body["name"], call.discord.emojis
    if not re.fullmatch(r"\w{2,32}", name, re.ASCII):
        raise Invalid(f"invalid emoji name {name!r}")
    if len(base64.b64decode(call.body["image"].partition(",")[2])) > 256 * 1024:
        raise Invalid("the emoji is over 256 KiB")
    if any(emoji["name"] == name for emoji in emojis.values()):
        # Not `Invalid`: a retry after a lost response gets this through no fault of its own.
        raise ApiError(400, 50035, "APPLICATION_EMOJI_NAME_ALREADY_TAKEN")
    emoji_id = str(snowflake())
    emojis[emoji_id] = {"id": emoji_id, "name": name, "roles": [], "available": True}
    return emojis[emoji_id]


@route("DELETE /applications/{application_id}/emojis/{emoji_id}")
def delete_emoji(call: Call) -> None:
    if not call.discord.emojis.pop(call.path["emoji_id"], None):
        raise ApiError(404, 10014, "Unknown Emoji")


@route("POST /channels/{channel_id}/messages", limits.SEND)
def send(call: Call) -> Json:
    discord = call.discord
    channel = call.channel("send_messages_in_threads" if call.channel().parent else "send_messages")
    if channel.locked:
        raise ApiError(403, 160005, "Thread is locked")
    nonce = str(call.body.get("nonce", ""))
    if len(nonce) > 25:
        raise Invalid("the nonce is over 25 characters")
    if nonce and call.body.get("enforce_nonce") and nonce in discord.nonces:
        at, earlier = discord.nonces[nonce]
        if time.monotonic() - at < NONCE_SECONDS:
            return payloads.message(earlier)
    if channel.archived:
        discord.change(channel, archived=False)
    message = discord.messages.post(channel, call.body, call.files)
    discord.nonces[nonce] = time.monotonic(), message
    return payloads.message(message)


@route("GET /channels/{channel_id}/messages")
def list_messages(call: Call) -> list[Json]:
    """Newest first. Without Read Message History there are none."""
    channel = call.channel()
    readable = channel.seen_by(None) if channel.permissions.read_message_history else []
    return [payloads.message(m) for m in readable[::-1][: int(call.query.get("limit", 50))]]


@route(f"PATCH {_MESSAGE}", limits.EDIT)
def edit(call: Call) -> Json:
    return payloads.message(call.discord.messages.edit(call.message(), call.body, call.files))


@route(f"DELETE {_MESSAGE}", limits.DELETE)
def delete(call: Call) -> None:
    needs = () if call.message().author.bot else ("manage_messages",)
    call.discord.messages.delete(call.message(*needs))


@route(f"PUT {_MESSAGE}/reactions/{{emoji_name}}/@me", limits.REACT)
def react(call: Call) -> None:
    emoji = call.path["emoji_name"]
    first = () if emoji in call.message().reactions else ("add_reactions",)
    message = call.message("read_message_history", *first)
    if message.channel.archived:
        raise ApiError(400, 50083, "Thread is archived")
    call.discord.react(message, payloads.BOT, emoji)


@route("POST /channels/{channel_id}/threads", limits.THREAD)
@route(f"POST {_MESSAGE}/threads", limits.THREAD)
def create_thread(call: Call) -> Json:
    parent = call.channel("create_public_threads")
    kind = call.body.get("type", PRIVATE_THREAD)
    if kind not in _THREADS.get(parent.kind, ()):
        raise Undocumented(400, 50024, "Cannot execute action on this channel type")
    guild = parent.guild
    if sum(bool(c.parent) and not c.archived for c in guild.channels) >= guild.most_threads:
        raise ApiError(400, 160006, "Maximum number of active threads reached")
    if not 1 <= len(call.body["name"]) <= 100:
        raise Invalid("a thread's name has 1 to 100 characters")
    thread = call.discord.add_channel(guild, call.body["name"], parent=parent, kind=kind)
    return payloads.channel(thread)


@route("PATCH /channels/{channel_id}")
def archive_thread(call: Call) -> Json:
    """Whoever made a thread may archive it. Nothing else of a channel is the bot's to change."""
    thread = call.channel(*(() if call.body.keys() == {"archived"} else ("manage_channels",)))
    call.discord.change(thread, **call.body)
    return payloads.channel(thread)


@route("DELETE /channels/{channel_id}")
def delete_thread(call: Call) -> Json:
    thread = call.channel("manage_threads")
    call.discord.delete_channel(thread)
    return payloads.channel(thread)


route(f"GET {_EVENTS}")(lambda call: list(call.guild().events.values()))


@route(f"POST {_EVENTS}")
def create_event(call: Call) -> Json:
    """Only the external kind, which needs a place and an end, and no channel."""
    guild, body = call.guild(), call.body
    if not Permissions(guild.granted).create_events:
        raise ApiError(403, 50013, "Missing Permissions")
    if len(guild.events) >= 100:
        raise ApiError(400, 30038, "Maximum number of uncompleted guild scheduled events reached")
    start, end = (datetime.fromisoformat(body[f"scheduled_{at}_time"]) for at in ("start", "end"))
    texts = (body["name"], body["entity_metadata"]["location"])
    if body["entity_type"] != 3 or body.get("channel_id") or max(map(len, texts)) > 100:
        raise Invalid("an external event has no channel, and a name and place of 100 at most")
    if not time.time() < start.timestamp() < end.timestamp():
        raise Invalid("an event starts in the future, and ends after that")
    ids = {"id": str(snowflake()), "guild_id": str(guild.id), "creator_id": str(payloads.BOT.id)}
    return guild.events.setdefault(ids["id"], body | ids | {"status": 1, "channel_id": None})


@route(f"DELETE {_EVENTS}/{{guild_scheduled_event_id}}")
def delete_event(call: Call) -> None:
    if not call.guild().events.pop(call.path["guild_scheduled_event_id"], None):
        raise ApiError(404, 10070, "Unknown Guild Scheduled Event")


@route("POST /interactions/{interaction_id}/{interaction_token}/callback")
def callback(call: Call) -> Json | None:
    interaction = call.discord.interactions.get(call.path["interaction_token"])
    if interaction is None or interaction.overdue:
        raise ApiError(404, 10062, "Unknown interaction")
    if interaction.callback is not None:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    kind, data = call.body["type"], call.body.get("data") or {}
    if kind not in _CALLBACKS[interaction.kind] or (kind in (6, 7) and not interaction.source):
        raise Invalid(f"callback {kind} cannot answer an interaction of type {interaction.kind}")
    message = interaction.original = _answer(call, interaction, kind, data)
    interaction.callback, interaction.answer = kind, data
    interaction.took = time.monotonic() - interaction.sent_at
    interaction.answered.set()
    if call.query.get("with_response", "").lower() not in ("1", "true"):
        return None
    about: Json = {"id": str(interaction.id), "type": interaction.kind}
    resource: Json = {"type": kind}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = bool(message.flags & LOADING)
        about["response_message_ephemeral"] = bool(message.viewer)
        if kind in (4, 7):
            resource["message"] = payloads.message(message)
    return {"interaction": about, "resource": resource}


def _answer(call: Call, interaction: Interaction, kind: int, data: Json) -> Message | None:
    messages, source = call.discord.messages, interaction.source
    if kind == 5:
        data = {"flags": (data.get("flags") or 0) & EPHEMERAL | LOADING}
    if kind in (4, 5):
        return messages.post(interaction.channel, data, call.files, interaction)
    if kind == 7 and source:
        if source.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return messages.edit(source, data, call.files)
    if kind == 8 and len(data["choices"]) > 25:
        raise Invalid("over 25 choices")
    if kind == 9 and not (len(data["title"]) <= 45 and 1 <= len(data["components"]) <= 5):
        raise Invalid("a modal has a title of up to 45 characters and one to five components")
    return source if kind == 6 else None


@route(f"POST {_WEBHOOK}", limits.TOKEN)
def follow_up(call: Call) -> Json:
    interaction, messages = call.token(), call.discord.messages
    original = interaction.original
    if original and original.flags & LOADING and not original.deleted:
        return payloads.message(messages.edit(original, call.body, call.files))
    if not interaction.channel.guild.installed and len(interaction.followups) >= 5:
        raise Undocumented(400, 40094, "over five follow-ups")
    message = messages.post(interaction.channel, call.body, call.files, interaction)
    interaction.followups.append(message)
    return payloads.message(message)


@route(f"GET {_WEBHOOK}/messages/{{message_id}}", limits.TOKEN)
@route(f"GET {_WEBHOOK}/messages/@original", limits.TOKEN)
def get_owned(call: Call) -> Json:
    return payloads.message(call.owned())


@route(f"PATCH {_WEBHOOK}/messages/{{message_id}}", limits.TOKEN)
@route(f"PATCH {_WEBHOOK}/messages/@original", limits.TOKEN)
def edit_owned(call: Call) -> Json:
    return payloads.message(call.discord.messages.edit(call.owned(), call.body, call.files))


@route(f"DELETE {_WEBHOOK}/messages/{{message_id}}", limits.TOKEN)
@route(f"DELETE {_WEBHOOK}/messages/@original", limits.TOKEN)
def delete_owned(call: Call) -> None:
    call.discord.messages.delete(call.owned())
