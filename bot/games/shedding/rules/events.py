"""What happens in a shedding game."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal

from pydantic import AfterValidator, ValidationInfo

from bot.engine.events import Event, Facts, Player, PlayerEvent, Secrets


def _in_deck(name: str, info: ValidationInfo) -> str:
    if info.context:
        deck = info.context["game"].deck
        if name not in (deck.colors if info.field_name == "color" else deck.kind_of):
            raise ValueError("not in the deck")
    return name


Card = Annotated[str, AfterValidator(_in_deck)]
Color = Card
Why = Literal["turn", "swap2", "false_slap"]


class OneCard(Facts):
    card: Card


class NewHand(Facts):
    hand: tuple[Card, ...]


class PassedHand(NewHand):
    giver: Player


class Dealt(PlayerEvent):
    kind = "deal"
    top: Card
    size: int
    _: KW_ONLY
    secrets: Secrets[NewHand] = ()
    hand: tuple[Card, ...] = ()


class Drew(PlayerEvent):
    kind = "draw"
    why: Why
    _: KW_ONLY
    secrets: Secrets[OneCard] = ()
    card: Card | None = None


class Passed(PlayerEvent):
    """Nothing was left to draw, or the drawn card stays in the hand."""

    kind = "pass"
    drew: bool


class Reshuffled(Event):
    kind = "reshuffle"
    count: int


class Played(PlayerEvent):
    kind = "play"
    card: Card


class Swapped(PlayerEvent):
    kind = "swap"
    target: Player
    gave: int
    got: int
    seats: bool
    _: KW_ONLY
    secrets: Secrets[NewHand] = ()
    hand: tuple[Card, ...] = ()


class SuperSwapped(PlayerEvent):
    kind = "super"
    direction: Literal["left", "right"]
    _: KW_ONLY
    secrets: Secrets[PassedHand] = ()
    hand: tuple[Card, ...] = ()
    giver: Player | None = None


class NamedColor(PlayerEvent):
    kind = "color"
    color: Color


class Took(PlayerEvent):
    """The loser of a slap takes a card."""

    kind = "take"
    giver: Player
    race: bool
    _: KW_ONLY
    secrets: Secrets[OneCard] = ()
    card: Card | None = None


class FalseSlap(PlayerEvent):
    kind = "false_slap"
    penalty: Literal["draw", "skip", "pot"]


class Skipped(PlayerEvent):
    kind = "skip"


class Won(PlayerEvent):
    kind = "win"
    pot: int


EVENTS = (
    Dealt,
    Drew,
    Passed,
    Reshuffled,
    Played,
    Swapped,
    SuperSwapped,
    NamedColor,
    Took,
    FalseSlap,
    Skipped,
    Won,
)
