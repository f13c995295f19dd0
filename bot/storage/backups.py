"""The folder of automatic backups: naming, checking and pruning them."""

import logging
import re
import shutil
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from bot.storage import transfer
from bot.storage.link import DatabaseUnusable
from bot.storage.location import is_url
from bot.storage.retention import BACKUP_DAYS, DAY
from bot.storage.sqlite import cause

log = logging.getLogger(__name__)

Kind = Literal["daily", "before-upgrade", "before-restore"]
# Of each kind but the daily ones, whose number the host chooses.
OTHERS_KEPT = 3
# Half a day is spare, so that none outlives the promised time between one pruning and the next.
LONGEST_SECONDS = (BACKUP_DAYS - 0.5) * DAY

_CLOCK_SLACK_SECONDS = 60 * 60
_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(rf"slapdeck-(\d{{4}}-\d\d-\d\dT\d{{6}}Z)-({'|'.join(get_args(Kind))})\.db")


class Backup(NamedTuple):
    made_at: float
    kind: Kind
    file: Path


class Backups:
    """It touches only files that it named. Making one raises DatabaseUnusable on a fault."""

    def __init__(self, location: str, folder: Path) -> None:
        self.location, self.folder = location, folder

    def newest_first(self, *kinds: Kind, now: float | None = None) -> list[Backup]:
        """One dated after `now` was made while the clock was wrong, and counts as the oldest."""
        found = []
        for file in self.folder.glob("slapdeck-*.db"):
            if (name := _NAME.fullmatch(file.name)) and name[2] in (kinds or get_args(Kind)):
                with suppress(ValueError):
                    made_at = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC).timestamp()
                    found.append(Backup(made_at, cast(Kind, name[2]), file))
        latest = (time.time() if now is None else now) + _CLOCK_SLACK_SECONDS
        return sorted(found, key=lambda each: (each.made_at <= latest, each), reverse=True)

    async def make(self, kind: Kind, now: float) -> Path:
        """It gets its name only once it has been opened and found whole."""
        file = self._new_file(kind, now)
        await transfer.backup(self.location, file, checked=True)
        return file

    def keep_as_it_is(self, kind: Kind, now: float) -> Path:
        """Copy a SQLite file that no bot is using, byte for byte, however damaged."""
        file, source = self._new_file(kind, now), Path(self.location).resolve()
        try:
            for suffix in ("", "-wal"):
                if Path(f"{source}{suffix}").exists():
                    Path(f"{file}{suffix}").touch(mode=0o600)
                    shutil.copyfile(f"{source}{suffix}", f"{file}{suffix}")
        except OSError as error:
            _delete(file)
            raise self._unwritable(error) from None
        return file

    async def before_upgrade(self) -> None:
        try:
            file = await self.make("before-upgrade", time.time())
        except transfer.Unreadable:
            if is_url(self.location):
                raise
            # The bot plays on around damage, so damage must not stop an upgrade either.
            file = self.keep_as_it_is("before-upgrade", time.time())
            log.warning("The database is damaged, and so is its backup: run slapdeck doctor.")
        self._keep_newest("before-upgrade", OTHERS_KEPT, time.time())
        log.info("Saved a backup before the upgrade: %s", file)

    def prune(self, now: float, daily: int) -> None:
        """Raises OSError."""
        for backup in self.newest_first():
            if backup.made_at < now - LONGEST_SECONDS:
                _delete(backup.file)
        for kind in get_args(Kind):
            # Switching backups off deletes none early.
            kept = (daily or BACKUP_DAYS) if kind == "daily" else OTHERS_KEPT
            self._keep_newest(kind, kept, now)
        # A kill leaves a backup's draft behind.
        for draft in self.folder.glob(f"{transfer.DRAFT_PREFIX}*"):
            if draft.stat().st_mtime < now - DAY:
                shutil.rmtree(draft)

    def _keep_newest(self, kind: Kind, count: int, now: float) -> None:
        for backup in self.newest_first(kind, now=now)[count:]:
            _delete(backup.file)

    def _new_file(self, kind: Kind, now: float) -> Path:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error) from None
        file = self.folder / f"slapdeck-{datetime.fromtimestamp(now, UTC):{_TIME}}-{kind}.db"
        return self._new_file(kind, now + 1) if file.exists() else file

    def _unwritable(self, error: OSError) -> DatabaseUnusable:
        return DatabaseUnusable(
            f"Cannot write a backup in {self.folder} ({cause(error)}): mend that, or set "
            "SLAPDECK_BACKUP_DIR to another folder."
        )


def _delete(file: Path) -> None:
    for suffix in ("-wal", "-shm", "-lock", ""):
        Path(f"{file}{suffix}").unlink(missing_ok=True)
