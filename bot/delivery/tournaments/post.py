"""A tournament's messages: the one post that keeps itself up to date, and the last word."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

import discord

from bot.club.tournaments.state import Tournament
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.sent import Sent
from bot.delivery.throttle import Urgency
from bot.delivery.tournaments.context import Context
from bot.panels.panel import Panel, Picture
from bot.screens.club.tournament import last_post, tournament_panel
from bot.screens.table import taken_down


async def drawn(
    t: Tournament, page: int = 0, pictures: bool = True, held: Collection[str] = ()
) -> Panel:
    """Ranking hundreds and drawing them would hold up every table, so a thread does it."""

    def ready(picture: Picture) -> Picture:
        content = picture.draw()
        return replace(picture, draw=lambda: content)

    def draw() -> Panel:
        shown = tournament_panel(t, page, pictures)
        blocks = (
            ready(block) if isinstance(block, Picture) and block.name not in held else block
            for block in shown.blocks
        )
        return replace(shown, blocks=tuple(blocks))

    return await asyncio.to_thread(draw)


class Posts:
    def __init__(self, context: Context) -> None:
        self._context = context
        # By tournament.
        self._shown: dict[str, Sent] = {}

    def forget(self, t: Tournament) -> None:
        self._shown.pop(t.id, None)

    def deleted(self, message_ids: Collection[int]) -> bool:
        """Whether a post was among them."""
        lost = [key for key, sent in self._shown.items() if sent.id in message_ids]
        for key in lost:
            del self._shown[key]
        return bool(lost)

    async def show(self, t: Tournament, channel: discord.TextChannel, allowed: bool) -> Tournament:
        """Where its game is not `allowed` any more, nothing of it stays on the post."""
        context, shown = self._context, self._shown.get(t.id)
        can = channel.permissions_for(channel.guild.me)
        if not can.view_channel:
            raise Undelivered(Problem.NO_ACCESS)
        held = shown.files if shown else ()
        message = await drawn(t, 0, can.attach_files, held) if allowed else taken_down()
        if not (shown and shown.message == message):
            # Until an edit is seen to succeed, the post may hold either.
            self.forget(t)
            if not await self._edit(t, message, shown) and allowed and not t.shown.last_post:
                t = await self._post(t, message, can)
        if t.over and allowed and not t.shown.last_post:
            _check_can_send(can)
            await context.api.send(t.channel_id, last_post(t), f"last{t.id}", Urgency.POST)
            t = await context.change(t, lambda t: t.with_shown(last_post=True))
        elif t.over:
            self.forget(t)
        return t

    async def _edit(self, t: Tournament, message: Panel, shown: Sent | None) -> bool:
        """False if there is no post that can be edited."""
        api = self._context.api
        if t.shown.post is None:
            return False
        try:
            async with api.throttle.turn(Urgency.EDIT):
                self._shown[t.id] = await api.edit(t.channel_id, t.shown.post, message, shown)
        except Undelivered as failure:
            if failure.problem is not Problem.MESSAGE_GONE:
                raise
            return False
        return True

    async def _post(self, t: Tournament, message: Panel, can: discord.Permissions) -> Tournament:
        context, old = self._context, t.shown.post
        _check_can_send(can)
        # The same after a crash, so that Discord gives back the message already posted.
        nonce = sha256(f"{t.id}/{old}".encode()).hexdigest()[:24]
        sent = await context.api.send(t.channel_id, message, nonce, Urgency.POST)
        if old:
            with suppress(Undelivered):
                await context.api.delete(t.channel_id, old)
        first = t.shown.first_post or sent.id
        # That may show an older position, so it is not remembered, and the next pass edits it.
        return await context.change(t, lambda t: t.with_shown(post=sent.id, first_post=first))


def _check_can_send(can: discord.Permissions) -> None:
    """Discord bans a bot that makes too many forbidden requests."""
    if not can.send_messages:
        raise Undelivered(Problem.NO_ACCESS)
