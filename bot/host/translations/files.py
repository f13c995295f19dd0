"""Reading, updating and writing a language's PO file."""

import io
from collections.abc import Mapping
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from bot.host.translations.phrases import Phrase
from bot.wording.translation import English

_HEADER = "# Slapdeck in {}. docs/languages.md tells how to correct a phrase."


def read(file: Path) -> Catalog:
    """Empty if there is no such file yet. Raises PoFileError if it is damaged."""
    if not file.exists():
        made = Catalog(file.stem, project="Slapdeck", version="", charset="utf-8", fuzzy=False)
        made.header_comment = _HEADER.format(made.locale and made.locale.english_name)
        made.msgid_bugs_address = made.last_translator = made.language_team = ""
        made.revision_date = made.creation_date
        return made
    return read_po(io.StringIO(file.read_text(encoding="utf-8-sig")), file.stem, abort_invalid=True)


def write(file: Path, catalog: Catalog) -> None:
    content = io.BytesIO()
    # One line to a phrase makes a correction a one-line change.
    write_po(content, catalog, width=100_000, no_location=True, ignore_obsolete=True)
    file.write_bytes(content.getvalue().rstrip() + b"\n")


def entries(catalog: Catalog) -> dict[str, Message]:
    return {str(entry.context): entry for entry in catalog if entry.id}


def english_of(entry: Message) -> English:
    return entry.id if isinstance(entry.id, str) else (entry.id[0], entry.id[1])


def forms_of(entry: Message) -> list[str]:
    return [entry.string] if isinstance(entry.string, str) else list(entry.string or [""])


def update(catalog: Catalog, phrases: Mapping[str, Phrase]) -> None:
    """Add new phrases and drop unused ones. One whose English has changed is marked fuzzy."""
    before = entries(catalog)
    for entry in before.values():
        catalog.delete(entry.id, entry.context)
    for key, phrase in phrases.items():
        old = before.get(key)
        forms = forms_of(old) if old else [""]
        if plural := not isinstance(phrase.english, str):
            forms = (forms + forms[-1:] * catalog.num_plurals)[: catalog.num_plurals]
        entry = catalog.add(
            phrase.english,
            tuple(forms) if plural else forms[0],
            auto_comments=phrase.notes,
            user_comments=old.user_comments if old else (),
            context=key,
        )
        entry.flags = {"python-brace-format"} if "{" in phrase.fullest else set()
        if phrase.most:
            entry.flags.add(f"max-length:{phrase.most}")
        if old and any(forms) and (old.fuzzy or english_of(old) != phrase.english):
            entry.flags.add("fuzzy")
