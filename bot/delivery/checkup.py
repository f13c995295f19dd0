"""Really does, in one channel, each thing that Slapdeck relies on Discord for."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from bot.delivery.api import Api, unless_slow
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.invite import lacking
from bot.delivery.places import check_can_post, open_thread
from bot.delivery.reply import Reply
from bot.delivery.sent import Sent
from bot.delivery.throttle import Urgency
from bot.games.registry import emoji_images
from bot.panels.art.emoji import any_custom_emoji
from bot.panels.panel import Button, Message, Note, Picture, panel, row
from bot.screens.club.controls import RunCheckup
from bot.screens.table import SLAP
from bot.wording import Refusal, say

STEP_SECONDS = 15
EVENT_SECONDS = 5


class Finding(NamedTuple):
    step: str
    # What is wrong and what to do about it. Empty if it works.
    cure: str = ""
    # For a bug report: it names no person, server or channel.
    code: str = "ok"


class Checkup:
    def __init__(self, client: commands.AutoShardedBot, api: Api, reply: Reply) -> None:
        self.left_thread = False
        self._client = client
        self._api = api
        self._reply = reply
        self._channel_id = reply.place.channel_id
        self._posted: Sent | None = None

    async def run(self) -> list[Finding]:
        steps = {
            "tap": self._edit_through_tap,
            "follow_up": self._follow_up,
            "post": self._post,
            "picture": self._picture,
            "emoji": self._emoji,
            "reaction": self._reaction,
            "thread": self._thread,
            "delete": self._delete,
        }
        return [await self._try(name, step) for name, step in steps.items()]

    async def _try(self, name: str, step: Callable[[], Coroutine[Any, Any, None]]) -> Finding:
        try:
            await unless_slow(STEP_SECONDS, step())
        except Refusal as refusal:
            return Finding(name, str(refusal), refusal.reason.partition(".")[2])
        except Undelivered as failure:
            cure = "unavailable" if failure.problem is Problem.UNAVAILABLE else "refused"
            code = f"{failure.problem.name.lower()} {failure.code}"
            return Finding(name, say(f"checkup.cure.{cure}"), code)
        return Finding(name)

    async def _edit_through_tap(self) -> None:
        await self._reply.acknowledge()
        await self._reply.update(panel(say("checkup.running")))

    async def _follow_up(self) -> None:
        sent = await self._api.follow_up(self._reply.token, Note(say("checkup.sample")))
        assert sent.handle
        try:
            await self._api.edit_own(sent.handle, Note(say("checkup.sample_edited")))
        finally:
            gone = await self._api.delete_own(sent.handle)
        if not gone:
            raise Refusal("checkup.cure.refused")

    async def _post(self) -> None:
        await check_can_post(self._client, self._api, self._reply.interaction)
        self._posted = await self._send(self._channel_id, panel(say("checkup.sample")))

    async def _picture(self) -> None:
        self._need("attach_files")
        first, second = (
            Picture(f"checkup-{name}.png", say("checkup.sample"), draw)
            for name, draw in list(emoji_images().items())[:2]
        )
        await self._edit(panel(say("checkup.sample"), first))
        uploaded = self._post_made().files
        await self._edit(panel(say("checkup.sample_edited"), first))
        kept = self._post_made().files
        await self._edit(panel(say("checkup.sample"), second))
        if not uploaded or kept != uploaded:
            raise Refusal("checkup.cure.picture_not_kept")

    async def _emoji(self) -> None:
        if not (emoji := any_custom_emoji()):
            raise Refusal("checkup.cure.no_emoji")
        button = Button(say("checkup.button"), RunCheckup(), emoji=emoji, disabled=True)
        await self._edit(panel(say("checkup.sample"), row(button)))

    async def _reaction(self) -> None:
        message_id = self._post_made().id
        self._need("add_reactions", "read_message_history")
        event = asyncio.ensure_future(
            self._client.wait_for("raw_reaction_add", check=lambda e: e.message_id == message_id)
        )
        try:
            await self._api.react(self._channel_id, message_id, SLAP)
            await asyncio.wait_for(event, EVENT_SECONDS)
        except TimeoutError:
            raise Refusal("checkup.cure.no_event") from None
        finally:
            event.cancel()

    async def _thread(self) -> None:
        interaction = self._reply.interaction
        if isinstance(interaction.channel, discord.Thread):
            raise Refusal("checkup.cure.in_thread")
        name, notices = say("checkup.thread_name"), list[int]()

        async def note(message: discord.Message) -> None:
            """Discord announces a new thread in its channel, with the thread's name."""
            ours = message.author == self._client.user and message.channel.id == self._channel_id
            notice = message.type is discord.MessageType.thread_created
            if ours and notice and message.content == name:
                notices.append(message.id)

        self._client.add_listener(note, "on_message")
        try:
            await self._use_thread(await open_thread(self._api, interaction, name))
        finally:
            self._client.remove_listener(note, "on_message")
            for notice in notices:
                with suppress(Undelivered):
                    await self._api.delete(self._channel_id, notice)

    async def _use_thread(self, thread_id: int) -> None:
        self.left_thread = True
        can = self._reply.interaction.app_permissions
        try:
            sent = await self._send(thread_id, Note(say("checkup.sample")))
            await self._api.delete(thread_id, sent.id)
        finally:
            with suppress(Undelivered):
                await self._api.close_thread(thread_id, can.manage_threads or can.administrator)
                self.left_thread = not (can.manage_threads or can.administrator)

    async def _delete(self) -> None:
        await self._api.delete(self._channel_id, self._post_made().id)

    def _need(self, *permissions: str) -> None:
        if missing := lacking(self._reply.interaction.app_permissions, permissions):
            raise Refusal("checkup.cure.permission", missing=missing)

    def _post_made(self) -> Sent:
        if self._posted is None:
            raise Refusal("checkup.cure.no_post")
        return self._posted

    async def _send(self, channel_id: int, message: Message) -> Sent:
        return await self._api.send(channel_id, message, secrets.token_hex(12), Urgency.POST)

    async def _edit(self, message: Message) -> None:
        shown = self._post_made()
        async with self._api.throttle.turn(Urgency.POST):
            self._posted = await self._api.edit(self._channel_id, shown.id, message, shown)
        if self._posted.stripped:
            raise self._posted.stripped
