"""Posts in a channel through the tokens of recent taps, which the global rate limit does not count.

A follow-up has no nonce, so one that fails is never tried again. If it was posted after all, the
gateway's echo gives it away, and it is deleted.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.delivery.api import Api
from bot.delivery.clock import LoopClock
from bot.delivery.errors import Undelivered
from bot.delivery.sent import LEAST_SECONDS, Handle, Sent, Token
from bot.panels.panel import Message

# More than a full table's hands can be using.
MOST_TOKENS = 16


@dataclass
class _Post:
    token: Token
    failed: bool = False
    echo: int | None = None


class FollowUps:
    def __init__(self, api: Api, clock: LoopClock, in_use: Callable[[Token], bool]) -> None:
        self._api = api
        self._clock = clock
        self._in_use = in_use
        self._tokens: deque[Token] = deque(maxlen=MOST_TOKENS)
        self._posts: deque[_Post] = deque(maxlen=MOST_TOKENS)

    def add(self, token: Token) -> None:
        """It has been answered, and its tap will post nothing public of its own."""
        self._tokens.appendleft(token)

    def spare(self) -> Token | None:
        # Requests on one token go one at a time, so one that edits a message would be slower.
        token = next((token for token in self._tokens if not self._in_use(token)), None)
        return token if token and token.expires > self._clock.now() + LEAST_SECONDS else None

    async def send(self, message: Message) -> Sent | None:
        """None if it must go through the channel."""
        if (token := self.spare()) is None:
            return None
        self._tokens.remove(token)
        self._posts.append(post := _Post(token))
        try:
            return await self._api.follow_up(token, message, public=True)
        except Undelivered:
            post.failed = True
            self._remove_twin(post)
            return None

    def heard(self, message: discord.Message) -> bool:
        """Whether this public message of the bot's is one of these."""
        origin = message.interaction_metadata
        for post in self._posts if origin else ():
            if origin and post.token.interaction_id == origin.id:
                post.echo = message.id
                self._remove_twin(post)
                return True
        return False

    def _remove_twin(self, post: _Post) -> None:
        if post.failed and post.echo:
            self._clock.start(partial(self._api.delete_own, Handle(post.token, post.echo)))
