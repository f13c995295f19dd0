"""One language's gettext catalogue, in which msgctxt is a phrase's key and msgid its English."""

import io
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from gettext import c2py
from string import Formatter
from typing import Any

from babel import Locale
from babel.dates import format_date, format_datetime
from babel.lists import format_list
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from bot.wording import spoken

log = logging.getLogger(__name__)

# A phrase's English: one text, or its singular and plural.
English = str | tuple[str, str]

_ENTRY = re.compile(
    r'^(?:#(?!~).*\n)*msgctxt "(.+)"[ \t]*\n(?:(?:msg(?!ctxt)|").*\n)+', re.MULTILINE
)
_HEADER = re.compile(r'^msgid ""\nmsgstr .*\n(?:".*\n)*', re.MULTILINE)
_PLAIN_FIELD = re.compile(r"\{\w+\}")
_DATE_STYLES = ("short", "medium", "long", "full")


class Translation(Formatter):
    """Parses each entry when it is first wanted, so that no tap waits for a whole catalogue."""

    def __init__(self, code: str, text: str) -> None:
        self.locale = Locale.parse(code)
        self._header = first[0] if (first := _HEADER.search(f"{text}\n")) else ""
        self._entries = {found[1]: found[0] for found in _ENTRY.finditer(f"{text}\n")}
        self._forms: dict[tuple[str, English], Sequence[str]] = {}

    @cached_property
    def plural(self) -> Callable[[int], int]:
        """Which of the language's plural forms a number takes."""
        return c2py(read_po(io.StringIO(self._header), self.locale).plural_expr)

    def forms(self, key: str, english: English) -> Sequence[str]:
        """Empty if the phrase is missing, unfinished, or a translation of other English."""
        if (key, english) not in self._forms:
            self._forms[key, english] = self._read(key, english)
        return self._forms[key, english]

    def say(self, key: str, english: English, facts: Mapping[str, Any]) -> str | None:
        if not (forms := self.forms(key, english)):
            return None
        try:
            text = forms[0 if isinstance(english, str) else self._form_of(facts.get("count", 2))]
            return text.format_map(facts) if _is_plain(text) else self.vformat(text, (), facts)
        except (LookupError, ValueError, TypeError, AttributeError):
            log.warning("The %s phrase %s is faulty. Run scripts/translations.", self.locale, key)
            self._forms[key, english] = ()
            return None

    def listed(self, items: Sequence[str], either: bool) -> str:
        return format_list(items, "or" if either else "standard", self.locale)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[self._form_of(value)]
        if isinstance(value, date):
            write = format_date if format_spec in _DATE_STYLES else format_datetime
            return write(value, format_spec, locale=self.locale)
        if format_spec == ".0%":
            return format_percent(value, locale=self.locale)
        written = format(value, format_spec)
        return written.translate(self._separators) if isinstance(value, int | float) else written

    @cached_property
    def _separators(self) -> dict[int, str]:
        return {ord(","): get_group_symbol(self.locale), ord("."): get_decimal_symbol(self.locale)}

    def _form_of(self, number: float) -> int:
        return self.plural(abs(round(float(number))))

    def _read(self, key: str, english: English) -> Sequence[str]:
        # The header says how many plural forms there are.
        text = f"{'' if isinstance(english, str) else self._header}\n{self._entries.get(key, '')}"
        try:
            entries = read_po(io.StringIO(text), self.locale, abort_invalid=True)
        except (PoFileError, ValueError):
            return ()
        for entry in entries:
            source = entry.id if isinstance(entry.id, str) else tuple(entry.id)
            forms = [entry.string] if isinstance(entry.string, str) else entry.string or ()
            if source == english and not entry.fuzzy and all(forms):
                return forms
        return ()


@cache
def _is_plain(text: str) -> bool:
    return "{" not in _PLAIN_FIELD.sub("", text)


@cache
def translation(code: str) -> Translation:
    file = spoken.FOLDER / f"{code}.po"
    return Translation(code, file.read_text(encoding="utf-8-sig", errors="replace"))
