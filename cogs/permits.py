"""What a server allows of a new table."""

from bot.client import Slapdeck
from bot.storage import ServerSettings
from bot.tables.table import Options
from bot.wording import Refusal, listed
from cogs import gate
from cogs.routing import Reply


async def permitted(bot: Slapdeck, reply: Reply, game: str) -> ServerSettings:
    if game not in bot.games:
        raise Refusal("refusal.game_off")
    if bot.games[game].game.adults_only:
        await gate.check(bot, reply)
    server, place = await bot.db.servers.settings(reply.guild_id), reply.place
    if game in server.blocked_games:
        raise Refusal("refusal.game_blocked")
    if server.channels and not {place.channel_id, place.parent_id} & set(server.channels):
        channels = listed((f"<#{channel}>" for channel in server.channels), "common.or")
        raise Refusal("refusal.wrong_channel", channels=channels)
    return server


def table_options(bot: Slapdeck, server: ServerSettings, game: str) -> Options:
    seconds = server.turn_seconds or bot.settings.turn_seconds
    return Options(seconds, dict(server.rules.get(game, {})), server.pings)
