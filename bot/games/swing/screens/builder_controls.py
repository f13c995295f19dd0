"""The controls for building, trying and showing a deck."""

from typing import Literal, NamedTuple, Self

from bot.games.swing.screens.controls import OfDeck
from bot.panels.controls import Control, picked

Facet = Literal["type", "cost", "hashtag"]
# A filter that lets every card by.
ANY = "-"


class Browsing(NamedTuple):
    """Where someone is among the cards. Controls carry it, so it outlives a restart."""

    type: str = ANY
    cost: str = ANY
    hashtag: str = ANY
    # Only the cards that the draft holds.
    held: bool = False
    page: int = 0
    card: str = ""

    def __str__(self) -> str:
        return f"{self.type},{self.cost},{self.hashtag},{self.held:d},{self.page},{self.card}"

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, cost, hashtag, held, page, card = text.split(",")
        return cls(kind, cost, hashtag, held == "1", int(page), card)


class OfDraft(Control):
    draft_id: str


class BuildDeck(OfDeck, action="build"): ...


class OpenDraft(Control, action="draft_open"):
    draft_id: str = ""
    pick: str | None = picked()


class Browse(OfDraft, action="draft_browse"):
    at: Browsing


class PickFilter(OfDraft, action="draft_filter"):
    at: Browsing
    facet: Facet
    value: str = picked()


class PickCard(OfDraft, action="draft_card"):
    at: Browsing
    card: str = picked()


class SetCopies(OfDraft, action="draft_copies"):
    """A number to reach, not a step, so that a double tap counts once."""

    at: Browsing
    copies: int


class FillDraft(OfDraft, action="draft_fill"): ...


class UndoFill(OfDraft, action="draft_unfill"): ...


class AskForName(OfDraft, action="draft_rename"): ...


class NameDraft(OfDraft, action="draft_name"): ...


class SaveDraft(OfDraft, action="draft_save"): ...


class AskToDiscard(OfDraft, action="draft_discard"): ...


class DiscardDraft(OfDraft, action="draft_erase"): ...


class TryDraft(OfDraft, action="draft_try"): ...


class TryDeck(OfDeck, action="deck_try"): ...


class ShowDeck(OfDeck, action="deck_show"): ...


class CopyShown(Control, action="deck_take", resumes=True):
    shown_id: str
