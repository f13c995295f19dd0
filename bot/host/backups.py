"""Where the automatic backups go, when they are made, and which one is restored."""

import asyncio
import logging
import os
import re
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

from bot.host import HostError
from bot.host.runlock import nobody_hosting
from bot.host.settings import Settings, data_folder
from bot.storage import DatabaseUnusable
from bot.storage.backups import Backups
from bot.storage.database import link_to
from bot.storage.location import is_url
from bot.storage.restore import restore as restore_backup
from bot.storage.retention import DAY
from bot.tables.workers import SlowWork

log = logging.getLogger(__name__)

# Not at once: a start is busy enough with resuming tables.
FIRST_LOOK_SECONDS = 60
LOOK_SECONDS = 60 * 60


def backups_of(settings: Settings) -> Backups:
    if settings.backup_dir:
        folder = Path(settings.backup_dir)
    elif is_url(settings.database):
        name = re.sub(r"\W+", "-", link_to(settings.database).name)
        folder = data_folder() / f"{name}-backups"
    else:
        folder = Path(f"{settings.database}-backups")
    return Backups(settings.database, folder.absolute())


async def keep_backing_up(settings: Settings) -> None:
    await asyncio.sleep(FIRST_LOOK_SECONDS)
    while True:
        await catch_up(settings, time.time())
        await asyncio.sleep(LOOK_SECONDS)


async def catch_up(settings: Settings, now: float) -> None:
    """Make the daily backup if it is due, and only then delete old ones."""
    backups = backups_of(settings)
    try:
        # Of several processes, exactly one holds shard 0.
        if settings.backups and 0 in settings.shards.ids and _is_due(backups, now):
            log.info("Saved the daily backup: %s", await _make_daily(backups, now))
    except (DatabaseUnusable, BrokenExecutor, OSError) as error:
        log.error("The daily backup failed, and will be tried again in an hour. %s", error)
    try:
        await asyncio.to_thread(backups.prune, now, settings.backups)
    except OSError as error:
        log.error("Old backups in %s cannot be deleted: %s.", backups.folder, error.strerror)


def _is_due(backups: Backups, now: float) -> bool:
    # Half a look early, or each day's would come an hour later than the last.
    since = now - DAY + LOOK_SECONDS / 2
    # One from the future was made while the clock was wrong.
    return not any(since < each.made_at <= now for each in backups.newest_first("daily"))


async def _make_daily(backups: Backups, now: float) -> Path:
    if not is_url(backups.location):
        return await backups.make("daily", now)
    # PostgreSQL's rows pass through Python one by one, which would hold up every table.
    return await SlowWork().run(_make_daily_in_a_worker, backups, now)


def _make_daily_in_a_worker(backups: Backups, now: float) -> Path:
    return asyncio.run(backups.make("daily", now))


async def restore(settings: Settings, file: Path | None) -> str:
    """What was done, in words."""
    backups = backups_of(settings)
    file = _chosen(backups, file)
    async with nobody_hosting(settings.database):
        replaced = await restore_backup(file, backups)
    kept = f" What it replaced is saved in {replaced}." if replaced else ""
    return f"Restored {file}.{kept} Start the bot."


def _chosen(backups: Backups, file: Path | None) -> Path:
    if file is None:
        if found := backups.newest_first("daily", "before-upgrade"):
            return found[0].file
        raise HostError(f"There is no automatic backup in {backups.folder}: name a backup file.")
    for place in (Path(os.path.expanduser(file)), backups.folder / file):  # noqa: PTH111
        if os.path.isfile(place):  # noqa: PTH113 - pathlib's raises where it may not look
            return place.absolute()
    raise HostError(f"There is no file {file}, here or in {backups.folder}: check its name.")
