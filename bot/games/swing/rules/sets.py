"""The numbered card sets in data/swing/sets, each held unchanged by a checksum.

A set adds cards and starters to the one before, and may retire cards. An id means the same card
for ever, so a changed card is a new id, and nothing that reads an old game needs to know its set.
"""

import hashlib
import json
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, NonNegativeInt

import data

FOLDER = data.ROOT / "swing" / "sets"


class CardSet(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # None while the set is being written.
    checksum: str | None = None
    # Cards that new decks may no longer hold, each with the card that a repair puts in its place.
    retires: Mapping[str, str] = {}
    # In Triad and Orgy, by the number of Hosts: each one's extra opening cards, from the first Top.
    opening_draws: Mapping[int, tuple[NonNegativeInt, ...]] = {}
    # The tables of the folder's other files, by file name.
    files: Mapping[str, Mapping[str, Any]]


def checksum(folder: Path) -> str:
    """Of what the files say, so that comments and line endings do not count."""
    files = _files(folder)
    files["set"] = {key: value for key, value in files.get("set", {}).items() if key != "checksum"}
    return hashlib.sha256(json.dumps(sorted(files.items())).encode()).hexdigest()[:16]


def _files(folder: Path) -> dict[str, dict[str, Any]]:
    paths = sorted(folder.glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}


@cache
def card_sets() -> Mapping[int, CardSet]:
    """By number, from 1."""
    found: dict[int, CardSet] = {}
    while (folder := FOLDER / str(number := len(found) + 1)).is_dir():
        files = _files(folder)
        found[number] = CardSet(**files.pop("set", {}), files=files)
        if found[number].checksum not in (None, checksum(folder)):
            raise ValueError(f"card set {number} is released, so changes belong in a new set")
    if not found:
        raise ValueError("card set 1 is missing")
    return found


def newest_set() -> int:
    """The set that new games are dealt from."""
    return len(card_sets())


def up_to(number: int | None) -> list[CardSet]:
    """This set and those before it. None stands for the newest."""
    return list(card_sets().values())[:number]
