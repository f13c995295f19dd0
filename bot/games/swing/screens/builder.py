"""A draft as a whole: how it stands, and what can be done with it. Its `key` is its id."""

from collections import Counter
from collections.abc import Mapping

from bot.games.swing.rules import DECK_SIZE, DeckFault, catalogue, check_deck
from bot.games.swing.screens.builder_controls import (
    AskForName,
    AskToDiscard,
    Browse,
    Browsing,
    DiscardDraft,
    FillDraft,
    OpenDraft,
    SaveDraft,
    TryDraft,
    UndoFill,
)
from bot.games.swing.screens.cards import ACCENT, deck_summary, name_of, some
from bot.games.swing.screens.controls import ListDecks
from bot.games.swing.screens.curve import curve_picture, curve_words
from bot.games.swing.screens.decks import NAME_LENGTH, NamedDeck
from bot.panels.controls import Control
from bot.panels.panel import Button, Panel, Style, panel, row
from bot.panels.text import lines, plain
from bot.wording import listed, say

FAULTS_SHOWN = 3


def button(name: str, control: Control, style: Style = "secondary", off: bool = False) -> Button:
    return Button(say(f"swing_builder.button.{name}"), control, style, disabled=off)


def count_line(cards: Mapping[str, int]) -> str:
    total = sum(cards.values())
    state = "short" if total < DECK_SIZE else "over" if total > DECK_SIZE else "full"
    state = state if check_deck(cards) else "legal"
    gap = abs(total - DECK_SIZE)
    return say(f"swing_builder.count.{state}", total=total, size=DECK_SIZE, gap=gap)


def _fault(fault: DeckFault, brief: bool) -> str:
    if fault.kind not in ("locations", "self_pleasers"):
        return say("swing_builder.fault.plain", fault=fault)
    return lines(
        say(f"swing_builder.fault.{fault.kind}", found=fault.found, limit=fault.limit),
        None if brief else f"-# {some(map(name_of, fault.cards))}",
    )


def fault_lines(cards: Mapping[str, int], brief: bool = False) -> str:
    """All but the total, which `count_line` tells. When brief, the first and how many more."""
    faults = check_deck(cards)
    notes = [_fault(fault, brief) for fault in faults if fault.cards]
    if types := [say(f"swing.type.{fault.card_type}") for fault in faults if fault.card_type]:
        notes.append(say("swing_builder.fault.types", types=listed(types)))
    most = 1 if brief else FAULTS_SHOWN
    shown = lines(*notes[:most])
    return (
        say("swing_builder.fault.more", fault=shown, more=len(notes) - most)
        if notes[most:]
        else shown
    )


def overview(draft: NamedDeck, can_undo: bool = False, notice: str | None = None) -> Panel:
    key, cards = draft.key, draft.cards
    total, faults = sum(cards.values()), check_deck(cards)
    short, legal = total < DECK_SIZE, not faults
    fill = button("fill", FillDraft(key), off=not short)
    return panel(
        lines(
            notice,
            say("swing_builder.title", name=plain(draft.name, NAME_LENGTH)),
            count_line(cards),
            fault_lines(cards) if total else say("swing_builder.empty"),
        ),
        curve_picture(cards) if total else None,
        f"-# {deck_summary(cards)} {curve_words(cards)}." if total else None,
        row(
            button("add", Browse(key, Browsing()), "primary" if short else "secondary"),
            button("remove", Browse(key, Browsing(held=True)), off=not total),
        ),
        row(
            button("undo", UndoFill(key)) if can_undo and not short else fill,
            button("try", TryDraft(key), off=not legal),
            button("save", SaveDraft(key), "success" if legal else "secondary", off=not legal),
        ),
        row(
            button("rename", AskForName(key)),
            button("discard", AskToDiscard(key)),
            Button(say("common.back"), ListDecks()),
        ),
        # A broken limit needs the room.
        None if any(fault.cards for fault in faults) else say("swing_builder.kept"),
        accent=ACCENT,
    )


def filled(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    added = Counter(catalogue()[key].type for key in (Counter(after) - Counter(before)).elements())
    shares = (say(f"swing_deck.share.{kind}", count=count) for kind, count in added.most_common())
    return say("swing_builder.filled", cards=listed(shares))


def discarding(draft: NamedDeck) -> Panel:
    return panel(
        say("swing_builder.discard_it", name=plain(draft.name, NAME_LENGTH)),
        row(
            button("really", DiscardDraft(draft.key), "danger"),
            Button(say("common.back"), OpenDraft(draft.key)),
        ),
        accent=ACCENT,
    )
