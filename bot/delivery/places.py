"""Whether a table can run where a command was typed, and the real cause if not."""

from typing import Any

import discord

from bot.delivery.api import Api, unless_slow
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.invite import invite_link, lacking, needed_to_post
from bot.delivery.reply import place_of
from bot.tables.place import Place
from bot.wording import Refusal

THREAD_SECONDS = 10
_FOR_THREADS = ("view_channel", "create_public_threads", "send_messages_in_threads")
_THREAD_CAUSES = {
    50024: "kind",
    160006: "too_many",
    160007: "too_many",
    200000: "name",
    200001: "name",
}


def check_member(client: discord.Client, place: Place) -> None:
    """Refuse a private place. Discord's default Add App link makes one of a server."""
    if place.private and place.within:
        raise Refusal("refusal.no_bot", link=invite_link(client.application_id or 0))
    if place.private:
        raise Refusal("refusal.dm")


def in_private_thread(interaction: discord.Interaction[Any]) -> bool:
    """A mention there would let that person in."""
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


async def check_can_post(
    client: discord.Client, api: Api, interaction: discord.Interaction[Any]
) -> None:
    channel = interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    if missing := lacking(interaction.app_permissions, needed_to_post(in_thread)):
        raise Refusal("refusal.cannot_post", missing=missing)
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            await unless_slow(THREAD_SECONDS, api.look_at(channel.id))
        except Undelivered as failure:
            if failure.problem is not Problem.UNAVAILABLE:
                me = client.user.id if client.user else 0
                raise Refusal("refusal.private_thread", me=me) from None


def thread_problem(interaction: discord.Interaction[Any]) -> Refusal | None:
    """Why no thread can be opened here, as far as can be told without asking Discord."""
    if place_of(interaction).private:
        return Refusal("refusal.no_thread.private")
    if not isinstance(interaction.channel, discord.TextChannel):
        return Refusal("refusal.no_thread.kind")
    if missing := lacking(interaction.app_permissions, _FOR_THREADS):
        return Refusal("refusal.no_thread.permission", missing=missing)
    return None


async def open_thread(
    api: Api, interaction: discord.Interaction[Any], name: str, slow: bool = False
) -> int:
    if problem := thread_problem(interaction):
        raise problem
    assert isinstance(interaction.channel, discord.TextChannel)
    try:
        return await unless_slow(THREAD_SECONDS, api.open_thread(interaction.channel, name, slow))
    except Undelivered as failure:
        cause = "unavailable" if failure.problem is Problem.UNAVAILABLE else "refused"
        cause = _THREAD_CAUSES.get(failure.code, cause)
        raise Refusal(f"refusal.no_thread.{cause}", code=failure.code) from failure
