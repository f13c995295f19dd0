"""Where a table is, and whose it is.

A *scope* owns tables, figures and settings. It is a server that has the bot, or else a private
place: a DM, a group DM, or one channel of a server that lacks the bot. A server's scope is its id.
A private place's is its channel's id, negated, so that the two share a column and never meet.
"""

from dataclasses import dataclass
from typing import Self


def is_private(scope: int) -> bool:
    return scope < 0


@dataclass(frozen=True, slots=True)
class Place:
    # The scope. Saved games have always stored it under this name.
    guild_id: int
    channel_id: int
    # The channel that a thread belongs to.
    parent_id: int | None = None
    # The server that a private place is in, if any.
    within: int | None = None

    @classmethod
    def private_channel(cls, channel_id: int, within: int | None = None) -> Self:
        return cls(-channel_id, channel_id, None, within)

    def only_for(self, user_id: int) -> "Place":
        """One person's own corner of a channel in which nobody else can see the app."""
        return Place(-user_id, self.channel_id, None, self.within)

    @property
    def private(self) -> bool:
        return is_private(self.guild_id)

    @property
    def alone(self) -> bool:
        return self.private and self.guild_id != -self.channel_id

    @property
    def key(self) -> int:
        """No two open tables have the same."""
        return self.guild_id if self.private else self.channel_id

    def reached_from(self, other: "Place") -> bool:
        """Whether a tap over there can be for a table here."""
        return self.channel_id == other.channel_id or self.key == other.key

    @property
    def link(self) -> str:
        server = self.within if self.private else self.guild_id
        return f"https://discord.com/channels/{server or '@me'}/{self.channel_id}"
