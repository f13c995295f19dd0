"""The controls of the /swing commands."""

from typing import Annotated, Literal

from pydantic import Field

from bot.engine.computers import Level
from bot.panels.controls import AtTable, Control, Position, picked


class OfDeck(Control):
    key: str


class PlaySwing(Control, action="swing_play", resumes=True):
    mode: str
    computers: Annotated[int, Field(ge=0, le=5)]
    level: Level
    best_of: Position
    # None is live.
    pace: Literal["hour", "day"] | None = None


class FindCards(Control, action="cards", resumes=True):
    query: str


class ListCards(Control, action="cards_page"):
    query: str
    page: Position


class OpenCard(Control, action="cards_open"):
    query: str
    page: Position
    card: str = picked()


class ListDecks(Control, action="deck_shelf", resumes=True): ...


class OpenDeck(Control, action="deck_open"):
    key: str = ""
    pick: str | None = picked()


class CopyDeck(OfDeck, action="deck_copy"): ...


class ExportDeck(OfDeck, action="deck_export"): ...


class AskToDeleteDeck(OfDeck, action="deck_delete"): ...


class DeleteDeck(OfDeck, action="deck_erase"): ...


class EditDeck(OfDeck, action="deck_edit"): ...


class SaveDeck(OfDeck, action="deck_save"): ...


class FixDeck(Control, action="deck_fix"):
    draft_id: str = ""


class ChooseDeck(AtTable, action="deck_choose"):
    key: str = picked()


class RepairDeck(OfDeck, action="deck_repair"):
    stamp: int


class RepairAndChoose(AtTable, action="deck_repair_choose"):
    key: str
    stamp: int
