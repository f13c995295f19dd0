"""The offer to repair a saved deck that is no longer legal."""

from collections import Counter
from collections.abc import Mapping
from zlib import crc32

from bot.games.swing.rules import Repair, check_deck, repair
from bot.games.swing.screens.cards import ACCENT, counted, some
from bot.games.swing.screens.controls import (
    AskToDeleteDeck,
    EditDeck,
    ExportDeck,
    ListDecks,
    RepairAndChoose,
    RepairDeck,
)
from bot.games.swing.screens.decks import NAME_LENGTH, NamedDeck
from bot.panels.controls import AtTable
from bot.panels.panel import Button, Panel, panel, row
from bot.panels.text import lines, plain
from bot.wording import Refusal, say

MOST_SHOWN = 12


def offer(deck: NamedDeck, chooser: AtTable | None = None) -> Panel | None:
    """None if the deck is legal. Given a lobby's way back, repairing it also chooses it."""
    if not (mended := repair(deck.cards)):
        return None
    key, stamp = deck.key, _stamp(mended)
    accept = RepairAndChoose(chooser.table_id, key, stamp) if chooser else RepairDeck(key, stamp)
    edit = Button(say("swing_deck.button.edit"), EditDeck(key))
    delete = Button(say("swing_deck.button.delete"), AskToDeleteDeck(key), "danger")
    return panel(
        lines(
            say("swing_repair.title", name=plain(deck.name, NAME_LENGTH)),
            str(check_deck(deck.cards)[0]),
            _change("swing_repair.removed", mended.removed),
            _change("swing_repair.added", mended.added),
            say("swing_repair.kept"),
        ),
        row(
            Button(say("swing_repair.accept"), accept, "primary"),
            Button(say("swing_deck.button.export"), ExportDeck(key)),
            *(() if chooser else (edit, delete)),
            Button(say("common.back"), chooser or ListDecks()),
        ),
        accent=ACCENT,
    )


def accepted(deck: NamedDeck, stamp: int) -> NamedDeck:
    """The deck as the offer showed it. Refuses if it has been changed since."""
    if not (mended := repair(deck.cards)) or _stamp(mended) != stamp:
        raise Refusal("swing_repair.out_of_date")
    return deck._replace(cards=mended.cards)


def _stamp(mended: Repair) -> int:
    return crc32(repr([sorted(part.items()) for part in mended]).encode())


def _change(key: str, cards: Mapping[str, int]) -> str | None:
    names = some(counted(Counter(cards).elements()), MOST_SHOWN)
    return say(key, cards=names) if cards else None
