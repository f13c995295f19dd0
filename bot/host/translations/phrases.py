"""Every phrase that a catalogue must hold, with what its translator needs to know."""

import fnmatch
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import data
from bot.games.registry import PACKAGES
from bot.host.translations.limits import limits
from bot.wording import catalogue
from bot.wording.translation import English

NOTES = data.ROOT / "translations" / "notes.toml"
# A long text may grow by this much, which leaves its message within Discord's limit.
LONG_TEXT, GROWTH = 200, 1.5


class Phrase(NamedTuple):
    english: English
    notes: tuple[str, ...]
    most: int | None
    # Each form must match it.
    pattern: str | None
    # Phrases of one group must differ, within a language and across languages.
    group: str | None

    @property
    def fullest(self) -> str:
        """The English, in the plural if it has one."""
        return self.english if isinstance(self.english, str) else self.english[1]


def phrases() -> dict[str, Phrase]:
    english = dict(sorted(_english(), key=lambda phrase: phrase[0].partition(".")[0]))
    written = tomllib.loads(NOTES.read_text(encoding="utf-8"))
    for pattern in written.pop("english_only"):
        for key in fnmatch.filter(english, pattern):
            del english[key]
    found = {key: Phrase(text, (), None, None, None) for key, text in english.items()}
    for key, phrase in found.items():
        if len(phrase.fullest) > LONG_TEXT:
            found[key] = phrase._replace(most=int(len(phrase.fullest) * GROWTH))
    for pattern, limit in sorted(set(limits()), reverse=True):
        for key in fnmatch.filter(found, pattern):
            # A key that the code builds can also match its neighbours, which are sentences.
            if "*" not in pattern or len(found[key].fullest) <= limit.length:
                found[key] = found[key]._replace(
                    most=limit.length, notes=(f"It is {limit.place}.",)
                )
    for patterns, told in written.items():
        for key in (key for each in patterns.split() for key in fnmatch.filter(found, each)):
            note, rest = told.get("note"), {k: v for k, v in told.items() if k != "note"}
            notes = (*found[key].notes, note) if note else found[key].notes
            found[key] = found[key]._replace(notes=notes, **rest)
    return found


def _english() -> Iterator[tuple[str, English]]:
    source: Mapping[str, str] = catalogue()
    for key, text in source.items():
        stem = re.sub(r"\.(one|other)$", "", key)
        if f"{stem}.one" in source and f"{stem}.other" in source:
            yield stem, (source[f"{stem}.one"], source[f"{stem}.other"])
        else:
            yield key, text
    for package in PACKAGES.values():
        yield from package.phrases().items()
