"""`slapdeck health`: whether players can reach a bot on this database. It changes nothing."""

import time
from typing import NamedTuple

from bot.host import runlock
from bot.host.settings import Settings
from bot.storage import heartbeats
from bot.storage.database import link_to
from bot.storage.location import is_url
from bot.tables.shards import EVERY_SERVER, Shards

BEAT_SECONDS = 5
SILENCE_SECONDS = 4 * BEAT_SECONDS
STARTING = "is starting, and has not connected to Discord yet"
CUT_OFF = "is cut off from Discord, and is trying to reconnect: check this machine's connection"


class Health(NamedTuple):
    well: bool
    text: str


async def check(settings: Settings) -> Health:
    """Of the process with the settings' shards, or else of all. Raises DatabaseUnusable."""
    async with link_to(settings.database) as link:
        # A lock goes with its process, so a kill shows at once.
        if not (running := await _running(settings)):
            return Health(False, f"Slapdeck is not running on the database {link.name}: start it.")
        beats = [] if await link.examine() == "empty" else await heartbeats.read(link)
    wanted = Shards(tuple(range(running.count)), running.count)
    if settings.shard_ids and is_url(settings.database):
        wanted = settings.shards
    missing = tuple(n for n in wanted.ids if wanted.count != running.count or n not in running.ids)
    if missing:
        return Health(
            False, f"Slapdeck is not running for {Shards(missing, wanted.count)}: start it."
        )
    if is_url(settings.database):
        beats = [beat for beat in beats if beat.shards.count == wanted.count]
    for shard in wanted.ids:
        beat = next((b for b in beats if wanted == EVERY_SERVER or shard in b.shards.ids), None)
        if trouble := _trouble(beat) if beat else STARTING:
            which = f" for {Shards((shard,), wanted.count)}" if wanted.count > 1 else ""
            return Health(False, f"Slapdeck{which} {trouble}.")
    assert beat
    return Health(True, f"Slapdeck {beat.version} is running, and connected to Discord.")


def _trouble(beat: heartbeats.Heartbeat) -> str | None:
    if (silence := time.time() - beat.at) > SILENCE_SECONDS:
        return (
            f"has shown no sign of life for {silence:.0f} seconds, so it is stuck or cannot write "
            "to its database: read its log, and restart it"
        )
    return beat.trouble


async def _running(settings: Settings) -> Shards | None:
    if not is_url(settings.database):
        return EVERY_SERVER if runlock.is_held(settings.database) else None
    # Its driver is optional.
    from bot.storage.claim import hosted

    return await hosted(settings.database)
