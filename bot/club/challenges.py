"""One person asks another for a game, and how often they may ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.tables.pace import DAY, HOUR
from bot.tables.place import Place
from bot.tables.records import PaceName
from bot.wording import ENGLISH, Refusal

State = Literal["open", "accepted", "declined", "withdrawn", "expired"]

# Challenges that were accepted count towards neither.
PER_PERSON_A_DAY = 3
PER_HOUR = 10


class Side(NamedTuple):
    user_id: int
    name: str
    deck: str | None = None


@dataclass(frozen=True)
class Challenge:
    id: str
    place: Place
    game: str
    pace: PaceName
    best_of: int | None
    made_at: float
    expires_at: float
    # None once that person has deleted their data.
    challenger: Side | None
    asked: Side | None
    state: State = "open"
    message_id: int | None = None
    # Of its public messages, and of the table that it leads to.
    language: str = ENGLISH

    def state_at(self, now: float) -> State:
        lapsed = now >= self.expires_at or None in (self.challenger, self.asked)
        return "expired" if self.state == "open" and lapsed else self.state

    def side_of(self, user_id: int) -> Side | None:
        return next((s for s in (self.challenger, self.asked) if s and s.user_id == user_id), None)


def _is(side: Side | None, user_id: int) -> bool:
    return side is not None and side.user_id == user_id


def check_not_pestering(
    known: Sequence[Challenge], challenger: int, asked: int, now: float
) -> None:
    """`known` is every stored challenge that either person is in, in any server."""
    for other in known:
        if other.state_at(now) == "open" and other.side_of(challenger) and other.side_of(asked):
            theirs = _is(other.challenger, asked)
            raise Refusal("challenge.theirs_is_open" if theirs else "challenge.already_open")
    unwanted = [other for other in known if other.state != "accepted"]
    # A challenger who deleted their data could be anyone, so deleting starts nothing afresh.
    repeats = [
        other.made_at
        for other in unwanted
        if _is(other.asked, asked) and (not other.challenger or _is(other.challenger, challenger))
    ]
    sent = [other.made_at for other in unwanted if _is(other.challenger, challenger)]
    for times, most, seconds, refusal in (
        (repeats, PER_PERSON_A_DAY, DAY, "challenge.too_many_repeats"),
        (sent, PER_HOUR, HOUR, "challenge.too_many"),
    ):
        if len(times) >= most and (again := sorted(times)[-most] + seconds) > now:
            raise Refusal(refusal, when=int(again))
