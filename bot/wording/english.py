"""The English phrases, which are the source of every translation."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import data

# Each may hold a wording folder: the shared one, then one for each game.
FOLDERS = [data.ROOT, *data.ROOT.iterdir()]


def flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield f"{prefix}.{key}", value
        else:
            yield from flatten(f"{prefix}.{key}", value)


@cache
def catalogue() -> dict[str, str]:
    """Every phrase by its dotted key, which starts with the name of its file."""
    return dict(
        phrase
        for folder in FOLDERS
        for file in folder.glob("wording/en/*.toml")
        for phrase in flatten(file.stem, tomllib.loads(file.read_text(encoding="utf-8")))
    )
