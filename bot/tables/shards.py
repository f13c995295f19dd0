"""Which servers a process hosts."""

from dataclasses import dataclass

# Discord deals servers out to shards by the timestamp in their ids.
TIMESTAMP_SHIFT = 22


@dataclass(frozen=True)
class Shards:
    ids: tuple[int, ...]
    count: int

    def __str__(self) -> str:
        if self.count == 1:
            return "every server"
        return f"shard{'s' * (len(self.ids) > 1)} {','.join(map(str, self.ids))} of {self.count}"

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    def own(self, guild_id: int) -> bool:
        # A private place has no server, and DMs reach shard 0.
        return (max(0, guild_id) >> TIMESTAMP_SHIFT) % self.count in self.ids


# One process with every server, however many connections it makes to Discord.
EVERY_SERVER = Shards((0,), 1)
