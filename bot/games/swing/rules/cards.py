"""The cards: what one may say, and the catalogue of every set."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from bot.games.swing.rules.sets import up_to
from bot.wording import translated

CardType = Literal["location", "guest", "object", "move"]
CARD_TYPES: tuple[CardType, ...] = ("location", "guest", "object", "move")

Hashtag = Literal["surprise", "tease", "smooth", "plus_one", "hard_to_get", "afterglow"]
HASHTAGS: tuple[Hashtag, ...] = (
    "surprise",
    "tease",
    "smooth",
    "plus_one",
    "hard_to_get",
    "afterglow",
)

# What a card is pointed at when it is tagged for its effects.
Aim = Literal["own_card", "their_card", "host", "nothing"]

# What a trigger waits for, and the sort of card that it, or a count, cares about.
Moment = Literal["arrival", "laundry", "turn", "seduce", "resist"]
Kind = CardType | Hashtag | Literal["buff_move"]

Amount = Annotated[int, Field(ge=0, le=12)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class TableEdit(_Data):
    """Until the turn ends: `buff` one of yours, `debuff` one of theirs, `rally` all of yours."""

    do: Literal["buff", "debuff", "rally"]
    prowess: Amount = 0
    endurance: Amount = 0

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.prowess or self.endurance):
            raise ValueError(f"a {self.do} needs prowess or endurance")
        return self


class Count(_Data):
    """Repeats an effect for each of the Host's own cards of a kind."""

    of: Kind
    among: Literal["room", "laundry"] = "room"
    every: Annotated[int, Field(ge=1, le=12)] = 1
    most: Annotated[int, Field(ge=1, le=12)]


class Pleasure(_Data):
    """`them` is the Host aimed at, or whose card is Debuffed; `both` is them, then you."""

    do: Literal["pleasure"]
    points: Annotated[int, Field(ge=1, le=12)]
    who: Literal["you", "them", "both", "opponents"]
    per: Count | None = None


class Draw(_Data):
    do: Literal["draw"]
    cards: Annotated[int, Field(ge=1, le=4)] = 1
    who: Literal["you", "opponents"] = "you"


class Grow(_Data):
    """Adds for good to `this` card, or to its Host's `newest` Guest."""

    do: Literal["grow"]
    prowess: Amount = 0
    endurance: Amount = 0
    who: Literal["this", "newest"] = "this"
    per: Count | None = None


class Recover(_Data):
    """Takes the card of this kind that last went to the Host's Laundry back into their hand."""

    do: Literal["recover"]
    of: Kind


Effect = Annotated[TableEdit | Pleasure | Draw | Grow | Recover, Field(discriminator="do")]


