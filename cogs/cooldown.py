"""A wait between one person's uses of something."""

from math import ceil

from bot.wording import Refusal


class Cooldown:
    def __init__(self, seconds: float, refusal: str) -> None:
        self._seconds, self._refusal = seconds, refusal
        self._until: dict[int, float] = {}

    def use(self, user_id: int, now: float) -> None:
        """Refuses with the seconds left, as `count`."""
        self._until = {who: until for who, until in self._until.items() if until > now}
        if user_id in self._until:
            raise Refusal(self._refusal, count=ceil(self._until[user_id] - now))
        self._until[user_id] = now + self._seconds
