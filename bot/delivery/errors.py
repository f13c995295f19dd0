"""Discord's failures, sorted by what to do about them."""

from enum import Enum, auto

import discord


class Problem(Enum):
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
    10003: Problem.PLACE_GONE,
    10004: Problem.PLACE_GONE,
    160005: Problem.PLACE_GONE,  # a locked thread, which only a moderator can reopen
    10008: Problem.MESSAGE_GONE,
    30046: Problem.MESSAGE_GONE,  # too old to edit any more
    10015: Problem.TOKEN_DEAD,
    50027: Problem.TOKEN_DEAD,
    40094: Problem.TOKEN_DEAD,  # out of follow-ups
    10062: Problem.TOO_LATE,
    40060: Problem.ANSWERED,
    50001: Problem.NO_ACCESS,
    50013: Problem.NO_ACCESS,
    50083: Problem.ARCHIVED,
    90001: Problem.NO_REACTION,
    50035: Problem.INVALID,
}


class Undelivered(Exception):
    """Carries no URL, since those hold tokens."""

    def __init__(self, problem: Problem, detail: str = "", code: int = 0) -> None:
        super().__init__(f"{problem.name} {detail}".strip())
        self.problem = problem
        self.code = code


def diagnose(error: Exception) -> Undelivered:
    if not isinstance(error, discord.HTTPException):
        return Undelivered(Problem.UNAVAILABLE, type(error).__name__)
    if error.code in _BY_CODE:
        problem = _BY_CODE[error.code]
    elif error.status == 429 or error.status >= 500:
        problem = Problem.UNAVAILABLE
    elif error.status in (401, 403):
        problem = Problem.NO_ACCESS
    else:
        problem = Problem.INVALID
    detail = f"({error.status}, code {error.code}: {error.text[:300]})"
    return Undelivered(problem, detail, error.code)
