"""Decks, read from data/shedding/decks."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, PositiveInt, StringConstraints, model_validator

import data
from bot.engine import Move

Effect = Literal["plain", "slap", "change", "super", "swap", "swap2"]
# Names travel in moves and button ids, where spaces and punctuation are separators.
_Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9-]+$")]


class Kind(NamedTuple):
    """Cards that play alike. A hand shows one button for each kind."""

    name: str
    color: str | None
    effect: Effect


@dataclass(frozen=True, eq=False)
class Deck:
    colors: tuple[str, ...]
    # By name, in the order that a hand shows them.
    kinds: dict[str, Kind]
    cards: tuple[str, ...]
    kind_of: dict[str, Kind]
    # The move that plays each card.
    move_of: dict[str, Move]


class _KindEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: _Name
    color: str | None = None
    effect: Effect
    # Left out where the cards are simply named after their kind.
    cards: tuple[_Name, ...] = ()
    copies: PositiveInt = 1

    @property
    def all_cards(self) -> tuple[str, ...]:
        return (self.cards or (self.name,)) * self.copies


class DeckFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    colors: tuple[_Name, ...]
    total: PositiveInt
    kinds: tuple[_KindEntry, ...]

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if len(set(self.colors)) < max(2, len(self.colors)):
            raise ValueError("a deck needs two or more colours, each listed once")
        if len({kind.name for kind in self.kinds}) != len(self.kinds):
            raise ValueError("two kinds have the same name")
        for kind in self.kinds:
            allowed = (None,) if kind.effect in ("swap", "swap2") else self.colors
            if kind.color not in allowed:
                raise ValueError(f"{kind.name} cannot have the colour {kind.color}")
        names = [card for kind in self.kinds for card in set(kind.all_cards)]
        if len(names) != len(set(names)):
            raise ValueError("a card is listed under two kinds")
        counted = sum(len(kind.all_cards) for kind in self.kinds)
        if counted != self.total:
            raise ValueError(f"the deck lists {counted} cards, not {self.total}")
        return self


@cache
def load_deck(name: str) -> Deck:
    text = (data.ROOT / "shedding/decks" / f"{name}.toml").read_text(encoding="utf-8")
    file = DeckFile.model_validate(tomllib.loads(text))
    kinds = {entry.name: Kind(entry.name, entry.color, entry.effect) for entry in file.kinds}
    kind_of = {card: kinds[entry.name] for entry in file.kinds for card in entry.all_cards}
    moves = {name: Move.of("play", name) for name in kinds}
    return Deck(
        colors=file.colors,
        kinds=kinds,
        cards=tuple(card for entry in file.kinds for card in entry.all_cards),
        kind_of=kind_of,
        move_of={card: moves[kind.name] for card, kind in kind_of.items()},
    )
