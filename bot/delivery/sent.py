"""What the bot knows of a message once Discord has it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import aiohttp

from bot.delivery.errors import Undelivered
from bot.panels.panel import Message

# A token lasts 15 minutes.
TOKEN_SECONDS = 14.5 * 60
FOLLOW_UPS_WITHOUT_BOT = 5
# What a token posts must stay editable for this long.
LEAST_SECONDS = 90


@dataclass(eq=False, slots=True)
class Token:
    """An interaction's right to post and edit its own messages, outside the global rate limit."""

    interaction_id: int
    secret: str = field(repr=False)
    session: aiohttp.ClientSession
    expires: float
    # How many more it may post. Only where the app has no bot user is there a limit.
    follow_ups: float = math.inf


class Handle(NamedTuple):
    """A token's hold on one message. Discord documents two: `@original`, and a follow-up's id."""

    token: Token
    follow_up: int | None = None

    def works(self, now: float) -> bool:
        return self.token.expires > now


class Sent(NamedTuple):
    id: int
    message: Message
    # The id of each file on it, by name. An edit keeps a file only by listing its id.
    files: Mapping[str, str]
    # Set if it went through a token.
    handle: Handle | None = None
    # Why it went without its pictures and custom emoji, if it did.
    stripped: Undelivered | None = None
