"""Which languages there are, and which one is being spoken now."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from babel import localedata

import data

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
FOLDER = data.ROOT / "translations"

_spoken = ContextVar("language", default=ENGLISH)
language = _spoken.get


@cache
def languages() -> tuple[str, ...]:
    """English, then each language that has a catalogue, by codes such as de and pt_BR."""
    codes = {file.stem for file in FOLDER.glob("*.po")}
    known = codes.intersection(localedata.locale_identifiers()) - {ENGLISH}
    for name in sorted(codes - known):
        log.warning("%s.po is ignored. Name it after its language, such as pt_BR.po.", name)
    return (ENGLISH, *sorted(known))


@lru_cache(256)
def closest(locale: str | None) -> str | None:
    """The language for a locale of Discord's or a browser's, such as es-419. None if none is."""
    code = (locale or "").replace("-", "_")
    if code in languages():
        return code
    base = code.partition("_")[0]
    return next((known for known in languages() if known.partition("_")[0] == base), None)


def speak(code: str | None) -> None:
    """For the rest of this task. A language with no catalogue gives way to English."""
    _spoken.set(closest(code) or ENGLISH)


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    before = _spoken.set(closest(code) or ENGLISH)
    try:
        yield
    finally:
        _spoken.reset(before)


def in_language(code: str | None, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    with speaking(code):
        return job(*args, **kwargs)


def cache_by_language(most: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache`, for a function whose result holds words."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(most)
        def kept(_language: str, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def cached(*args: Any, **kwargs: Any) -> T:
            return kept(language(), *args, **kwargs)

        return cached

    return decorate
