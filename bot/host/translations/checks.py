"""All that can be wrong with a catalogue."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from gettext import c2py
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog

from bot.games.swing.rules.card_names import fold
from bot.host.translations.files import english_of, entries, forms_of
from bot.host.translations.phrases import Phrase
from bot.panels.text import length

# Commands, and Discord's own tags for a channel, a person or a time.
_VERBATIM = re.compile(r"(?<=`)/[a-z]+|<[#@t][^>]*>|\(<\{\w+\}>\)")
# About what a placeholder comes to. Payloads cut a label that still overruns.
_FACT = "x" * 8


class Fault(NamedTuple):
    key: str
    text: str


def faults(catalog: Catalog, phrases: Mapping[str, Phrase]) -> Iterator[Fault]:
    held, plural = entries(catalog), c2py(catalog.plural_expr)
    # Russian uses the form for 1 for 21 as well, so there it must show the number.
    numbered = {plural(number) for number in range(2, 200)}
    yield from (Fault(key, "unused") for key in held if key not in phrases)
    for key, phrase in phrases.items():
        entry = held.get(key)
        if entry is None or not any(forms := forms_of(entry)):
            yield Fault(key, "missing")
        elif entry.fuzzy or english_of(entry) != phrase.english:
            yield Fault(key, "out of date: its English has changed, or it is marked fuzzy")
        elif entry.pluralizable and not (all(forms) and len(forms) == catalog.num_plurals):
            yield Fault(key, f"needs {catalog.num_plurals} plural forms")
        else:
            for at, form in enumerate(forms):
                singular = entry.pluralizable and at not in numbered
                found = _faults_of(form, phrase, singular, catalog.num_plurals)
                yield from (Fault(key, text) for text in found)


def clashes(catalogs: Sequence[Catalog], phrases: Mapping[str, Phrase]) -> Iterator[Fault]:
    """Names that stand for two things, so that a deck list could not be read in every language."""
    owners = defaultdict[tuple[str, str], dict[str, str]](dict)
    for key, phrase in phrases.items():
        if phrase.group:
            owners[phrase.group, fold(phrase.fullest)][key] = "en"
    for catalog in catalogs:
        for key, entry in entries(catalog).items():
            if key in phrases and (group := phrases[key].group) and (name := forms_of(entry)[0]):
                owners[group, fold(name)].setdefault(key, str(catalog.locale))
    for keys in owners.values():
        (first, code), *others = keys.items()
        for key, its_code in others:
            yield Fault(key, f"in {its_code} it has the name that {first} has in {code}")


def _faults_of(form: str, phrase: Phrase, singular: bool, plurals: int) -> Iterator[str]:
    try:
        fields = _fields(form)
    except ValueError:
        yield "has a stray { or }"
        return
    english = _fields(phrase.fullest)
    shown = {name for name, spec in fields if "|" not in spec}
    wanted = {name for name, _ in english} - ({"count"} if singular else set())
    if not isinstance(phrase.english, str):
        english += [("count", ""), *_fields(phrase.english[0])]
    if singular:
        wanted &= {name for name, _ in _fields(phrase.english[0])}
    for name in wanted - shown:
        yield f"lacks {{{name}}}"
    for name, spec in fields:
        specs = {its for each, its in english if each == name}
        if not specs:
            yield f"has {{{name}}}, which the English does not"
        elif "|" in spec:
            if spec.count("|") != plurals - 1:
                yield f"{{{name}:{spec}}} needs {plurals} plural forms"
        elif any(re.search(r"%[a-zA-Z]", each) for each in specs):
            if "%" in spec or not spec:
                yield f"needs a Unicode date pattern, such as {{{name}:long}} or {{{name}:LLLL y}}"
        elif spec not in specs:
            yield f"must write {{{name}}} as the English does"
    for lost in set(_VERBATIM.findall(phrase.fullest)) - set(_VERBATIM.findall(form)):
        yield f"must keep {lost} as it is"
    if form.count("**") % 2 or form.count("`") % 2:
        yield "has an unclosed ** or `"
    if phrase.most and (size := length(re.sub(r"\{[^}]*\}", _FACT, form))) > phrase.most:
        yield f"is {size} characters long, and the limit is {phrase.most}"
    if phrase.pattern and not re.fullmatch(phrase.pattern, form):
        yield f"does not follow its note: {phrase.notes[-1]}"


def _fields(text: str) -> list[tuple[str, str]]:
    """Each placeholder's fact, and its format or the part of it that is shown."""
    parts = ((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)
    return [(name.partition(".")[0], spec or name.partition(".")[2]) for name, spec in parts]
