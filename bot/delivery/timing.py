"""How fast the bot talks to Discord. Tests and the demo change these; hosts need not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    # Least seconds between edits of one message. Discord allows about 5 in 5 s in a channel,
    # and 5 in 2 s through a token.
    table_gap: float = 1.0
    hand_gap: float = 0.4
    # Discord's global limit is 50.
    requests_per_second: float = 45
    defer_after: float = 1.0
    retry_after: float = 0.5
    # A hung connection must not hold a message for ever.
    patience: float = 30.0
    ping_after: float = 15.0
    report_every: float = 60.0
    # At start: upload the card emoji, and print the invite link.
    card_emoji: bool = True
    announce: bool = True
