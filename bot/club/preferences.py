"""What each person has chosen for themselves, in every server."""

from dataclasses import dataclass
from typing import Literal

PingWhen = Literal["now", "later", "never"]


@dataclass(frozen=True)
class Preferences:
    """Stored as JSON by field name, so a new field needs a default and no migration."""

    pings: PingWhen = "later"
    pictures: bool = True
    # Ask before a tap plays a card.
    confirm: bool = False
    # Hear of a turn at a slow table by DM.
    dm: bool = False
    challenges: bool = True
    # None follows their Discord.
    language: str | None = None
    # Their Discord's language when they last tapped. It is kept only for those DMs.
    discord_language: str | None = None
