"""/challenge, and Challenge on a member's menu: sending one, and its expiry."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.abc import GuildChannel
from discord.ext import commands

from bot.client import Slapdeck
from bot.club.challenges import Challenge, Side, check_not_pestering, open_between
from bot.delivery.errors import Undelivered
from bot.delivery.languages import public_language
from bot.delivery.places import check_can_post, in_private_thread
from bot.delivery.reply import person_of
from bot.delivery.server_rules import check_allowed, table_options
from bot.delivery.throttle import Urgency
from bot.panels.panel import Note
from bot.screens.club.challenge import buttons_for, open_note
from bot.storage import StorageFailure
from bot.tables import limits
from bot.tables.pace import pace_of
from bot.tables.records import PaceName
from bot.wording import Refusal, in_language, say
from cogs import guards
from cogs.challenge.answering import close_post
from cogs.play import OPEN_GAMES, BestOf, game_for
from cogs.routing import Cog, Prompt, Reply, guarded

# By challenger, so that two commands at once cannot both pass the limits.
_asking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def send_challenge(
    bot: Slapdeck,
    reply: Reply,
    player: discord.abc.User,
    game: str,
    pace: PaceName,
    best_of: int | None,
) -> None:
    server, rules = await bot.db.servers.settings(reply.guild_id), bot.games[game].game
    await guards.not_banned(bot, reply)
    check_allowed(bot, server, reply.place, game)
    await _check_reachable(bot, reply, player, rules.adults_only)
    await check_can_post(bot, bot.api, reply.interaction)
    await limits.check_seat(bot.tables.ports, reply.user_id)
    options = table_options(server, rules, bot.settings.turn_seconds, pace)
    challenge = Challenge(
        id=bot.tables.new_id(),
        place=reply.place,
        game=game,
        pace=pace,
        best_of=best_of,
        made_at=reply.began,
        expires_at=reply.began + pace_of(options).lobby,
        challenger=Side(reply.user_id, reply.person.name),
        asked=Side(player.id, person_of(player).name),
        language=public_language(server, reply),
    )
    async with _asking.setdefault(reply.user_id, asyncio.Lock()):
        known = await bot.db.challenges.of([reply.user_id, player.id])
        if other := open_between(known, reply.user_id, player.id, reply.began):
            raise _still_open(reply, other)
        first_game_at = await bot.db.people.first_game_at(reply.user_id)
        check_not_pestering(known, reply.user_id, player.id, reply.began, first_game_at)
        await bot.db.challenges.add(challenge)
    _expire_later(bot, challenge)
    note = in_language(challenge.language, open_note, challenge, rules, server.pings)
    try:
        answered = await reply.try_public(note)
        sent = answered or await bot.api.send(
            reply.place.channel_id, note, challenge.id, Urgency.POST
        )
    except Undelivered:
        # Nobody could answer it, and it would stand in the way of the next.
        await bot.db.challenges.turn(challenge.id, "open", "withdrawn")
        raise
    await bot.db.challenges.posted(challenge.id, sent.id)
    if not answered:
        await reply.private(Note(say("challenge.sent")))


def _still_open(reply: Reply, other: Challenge) -> Prompt:
    """With its buttons, since its message may be buried or deleted."""
    asked = other.side_of(reply.user_id) == other.asked
    buttons = buttons_for(other, asked) if other.place == reply.place else ()
    return Prompt("challenge.theirs_is_open" if asked else "challenge.already_open", *buttons)


async def _check_reachable(
    bot: Slapdeck, reply: Reply, player: discord.abc.User, adults_only: bool
) -> None:
    if player.bot or player.id == reply.user_id:
        raise Refusal("challenge.a_bot" if player.bot else "challenge.yourself")
    if in_private_thread(reply.interaction):
        raise Refusal("challenge.private_thread")
    channel = bot.get_channel(reply.place.parent_id or reply.place.channel_id)
    # One refusal for all, so that it tells nothing about them.
    if (
        not isinstance(player, discord.Member)
        or (isinstance(channel, GuildChannel) and not channel.permissions_for(player).view_channel)
        or not (await bot.db.preferences.of(player.id, reply.began)).challenges
        or (adults_only and not await bot.db.people.is_adult(player.id))
        or await bot.db.moderation.banned(reply.guild_id, [player.id], reply.began)
    ):
        raise Refusal("challenge.unavailable")


def _expire_later(bot: Slapdeck, challenge: Challenge) -> None:
    seconds = max(0.0, challenge.expires_at - bot.clock.now())
    bot.clock.later(seconds, partial(_expire, bot, challenge.id))


async def _expire(bot: Slapdeck, challenge_id: str) -> None:
    store = bot.db.challenges
    # Failing this, the next tap says that it has expired.
    with suppress(StorageFailure):
        expired = await store.turn(challenge_id, "open", "expired")
        if expired and (challenge := await store.get(challenge_id)):
            await close_post(bot, challenge, "expired")


class Asking(Cog):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name=say("challenge.menu"), callback=self.from_menu)
        self.bot.tree.add_command(menu)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        with suppress(StorageFailure):
            for challenge in await self.bot.db.challenges.still_open():
                if self.bot.settings.shards.own(challenge.place.guild_id):
                    _expire_later(self.bot, challenge)

    @app_commands.command(description=say("challenge.command"))
    @app_commands.describe(
        player=say("challenge.option.player"),
        game=say("help.option.game"),
        pace=say("pace.option"),
        best_of=say("help.option.best_of"),
    )
    @app_commands.choices(game=OPEN_GAMES)
    @guarded(guards.with_bot)
    async def challenge(
        self,
        interaction: discord.Interaction[Slapdeck],
        player: discord.User,
        game: str | None = None,
        pace: PaceName = "live",
        best_of: BestOf | None = None,
    ) -> None:
        reply = Reply.of(interaction)
        key = await game_for(self.bot, reply, game)
        await send_challenge(self.bot, reply, player, key, pace, best_of)

    @guarded(guards.with_bot)
    async def from_menu(
        self, interaction: discord.Interaction[Slapdeck], player: discord.User
    ) -> None:
        reply = Reply.of(interaction)
        await send_challenge(self.bot, reply, player, await game_for(self.bot, reply), "live", None)
