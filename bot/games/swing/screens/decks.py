"""Panels for a player's decks, and for choosing one in a lobby."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.games.swing.rules import catalogue, decklist, starters
from bot.games.swing.rules.card_names import LONGEST_NAME, fold
from bot.games.swing.rules.decks import deck_title
from bot.games.swing.screens.builder_controls import (
    BuildDeck,
    CopyShown,
    OpenDraft,
    ShowDeck,
    TryDeck,
)
from bot.games.swing.screens.cards import ACCENT, ICONS, deck_summary
from bot.games.swing.screens.controls import (
    AskToDeleteDeck,
    CopyDeck,
    DeleteDeck,
    EditDeck,
    ExportDeck,
    FixDeck,
    ListDecks,
    OfDeck,
    OpenDeck,
)
from bot.games.swing.screens.curve import curve_picture
from bot.panels.controls import Control
from bot.panels.panel import Button, Download, Menu, Option, Panel, panel, row
from bot.panels.text import length, lines, plain, tidy
from bot.wording import say

NAME_LENGTH = 32
# In place of a deck's key, for one that is not saved yet.
NEW = "new"
FAULTS_TEXT = 3000
SKIPPED_SHOWN = 5
# As many different cards as fit a phone's screen.
KINDS_SHOWN, KINDS_UNDER_NOTICE = 32, 26


class NamedDeck(NamedTuple):
    """A starter, one of the player's own decks, or a draft."""

    key: str
    name: str
    cards: Mapping[str, int]

    @property
    def own(self) -> bool:
        return self.key not in starters()

    @property
    def title(self) -> str:
        return self.name if self.own else deck_title(self.name)


def key_of(name: str) -> str:
    """Stands for a player's deck in a control, where a name's own characters cannot."""
    return "own-" + hashlib.sha256(name.encode()).hexdigest()[:12]


def deck_list(own: Sequence[str], drafts: Sequence[NamedDeck], notice: str | None = None) -> Panel:
    mine = ", ".join(plain(name, NAME_LENGTH) for name in own)
    unfinished = tuple(
        Option(draft.name, draft.key, say("common.cards", count=sum(draft.cards.values())))
        for draft in drafts
    )
    return panel(
        lines(
            notice,
            say("swing_deck.shelf.title"),
            mine or say("swing_deck.shelf.none"),
        ),
        Menu(OpenDeck(), say("swing_deck.shelf.open"), deck_options(own)),
        Menu(OpenDraft(), say("swing_deck.shelf.drafts", total=len(drafts)), unfinished)
        if drafts
        else None,
        row(
            Button(say("swing_deck.button.new"), BuildDeck(NEW), "primary"),
            Button(say("swing_deck.button.import"), EditDeck(NEW)),
        ),
        accent=ACCENT,
    )


def _contents(copies: Mapping[str, int], most: int = KINDS_SHOWN) -> str:
    """In small print. Of a very varied deck, the cards with fewest copies are only counted."""
    held = [card for card in catalogue().values() if card.id in copies]
    named = {card.id for card in sorted(held, key=lambda card: -copies[card.id])[:most]}
    sections = (
        f"-# {icon} " + ", ".join(f"{copies[card.id]}\u00a0{card.name}" for card in cards)
        for kind, icon in ICONS.items()
        if (cards := [card for card in held if card.type == kind and card.id in named])
    )
    more = sum(copies[card.id] for card in held if card.id not in named)
    return lines(*sections, say("swing_deck.more_cards", count=more) if more else None)


def details(deck: NamedDeck, notice: str | None = None) -> Panel:
    def button(action: str, control: type[OfDeck]) -> Button:
        return Button(say(f"swing_deck.button.{action}"), control(deck.key))

    return panel(
        lines(
            notice,
            f"### {plain(deck.title, NAME_LENGTH)}",
            None if deck.own else starters()[deck.key].blurb,
            f"-# {deck_summary(deck.cards)}",
            _contents(deck.cards, KINDS_UNDER_NOTICE if notice else KINDS_SHOWN),
        ),
        row(
            button("change", BuildDeck)._replace(style="primary"),
            Button(say("swing_builder.button.try"), TryDeck(deck.key)),
        ),
        row(
            button("show", ShowDeck) if deck.own else None,
            button("copy", CopyDeck),
            None if deck.own else button("export", ExportDeck),
            Button(say("common.back"), ListDecks()),
        ),
        row(
            button("edit", EditDeck),
            button("export", ExportDeck),
            button("delete", AskToDeleteDeck)._replace(style="danger"),
        )
        if deck.own
        else None,
        accent=ACCENT,
    )


