"""The controls of tournaments."""

from typing import Annotated, Literal

from pydantic import Field

from bot.club.tournaments.state import MOST_ROUNDS
from bot.panels.controls import Control, OfGame, Position, picked
from bot.tables.records import PaceName


class CreateTournament(OfGame, action="tourney_create"):
    """The menu that asks what a typed time meant."""

    format: Literal["swiss", "knockout"]
    # 0 suits the number of entrants.
    rounds: Annotated[int, Field(ge=0, le=MOST_ROUNDS)]
    pace: PaceName
    weekly: bool
    starts: str = picked()


class OfTournament(Control):
    tournament_id: str


class JoinTournament(OfTournament, action="tourney_join", resumes=True): ...


class Withdraw(OfTournament, action="tourney_withdraw"):
    sure: Literal["", "sure"] = ""


class StartTournament(OfTournament, action="tourney_start", resumes=True): ...


class ShowTournament(OfTournament, action="tourney", resumes=True):
    page: Position


class OfferEntryDecks(OfTournament, action="tourney_decks"): ...


class ChooseEntryDeck(OfTournament, action="tourney_deck"):
    key: str = picked()


class TournamentRules(OfTournament, action="tourney_rules", resumes=True): ...
