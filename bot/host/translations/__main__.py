"""Update the catalogues from the English, and list what is left to do in them."""

from typing import Annotated

import typer
from babel import Locale, UnknownLocaleError
from babel.messages.pofile import PoFileError

from bot.host.translations import checks, files
from bot.host.translations.phrases import phrases
from bot.wording import ENGLISH, languages, spoken

MOST_LISTED = 40


def main(
    codes: Annotated[
        list[str] | None,
        typer.Argument(help="Languages such as de or pt_BR; all if left out. A new one is begun."),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Change no file.")] = False,
) -> None:
    """Update the catalogues from the English, and list what is left to do in them."""
    wanted, catalogs = phrases(), {}
    chosen = [_known(code) for code in codes or languages()[1:]]
    for code in dict.fromkeys((*chosen, *languages()[1:])):
        try:
            catalogs[code] = files.read(file := spoken.FOLDER / f"{code}.po")
        except (PoFileError, UnicodeError) as damage:
            raise typer.BadParameter(f"{file} is not a PO file in UTF-8: {damage}") from None
        if code in chosen and not check:
            files.update(catalogs[code], wanted)
            files.write(file, catalogs[code])
    found = {code: list(checks.faults(catalogs[code], wanted)) for code in chosen}
    found["Across languages"] = list(checks.clashes(list(catalogs.values()), wanted))
    for code, faults in found.items():
        print(f"{code}: {len(faults)} to do")
        for fault in sorted(faults, key=lambda fault: fault.text == "missing")[:MOST_LISTED]:
            print(f"  {fault.key}: {fault.text}")
    raise typer.Exit(any(found.values()))


def _known(code: str) -> str:
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise typer.BadParameter(
            f"{code} is no language. Use a code such as de or pt_BR."
        ) from None
    if locale.language == ENGLISH:
        raise typer.BadParameter("English is the source. Edit it in the wording/en folders.")
    return str(locale)


if __name__ == "__main__":
    typer.run(main)