def on_show(deck: NamedDeck, owner: str, shown_id: str) -> Panel:
    """For the whole channel."""
    return panel(
        lines(
            say(
                "swing_builder.shown.title", name=plain(deck.title, NAME_LENGTH), owner=plain(owner)
            ),
            f"-# {deck_summary(deck.cards)}",
        ),
        curve_picture(deck.cards),
        _contents(deck.cards),
        row(Button(say("swing_builder.shown.copy"), CopyShown(shown_id), "primary")),
        accent=ACCENT,
    )


def saved(deck: NamedDeck, skipped: Sequence[decklist.Fault]) -> Panel:
    notes = _remarks(skipped[:SKIPPED_SHOWN])
    if more := len(skipped) - len(notes):
        notes.append(say("swing_deck.more_skipped", count=more))
    return details(deck, lines(say("swing_deck.saved"), *(f"-# {note}" for note in notes)))


def export(deck: NamedDeck) -> Panel:
    """As a file, and as text to copy on a phone."""
    text = decklist.write(deck.cards)
    name = fold(deck.name).encode("ascii", "ignore").decode() or "deck"
    return panel(
        f"### {plain(deck.title, NAME_LENGTH)}\n```\n{text}```",
        Download(f"{name}.txt", text.encode()),
        accent=ACCENT,
    )


def deletion(deck: NamedDeck) -> Panel:
    return panel(
        say("swing_deck.delete_it", name=plain(deck.name, NAME_LENGTH)),
        row(
            Button(say("swing_deck.button.really"), DeleteDeck(deck.key), "danger"),
            Button(say("common.back"), OpenDeck(deck.key)),
        ),
        accent=ACCENT,
    )


def _remarks(faults: Sequence[decklist.Fault]) -> list[str]:
    return [fault.words(lambda typed: plain(typed, LONGEST_NAME)) for fault in faults]


def refused(faults: Sequence[decklist.Fault], typed: str, draft_id: str) -> Panel:
    """Every fault, and the list as it was given, so that nothing has to be typed again."""
    text, shown = say("swing_deck.refused"), 0
    for remark in _remarks(faults):
        if length(text + remark) > FAULTS_TEXT:
            break
        text, shown = f"{text}\n- {remark}", shown + 1
    in_full = "".join(
        fault.words(lambda typed: tidy(typed, LONGEST_NAME)) + "\n" for fault in faults
    )
    overflow = len(faults) - shown
    return panel(
        lines(text, say("swing_deck.overflow", count=overflow) if overflow else None),
        Download("faults.txt", in_full.encode()) if overflow else None,
        Download("your-list.txt", typed.encode(errors="replace")) if typed.strip() else None,
        row(
            Button(say("swing_deck.button.fix"), FixDeck(draft_id), "primary"),
            Button(say("common.back"), ListDecks()),
        ),
        accent=ACCENT,
    )


def chooser(pick: Control, own: Sequence[str], chosen: str | None) -> Panel:
    return panel(
        say("swing_deck.chosen", name=plain(deck_title(chosen), NAME_LENGTH))
        if chosen
        else say("swing_deck.choose"),
        Menu(pick, say("swing_deck.shelf.choose"), deck_options(own)),
        say("swing_deck.build_own"),
        accent=ACCENT,
    )


def deck_options(own: Sequence[str]) -> tuple[Option, ...]:
    return (
        *(Option(name, key_of(name), say("swing_deck.shelf.yours")) for name in own),
        *(Option(deck.title, deck.key, deck.blurb) for deck in starters().values()),
    )
