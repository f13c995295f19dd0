"""CPU per tap at tables of mixed languages, against English ones. Both bots run at once."""

import asyncio
import shutil
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import typer

from benchmarks.cpu import describe
from benchmarks.crowd import Crowd, SteadyParty, Window, hosting
from benchmarks.rig import judge, median_round, run
from bot.wording import in_language, languages, say, spoken
from tests.support import pseudo
from tests.wire.fake import Message

BUTTONS = ("lobby.start", "lobby.join", "table.my_hand", "table.rematch", "hand.refresh")
WITH_CATALOGUES = (
    "import pathlib; from bot.wording import spoken; spoken.FOLDER = pathlib.Path({!r}); "
    "from bot.cli import main; main()"
)


class EnglishParty(SteadyParty):
    async def check_hands(self) -> None:
        """That reads English, and is measured elsewhere."""

    def choices(self) -> list:
        return [choice for choice in super().choices() if choice.moves != "undo"]


class MixedParty(EnglishParty):
    """Neighbours speak different languages, and each table's host has the next one."""

    def __init__(self, crowd: Crowd) -> None:
        super().__init__(crowd)
        codes = languages()[1:]
        first = len(crowd.parties) % len(codes)
        for person, code in zip(self.people, cycle(codes[first:] + codes[:first])):
            person.user.locale = {"es": "es-ES"}.get(code, code.replace("_", "-"))


async def measure(
    folder: Path, kind: type[SteadyParty], tables: int, seconds: float, rounds: int
) -> list[Window]:
    async with hosting((sys.executable, "-c", WITH_CATALOGUES.format(str(folder)))) as crowd:
        crowd.seat(tables, kind)
        await crowd.warm_up()
        # Each language draws its cards once.
        await crowd.measure(seconds)
        return [await crowd.measure(seconds) for _ in range(rounds)]


async def compare(folder: Path, tables: int, seconds: float, rounds: int) -> list[bool]:
    labels = {say(key): [in_language(code, say, key) for code in languages()] for key in BUTTONS}
    find = Message.button

    def in_any_language(message: Message, label: str) -> object:
        return next(
            filter(None, (find(message, each) for each in labels.get(label, [label]))), None
        )

    with patch.object(Message, "button", in_any_language):
        english, mixed = await asyncio.gather(
            *(measure(folder, kind, tables, seconds, rounds) for kind in (EnglishParty, MixedParty))
        )
    ratios = []
    for one, many in zip(english, mixed, strict=True):
        describe("English", one)
        describe(", ".join(languages()[1:]), many)
        ratios.append(many.cpu_ms_per_tap / one.cpu_ms_per_tap)
    return [judge("times an English table's CPU", median_round(ratios), most=1.1)]


def main(tables: int = 100, seconds: float = 30, rounds: int = 5) -> None:
    """With the shipped languages, or two made-up ones if fewer than two are shipped."""
    with TemporaryDirectory() as home:
        folder = Path(shutil.copytree(spoken.FOLDER, Path(home) / "translations"))
        for code in () if languages()[2:] else pseudo.LETTERS:
            pseudo.write_catalogue(folder, code)
        with pseudo.catalogues_in(folder):
            run(compare(folder, tables, seconds, rounds))


if __name__ == "__main__":
    typer.run(main)
