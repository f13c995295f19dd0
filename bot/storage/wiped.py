"""Tells a SQLite file that has been wiped from an empty one that is new, as `touch` makes."""

import os
import sys
from contextlib import suppress
from pathlib import Path

# An extended attribute outlives the file's contents and crosses a bind mount, but a new file of the
# same name has none.
_MARK = "user.slapdeck"


def is_blank(file: Path) -> bool:
    # SQLite takes a file of one byte for an empty one too.
    return file.stat().st_size <= 1


def mark_used(file: Path) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.setxattr(file, _MARK, b"used")


def was_used(file: Path) -> bool:
    """Ask before SQLite opens a blank file, because it deletes the log beside one."""
    with suppress(OSError):
        if Path(f"{file.resolve()}-wal").stat().st_size:
            return True
    if sys.platform == "linux":
        with suppress(OSError):
            return _MARK in os.listxattr(file)
    return False
