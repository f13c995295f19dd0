"""The controls of lobbies and tables. Those that a game's hand makes are beside `Holder`."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.engine.computers import Level
from bot.panels.controls import AtTable, Control, OfGame, Position, parse_control, picked


class RuleChoices(tuple[tuple[str, str], ...]):
    """Written `rule=value,rule=value`."""

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(dict(rule.split("=") for rule in text.split(",") if rule).items())

    def __str__(self) -> str:
        return ",".join(map("=".join, self))


class PlayHere(OfGame, action="play_here"):
    computers: Annotated[int, Field(ge=0, le=9)]
    level: Level
    best_of: Position
    rules: RuleChoices
    # None is live.
    pace: Literal["hour", "day"] | None = None


class Join(AtTable, action="join", resumes=True): ...


class PlayNow(Control, action="play"): ...


class NextGame(AtTable, action="next_game", resumes=True):
    off: Literal["", "off"] = ""


class Start(AtTable, action="start"): ...


class AddComputer(AtTable, action="computer"): ...


class HouseRules(AtTable, action="house"): ...


class SetRule(AtTable, action="rule"):
    rule: str
    value: str = picked()


class SetLevel(AtTable, action="level"):
    level: Level = picked()


class RemoveSeat(AtTable, action="remove"):
    seat: str = picked()


class SetPartner(AtTable, action="partner"):
    seat: str = picked()


class OfferDecks(AtTable, action="deck", resumes=True): ...


class PingMe(Control, action="pingme"):
    off: Literal["", "off"] = ""


class ShowHand(AtTable, action="hand"): ...


class Refresh(AtTable, action="refresh"): ...


class ShowFinalLog(AtTable, action="log"):
    page: Position
    turning: Literal["", "turn"] = ""


class ShowReview(AtTable, action="review"):
    # In a new message, or in place of the tapped one.
    shown: Literal["", "here"] = ""
    page: int | None = None


class AskHint(AtTable, action="hint"):
    sure: Literal["", "sure"] = ""


class MoreTime(AtTable, action="time"): ...


class VoteOut(AtTable, action="vote"):
    player: Position = picked()


class Slap(AtTable, action="slap"): ...


class Leave(AtTable, action="leave"):
    sure: Literal["", "sure"] = ""


class End(AtTable, action="end"):
    sure: Literal["", "sure"] = ""


class PlayAgain(AtTable, action="rematch"): ...


class ShowRules(OfGame, action="rules"):
    page: Position
    turning: Literal["", "turn"] = ""

    def resumed(self) -> Control:
        return ShowRules(self.game, self.page)


class Learn(OfGame, action="learn", resumes=True): ...


class ConfirmAge(Control, action="adult"):
    then: Control | None = None

    @classmethod
    def read(cls, words: Sequence[str], picks: Sequence[str]) -> Self:
        return cls(parse_control(":".join(words)) if words else None)