class Trigger(_Data):
    """Acts as its Host's turn begins, or when another of their cards, of one kind, does a thing."""

    on: Moment
    of: Kind | None = None
    effects: Annotated[tuple[Effect, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        buffs = self.on in ("seduce", "resist")
        _refuse(
            "a trigger",
            {
                "it needs `of`, unless it is on `turn`": (self.of is None) != (self.on == "turn"),
                "it buffs on `seduce` and `resist`, and only then": any(
                    effect.do != "buff" if buffs else isinstance(effect, TableEdit)
                    for effect in self.effects
                ),
                "it names no Host": any(map(_needs_host, self.effects)),
                # A Seduction is resolved from the Room alone.
                "on `laundry` it cannot count or recover": self.on == "laundry"
                and any(map(_reads_seat, self.effects)),
            },
        )
        return self


class Card(_Data):
    # Saved decks and games hold ids, so a released id never changes.
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=24)]
    english_name: Annotated[str, Field(alias="name", min_length=1, max_length=22)]
    type: CardType
    english_flavour: Annotated[str, Field(alias="flavour", min_length=1, max_length=80)]
    cost: Amount = 0
    inspiration: Amount = 0
    # On an Object that equips, these three are what its Guest gains.
    prowess: Amount = 0
    endurance: Amount = 0
    hashtags: tuple[Hashtag, ...] = ()
    equips: bool = False
    arrives: tuple[Effect, ...] = ()
    tagged: tuple[Effect, ...] = ()
    when: Trigger | None = None

    @property
    def name(self) -> str:
        return translated(f"swing_card.{self.id}.name", self.english_name)

    @property
    def flavour(self) -> str:
        return translated(f"swing_card.{self.id}.flavour", self.english_flavour)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return (*self.arrives, *self.tagged, *(self.when.effects if self.when else ()))

    @cached_property
    def kinds(self) -> frozenset[Kind]:
        kinds = frozenset[Kind]((self.type, *self.hashtags))
        return kinds | {"buff_move"} if self.type == "move" and self.aim == "own_card" else kinds

    @cached_property
    def basic(self) -> bool:
        """A deck may hold any number of these."""
        return self.inspiration == 1 and not self.effects

    @cached_property
    def seduces(self) -> bool:
        """A Guest, or an Object with its own Prowess and Endurance."""
        return self.endurance > 0 and not self.equips

    @cached_property
    def pleases_self(self) -> bool:
        return any(
            effect.do == "pleasure" and effect.who in ("you", "both") for effect in self.effects
        )

    @cached_property
    def aim(self) -> Aim:
        deeds = {effect.do for effect in self.tagged}
        if "buff" in deeds:
            return "own_card"
        if "debuff" in deeds:
            return "their_card"
        return "host" if any(map(_needs_host, self.tagged)) else "nothing"

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        deeds = [effect.do for effect in self.tagged]
        names = deeds.count("buff") + deeds.count("debuff")
        location, numbers = self.type == "location", bool(self.prowess or self.endurance)
        faults = {
            "a Location, and only a Location, gives inspiration": location
            != bool(self.inspiration),
            "a Location is free, and every other card has a cost": location == bool(self.cost),
            "only an Object equips": self.equips and self.type != "object",
            "a Guest needs endurance": self.type == "guest" and not self.endurance,
            "only Guests and Objects have prowess or endurance": numbers
            and self.type in ("location", "move"),
            "an Object equips, Seduces, is tagged or only triggers: exactly one": self.type
            == "object"
            and (self.equips + numbers * (not self.equips) + bool(deeds) or bool(self.when)) != 1,
            "a card that Seduces needs endurance": numbers and not (self.equips or self.seduces),
            "an Object that equips must give something": self.equips
            and not (numbers or self.hashtags),
            "only cards that Seduce or equip have hashtags": bool(self.hashtags)
            and not (self.seduces or self.equips),
            "only a Guest can be a surprise": "surprise" in self.hashtags and self.type != "guest",
            "only Objects and Moves act when tagged": bool(deeds)
            and self.type in ("location", "guest"),
            "a Move needs a buff or a debuff": self.type == "move" and not names,
            "a card names only one card to buff or debuff": names > 1,
            "a buff names no opponent, so it cannot please `them` or `both`": "buff" in deeds
            and any(map(_needs_host, self.tagged)),
            "an arrival names nothing, so it cannot buff, debuff, or please `them` or `both`": any(
                isinstance(effect, TableEdit) or _needs_host(effect) for effect in self.arrives
            ),
            "a tagged card cannot grow, count or recover": "grow" in deeds
            or any(map(_reads_seat, self.tagged)),
            "growth needs prowess or endurance, and `this` must Seduce": any(
                not (effect.prowess or effect.endurance)
                or (effect.who == "this" and not self.seduces)
                for effect in self.effects
                if effect.do == "grow"
            ),
            "Moves and Objects that equip have no trigger": bool(self.when)
            and (self.equips or self.type == "move"),
            "a Location triggers only on `arrival` or `turn`": location
            and bool(self.when and self.when.on not in ("arrival", "turn")),
        }
        _refuse(self.id, faults)
        return self


def _refuse(what: str, faults: Mapping[str, bool]) -> None:
    if found := [fault for fault, present in faults.items() if present]:
        raise ValueError(f"{what}: {'; '.join(found)}")


def _reads_seat(effect: Effect) -> bool:
    return effect.do == "recover" or getattr(effect, "per", None) is not None


def _needs_host(effect: Effect) -> bool:
    return effect.do == "pleasure" and effect.who in ("them", "both")


def _card(key: str, kind: str, fields: Mapping[str, object]) -> Card:
    try:
        return Card.model_validate({"id": key, "type": kind, **fields})
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        where = ".".join(map(str, (key, *fault["loc"])))
        raise ValueError(f"{kind}s.toml, {where}: {fault['msg']}") from None


@cache
def catalogue() -> Mapping[str, Card]:
    """Every card that any game may hold, retired ones too, in order of type, cost and name."""
    cards = [
        _card(key, kind, fields)
        for card_set in up_to(None)
        for kind in CARD_TYPES
        for key, fields in card_set.files.get(f"{kind}s", {}).items()
    ]
    _check_unique(card.id for card in cards)
    cards.sort(key=lambda card: (CARD_TYPES.index(card.type), card.cost, card.english_name))
    return {card.id: card for card in cards}


@cache
def pool(number: int | None = None) -> Mapping[str, Card]:
    """The cards that a deck may hold in this set, or else the newest, in the same order."""
    ids: set[str] = set()
    for card_set in up_to(number):
        ids.update(*(card_set.files.get(f"{kind}s", {}) for kind in CARD_TYPES))
        for old, new in card_set.retires.items():
            if old not in ids or new not in ids or new in card_set.retires:
                raise ValueError(f"{old} cannot be retired in favour of {new}")
        ids -= card_set.retires.keys()
    cards = {key: card for key, card in catalogue().items() if key in ids}
    _check_unique(card.english_name.casefold() for card in cards.values())
    return cards


def _check_unique(labels: Iterable[str]) -> None:
    if repeated := sorted(label for label, count in Counter(labels).items() if count > 1):
        raise ValueError(f"more than one card is called {', '.join(repeated)}")
