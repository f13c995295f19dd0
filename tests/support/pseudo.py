"""Made-up languages: English in other letters, a third longer. Any English left stands out."""

import re
from contextlib import contextmanager
from functools import cache
from string import ascii_lowercase
from unittest.mock import patch

from bot.games.swing.rules import card_names
from bot.host.translations import files
from bot.host.translations.phrases import phrases
from bot.wording import spoken
from bot.wording.translation import translation

# They borrow the codes, plural rules and dates of languages that Slapdeck does not ship.
CYRILLIC, GREEK = "uk", "el"
LETTERS = {CYRILLIC: "абцдефгхижклмнопщрстувшюяз", GREEK: "αβψδεφγηιξκλμνοπάρστθωώχυζ"}
_KEPT = re.compile(r"(\{[^}]*\}|`[^`]*`|<[^>]*>)")

every_phrase = cache(phrases)


def pseudo(text, code, most=None):
    letters = LETTERS[code]
    table = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), letters + letters.upper())

    def longer(word):
        return word[0] + word[0][-1].lower() * round(len(word[0]) / 3)

    def written(grow):
        parts = _KEPT.split(re.sub(r":%[^}]*", ":long", text))
        parts[::2] = (re.sub("[A-Za-z]+", grow, part).translate(table) for part in parts[::2])
        return "".join(parts)

    long = written(longer)
    fits = most is None or len(re.sub(r"\{[^}]*\}", "x" * 8, long)) + 1 < most
    return long if fits else written(lambda word: word[0])


def write_catalogue(folder, code):
    catalog = files.read(file := folder / f"{code}.po")
    files.update(catalog, every_phrase())
    for key, entry in files.entries(catalog).items():
        form = pseudo(every_phrase()[key].fullest, code, every_phrase()[key].most)
        entry.string = (form,) * catalog.num_plurals if entry.pluralizable else form
    files.write(file, catalog)


@contextmanager
def catalogues_in(folder):
    """In place of those that Slapdeck ships."""

    def forget():
        for kept in (spoken.languages, spoken.closest, translation, card_names._by_name):
            kept.cache_clear()

    try:
        with patch.object(spoken, "FOLDER", folder):
            forget()
            yield
    finally:
        forget()
