"""Discord's failures, sorted by what to do about them."""

from enum import Enum, auto

import discord


class Trouble(Enum):
    PLACE_GONE = auto()  # close the table
    MESSAGE_GONE = auto()  # post it again
    TOKEN_DEAD = auto()  # drop the token and wait for a tap
    TOO_LATE = auto()  # the tap's move stands; never make it again
    ANSWERED = auto()  # edit the answer instead
    NO_ACCESS = auto()  # stop until a tap shows that the permission is back
    ARCHIVED = auto()  # posting reopens the thread
    NO_REACTION = auto()  # race with a button
    INVALID = auto()  # try plain text, and log it
    UNAVAILABLE = auto()  # try again, a few times


_BY_CODE = {
    10003: Trouble.PLACE_GONE,
    10004: Trouble.PLACE_GONE,
    160005: Trouble.PLACE_GONE,  # a locked thread, which only a moderator can reopen
    10008: Trouble.MESSAGE_GONE,
    30046: Trouble.MESSAGE_GONE,  # too old to edit any more
    10015: Trouble.TOKEN_DEAD,
    50027: Trouble.TOKEN_DEAD,
    40094: Trouble.TOKEN_DEAD,  # out of follow-ups
    10062: Trouble.TOO_LATE,
    40060: Trouble.ANSWERED,
    50001: Trouble.NO_ACCESS,
    50013: Trouble.NO_ACCESS,
    50083: Trouble.ARCHIVED,
    90001: Trouble.NO_REACTION,
    50035: Trouble.INVALID,
}


class Undelivered(Exception):
    """Carries no URL, since those hold tokens."""

    def __init__(self, trouble: Trouble, detail: str = "", code: int = 0) -> None:
        super().__init__(f"{trouble.name} {detail}".strip())
        self.trouble = trouble
        self.code = code


def diagnose(error: Exception) -> Undelivered:
    if not isinstance(error, discord.HTTPException):
        return Undelivered(Trouble.UNAVAILABLE, type(error).__name__)
    if error.code in _BY_CODE:
        trouble = _BY_CODE[error.code]
    elif error.status == 429 or error.status >= 500:
        trouble = Trouble.UNAVAILABLE
    elif error.status in (401, 403):
        trouble = Trouble.NO_ACCESS
    else:
        trouble = Trouble.INVALID
    detail = f"({error.status}, code {error.code}: {error.text[:300]})"
    return Undelivered(trouble, detail, error.code)
