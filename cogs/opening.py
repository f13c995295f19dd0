"""Opening a lobby, for any game: the server's say, a thread if wanted, and the first post."""

from collections.abc import Mapping
from contextlib import suppress

import discord

from bot.client import Slapdeck
from bot.players import Level
from bot.shards import TIMESTAMP_SHIFT
from bot.storage import ServerSettings, StorageFailure
from bot.tables.change import Change
from bot.tables.live import Live
from bot.tables.table import Place
from bot.ui.delivery.invite import lacking, needed_to_post
from bot.ui.delivery.throttle import Urgency
from bot.ui.delivery.trouble import Undelivered
from bot.ui.panel import Button, Note, control
from bot.ui.table.calls import hand_button
from bot.ui.text import plain
from bot.wording import Refusal, say
from cogs.permits import permitted, table_options
from cogs.routing import Prompt, Reply

ANNOUNCE_MINUTES = 10
# As many mentions as fit in one message.
MOST_PINGED = 80
_LEASES = 1_000_003
_FOR_THREADS = ("create_public_threads", "send_messages_in_threads")


async def open_table(
    bot: Slapdeck,
    reply: Reply,
    game: str,
    rules: Mapping[str, str] | None = None,
    computers: int = 0,
    level: Level = "normal",
    thread: bool | None = None,
    best_of: int | None = None,
) -> None:
    """Seat the caller in a new lobby. `thread` None follows the server's setting."""
    server = await permitted(bot, reply, game)
    options = table_options(bot, server, game)
    draft = bot.tables.draft(
        reply.place, game, reply.person, options, rules or {}, computers, level, best_of
    )
    if _wants_thread(reply, thread, server):
        live = await _open_in_thread(bot, reply, draft)
    else:
        live = await open_here(bot, reply, draft)
    # A mention in a private thread would let that person in.
    private = getattr(reply.interaction.channel, "type", None) is discord.ChannelType.private_thread
    if options.pings and not (computers or private or live.game.adults_only):
        with suppress(Undelivered, StorageFailure):
            await _announce(bot, reply, live)


def _wants_thread(reply: Reply, asked: bool | None, server: ServerSettings) -> bool:
    if reply.place.parent_id or not (server.threads if asked is None else asked):
        return False
    missing = lacking(reply.interaction.app_permissions, _FOR_THREADS)
    possible = not missing and isinstance(reply.interaction.channel, discord.TextChannel)
    if asked and not possible:
        raise _no_thread(missing)
    return possible


def _no_thread(missing: str = "") -> Refusal:
    return Refusal(
        "refusal.no_thread", missing=missing or lacking(discord.Permissions(), _FOR_THREADS)
    )


async def open_here(bot: Slapdeck, reply: Reply, draft: Change) -> Live:
    place, permissions = reply.place, reply.interaction.app_permissions
    if other := bot.tables.at(place.channel_id):
        table = other.table
        seated = table.player(reply.user_id) is not None
        way_in = (
            hand_button(table) if seated else Button(say("lobby.join"), control("join", table.id))
        )
        raise Prompt("refusal.busy_thread" if place.parent_id else "refusal.busy", way_in)
    if missing := lacking(permissions, needed_to_post(place.parent_id is not None)):
        raise Refusal("refusal.cannot_post", missing=missing)
    live = await bot.tables.open(draft)
    stage = bot.presenter.stage(live)
    stage.tapped(permissions)
    if not await stage.table.post(reply):
        await reply.private(Note(say("lobby.opened")))
    return live


async def _open_in_thread(bot: Slapdeck, reply: Reply, draft: Change) -> Live:
    here, name = reply.place, reply.person.name
    title = say("lobby.thread_name", game=draft.game.title, name=name)
    try:
        thread_id = await bot.api.open_thread(here.channel_id, title)
    except Undelivered:
        raise _no_thread() from None
    draft.set(place=Place(here.guild_id, thread_id, here.channel_id))
    live = await bot.tables.open(draft)
    await reply.public(Note(say("lobby.opened_in_thread", name=plain(name), thread=thread_id)))
    return live


async def _announce(bot: Slapdeck, reply: Reply, live: Live) -> None:
    subscribers = await bot.db.servers.subscribers(reply.guild_id)
    people = [user for user in subscribers if user != reply.user_id][:MOST_PINGED]
    # A lease for each of a fixed set of slots, so that no server's id is kept for this.
    lease = f"announce/{(reply.guild_id >> TIMESTAMP_SHIFT) % _LEASES}"
    if people and await bot.db.meta.claim(lease, bot.clock.now(), ANNOUNCE_MINUTES * 60):
        channel, who = live.table.place.channel_id, " ".join(f"<@{user}>" for user in people)
        text = say("lobby.announce", game=live.game.title, channel=channel, who=who)
        stop = Button(say("lobby.stop_pings"), control("pingme", "off"), emoji="🔕")
        note = Note(text, (stop,), tuple(people))
        await bot.api.send(reply.place.channel_id, note, f"open{live.table.id}", Urgency.POST)
