"""What a server allows of a new table."""

import discord

from bot.engine import AnyGame
from bot.screens.club.moderation import term
from bot.storage import Database, ServerSettings
from bot.tables.pace import SLOW
from bot.tables.place import Place, is_private
from bot.tables.records import PaceName
from bot.tables.table import Options
from bot.wording import Refusal, language, listed


def check_allowed(bot: discord.Client, server: ServerSettings, place: Place, game: str) -> None:
    if game in server.blocked_games:
        raise Refusal("refusal.game_blocked")
    allowed = allowed_channels(bot, place.guild_id, server)
    if allowed and not {place.channel_id, place.parent_id} & set(allowed):
        channels = listed((f"<#{channel}>" for channel in allowed), "common.or")
        raise Refusal("refusal.wrong_channel", channels=channels)


async def check_not_banned(db: Database, guild_id: int, user_id: int, now: float) -> None:
    """Call this before giving someone a seat, or the promise of one, at their own request."""
    if is_private(guild_id):
        return
    if bans := await db.moderation.banned(guild_id, [user_id], now):
        raise Refusal("moderate.banned", term=term(bans[user_id]))


def allowed_channels(bot: discord.Client, guild_id: int, server: ServerSettings) -> list[int]:
    """Those that have not been deleted. With none left, every channel is allowed."""
    guild = bot.get_guild(guild_id)
    # In an outage Discord lists no channels, which must not lift the limit.
    if guild is None or guild.unavailable:
        return list(server.channels)
    return [channel for channel in server.channels if guild.get_channel_or_thread(channel)]


def table_options(
    server: ServerSettings,
    game: AnyGame,
    host_seconds: float,
    pace: PaceName = "live",
    spoken: str | None = None,
) -> Options:
    """`spoken` is the table's language, from `public_language`. It defaults to the one in use."""
    seconds = SLOW[pace].turn if pace in SLOW else server.turn_seconds or host_seconds
    rules = game.known_rules(server.rules.get(game.key, {}))
    return Options(seconds, rules, server.pings, pace, spoken or language())


def can_post(bot: discord.Client, guild_id: int, channel_id: int) -> bool:
    guild = bot.get_guild(guild_id)
    channel = guild and guild.get_channel(channel_id)
    if not guild or not channel or not isinstance(channel, discord.abc.Messageable):
        return False
    return channel.permissions_for(guild.me).send_messages
