"""What happened in a game, and who may know which part."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Secret(NamedTuple):
    """Facts that only some players learn."""

    players: tuple[int, ...]
    facts: dict[str, Any]


class Event(NamedTuple):
    """Everyone learns `kind`, `player` and `facts`. Facts are JSON values: lists, not tuples.

    Events are stored for replays, so a released kind keeps its facts. Tables add kinds of
    their own (a timeout, slap times); readers pass over kinds that they do not know.
    """

    kind: str
    player: int | None
    facts: dict[str, Any]
    secrets: tuple[Secret, ...] = ()

    def seen_by(self, player: int | None) -> "Event":
        """This event as one player, or a spectator, knows it."""
        if not self.secrets:
            return self
        facts = dict(self.facts)
        for secret in self.secrets:
            if player in secret.players:
                facts.update(secret.facts)
        return Event(self.kind, self.player, facts)


def seen_by(events: Iterable[Event], player: int | None) -> list[Event]:
    return [event.seen_by(player) for event in events]
