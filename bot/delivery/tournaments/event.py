"""The scheduled event that advertises a tournament with a set time, until it starts."""

from datetime import UTC, datetime

import discord

from bot.club.tournaments.state import Tournament
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.tournaments.context import Context
from bot.screens.club.tournament import title_of
from bot.tables.place import Place
from bot.wording import say

_EXTERNAL, _MEMBERS_ONLY = 3, 2
# Discord needs an end, and refuses a start that has passed.
_LENGTH_SECONDS, _LEAST_NOTICE = 2 * 60 * 60, 60


async def match(context: Context, t: Tournament, guild: discord.Guild) -> None:
    """Play does not depend on it, so a refusal is final. An outage is raised."""
    starts_at, now = t.plan.starts_at, context.clock.now()
    if starts_at is None or t.shown.event == "none" or context.game(t).adults_only:
        return
    # One that began on time runs on until the tournament is over.
    keep = not t.over and (t.phase == "sign_up" or starts_at <= now)
    if keep and t.shown.event:
        return
    channel = guild.get_channel(t.channel_id)
    # Every member sees an event, so a private channel gets none.
    public = bool(channel and channel.permissions_for(guild.default_role).view_channel)
    wanted = keep and public and starts_at > now + _LEAST_NOTICE
    listed = False
    try:
        if guild.me.guild_permissions.create_events:
            listed = await _keep_one(context, t, starts_at, wanted)
    except Undelivered as failure:
        if failure.problem is Problem.UNAVAILABLE:
            raise
    await context.change(t, lambda t: t.with_shown(event="listed" if listed else "none"))


async def _keep_one(context: Context, t: Tournament, starts_at: float, wanted: bool) -> bool:
    """Looks before and after, since a kill or a repeated request may have left one already."""
    api, link = context.api, Place(t.guild_id, t.channel_id).link
    start = datetime.fromtimestamp(int(starts_at), UTC)

    async def ours() -> list[int]:
        return [
            int(event["id"])
            for event in await api.scheduled_events(t.guild_id)
            if (event.get("entity_metadata") or {}).get("location") == link
            and event.get("creator_id") == str(context.client.user and context.client.user.id)
            and datetime.fromisoformat(event["scheduled_start_time"]) == start
        ]

    found = await ours()
    if wanted and not found:
        end = datetime.fromtimestamp(int(starts_at) + _LENGTH_SECONDS, UTC)
        event = {
            "name": title_of(t),
            "description": say("tournament.event", channel=t.channel_id),
            "entity_type": _EXTERNAL,
            "privacy_level": _MEMBERS_ONLY,
            "entity_metadata": {"location": link},
            "scheduled_start_time": start.isoformat(),
            "scheduled_end_time": end.isoformat(),
        }
        await api.add_scheduled_event(t.guild_id, event)
        found = await ours()
    for event_id in sorted(found)[wanted:]:
        await api.delete_scheduled_event(t.guild_id, event_id)
    return wanted
