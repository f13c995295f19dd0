"""What happened in a game, and who may know which part."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, dataclass_transform

from pydantic import AfterValidator, ValidationInfo


def _seated(player: int, info: ValidationInfo) -> int:
    if info.context and not 0 <= player < info.context["players"]:
        raise ValueError("no such player")
    return player


Player = Annotated[int, AfterValidator(_seated)]


@dataclass_transform(frozen_default=True)
class Facts:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


Hidden = TypeVar("Hidden", bound=Facts)


class Secret(NamedTuple, Generic[Hidden]):
    """Facts that only some players learn."""

    players: tuple[Player, ...]
    facts: Hidden


Secrets = tuple[Secret[Hidden], ...]


class Event(Facts):
    """Everyone learns its fields. Those that `secrets` name stay blank until `seen_by` fills them.

    Events are stored for replays, so a released kind keeps its fields, and a new field needs a
    default. Tables add kinds of their own; readers pass over kinds that they do not know.
    """

    kind: ClassVar[str]
    player: Player | None
    _: KW_ONLY
    secrets: Secrets[Any] = ()

    def seen_by(self, player: int | None) -> Self:
        """This event as one player, or a spectator, knows it."""
        if not self.secrets:
            return self
        known: dict[str, Any] = {}
        for secret in self.secrets:
            if player in secret.players:
                known |= vars(secret.facts)
        return replace(self, secrets=(), **known)


class PlayerEvent(Event):
    """An event that is always somebody's."""

    player: Player


def seen_by(events: Iterable[Event], player: int | None) -> list[Event]:
    return [event.seen_by(player) for event in events]
