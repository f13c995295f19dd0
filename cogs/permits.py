"""What a server allows of a new table."""

from bot.client import Slapdeck
from bot.storage import ServerSettings
from bot.tables.table import Options
from bot.wording import Refusal, listed
from cogs.routing import Reply


async def permitted(bot: Slapdeck, reply: Reply, game: str) -> ServerSettings:
    server, place = await bot.db.servers.settings(reply.guild_id), reply.place
    if game in server.blocked_games:
        raise Refusal("refusal.game_blocked")
    allowed = allowed_channels(bot, reply.guild_id, server)
    if allowed and not {place.channel_id, place.parent_id} & set(allowed):
        channels = listed((f"<#{channel}>" for channel in allowed), "common.or")
        raise Refusal("refusal.wrong_channel", channels=channels)
    return server


def allowed_channels(bot: Slapdeck, guild_id: int, server: ServerSettings) -> list[int]:
    """Those that have not been deleted. With none left, every channel is allowed."""
    guild = bot.get_guild(guild_id)
    # In an outage Discord lists no channels, which must not lift the limit.
    if guild is None or guild.unavailable:
        return list(server.channels)
    return [channel for channel in server.channels if guild.get_channel_or_thread(channel)]


def table_options(bot: Slapdeck, server: ServerSettings, game: str) -> Options:
    seconds = server.turn_seconds or bot.settings.turn_seconds
    rules = bot.games[game].game.known_rules(server.rules.get(game, {}))
    return Options(seconds, rules, server.pings)
