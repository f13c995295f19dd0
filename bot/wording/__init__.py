"""Everything that players read comes from the wording folders under data/, through `say`."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import data

LANGUAGE = "en"
# Each may hold a wording folder: the shared one, then one for each game.
FOLDERS = [data.ROOT, *data.ROOT.iterdir()]


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield f"{prefix}.{key}", value
        else:
            yield from _flatten(f"{prefix}.{key}", value)


@cache
def catalogue() -> dict[str, str]:
    """Every phrase by its dotted key, which starts with the name of its file."""
    return dict(
        phrase
        for folder in FOLDERS
        for file in folder.glob(f"wording/{LANGUAGE}/*.toml")
        for phrase in _flatten(file.stem, tomllib.loads(file.read_text(encoding="utf-8")))
    )


def say(key: str, /, **facts: object) -> str:
    """Fill in a phrase. One with `one` and `other` forms is chosen by the fact `count`."""
    phrases = catalogue()
    if key not in phrases:
        key += ".one" if facts.get("count") == 1 else ".other"
    return phrases[key].format_map(facts)


def listed(items: Iterable[str], joiner: str = "common.and") -> str:
    """Join as in "A, B and C"."""
    *most, last = list(items) or [""]
    return say(joiner, first=", ".join(most), last=last) if most else last


class Refusal(Exception):
    """A request that changed nothing, with the words that say why and what to do."""

    def __init__(self, reason: str, /, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        return say(self.reason, **self.facts)


class OutOfDate(Refusal):
    """The tapped message is no longer true, so the answer takes its place where it can."""
