"""What happens in SWING!. A `uid` or a `target` names a piece, and a `host` a player."""

from dataclasses import KW_ONLY

from bot.engine.events import Event, Facts, Player, PlayerEvent, Secrets
from bot.games.swing.rules.state import Phase


class Cards(Facts):
    cards: tuple[str, ...]


class OpeningHand(Cards):
    # Its key, or None for their own deck.
    starter: str | None


class FirstTop(PlayerEvent):
    kind = "first_top"
    # Each round's Guests, and all that each player revealed.
    rounds: tuple[tuple[tuple[Player, str], ...], ...]
    revealed: tuple[tuple[str, ...], ...]
    by_luck: bool


class Dealt(PlayerEvent):
    kind = "deal"
    count: int
    _: KW_ONLY
    secrets: Secrets[OpeningHand] = ()
    cards: tuple[str, ...] = ()
    starter: str | None = None


class Kept(PlayerEvent):
    kind = "keep"


class Redrew(PlayerEvent):
    kind = "redraw"
    _: KW_ONLY
    secrets: Secrets[Cards] = ()
    cards: tuple[str, ...] = ()


class TurnBegan(PlayerEvent):
    kind = "turn"
    number: int


class PhaseBegan(PlayerEvent):
    """Told whether or not anybody is asked anything in it."""

    kind = "phase"
    phase: Phase


class Drew(PlayerEvent):
    kind = "draw"
    count: int
    # opening, turn, or card: the one named next.
    why: str
    card: str | None
    _: KW_ONLY
    secrets: Secrets[Cards] = ()
    cards: tuple[str, ...] = ()


class Reshuffled(PlayerEvent):
    kind = "reshuffle"
    count: int


class CardEvent(PlayerEvent):
    card: str


class Placed(CardEvent):
    kind = "place"


class Introduced(CardEvent):
    kind = "introduce"
    uid: int


class Equipped(CardEvent):
    """The uid is the Guest's."""

    kind = "equip"
    uid: int
    guest: str


class Seduced(CardEvent):
    kind = "seduce"
    uid: int
    host: Player


class Resisted(CardEvent):
    kind = "resist"
    uid: int
    target: int
    target_card: str


class Used(CardEvent):
    kind = "use"
    uid: int
    target: int | None
    target_card: str | None
    host: Player | None


class Clashed(CardEvent):
    kind = "clash"
    uid: int
    host: Player | None
    resister: str | None
    points: int
    # The Endurance that the Seducer and the resister lost for good, if they stayed.
    worn: tuple[int, int] = (0, 0)


class Laundered(CardEvent):
    kind = "laundry"
    uid: int
    equipped: tuple[str, ...]
    # space, used, debuff or spent.
    why: str


class Pleased(PlayerEvent):
    """The giver's. Its points are those that fitted on the meter."""

    kind = "pleasure"
    host: Player
    points: int
    meter: int
    card: str


class Triggered(CardEvent):
    """Its fields are a `Firing`'s. Any Pleasure or draw also has an event of its own."""

    kind = "trigger"
    do: str
    target: str
    prowess: int
    endurance: int
    amount: int
    who: str


class Orgasm(PlayerEvent):
    kind = "orgasm"
    by: Player | None


class Over(Event):
    kind = "over"
    winners: tuple[Player, ...]
    reason: str
    # The Pleasure that each player gave.
    given: tuple[int, ...]


EVENTS = (
    FirstTop,
    Dealt,
    Kept,
    Redrew,
    TurnBegan,
    PhaseBegan,
    Drew,
    Reshuffled,
    Placed,
    Introduced,
    Equipped,
    Seduced,
    Resisted,
    Used,
    Clashed,
    Laundered,
    Pleased,
    Triggered,
    Orgasm,
    Over,
)
