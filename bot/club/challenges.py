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


def open_between(known: Sequence[Challenge], one: int, other: int, now: float) -> Challenge | None:
    still_open = (each for each in known if each.state_at(now) == "open")
    return next((each for each in still_open if each.side_of(one) and each.side_of(other)), None)


def check_not_pestering(
    known: Sequence[Challenge], challenger: int, asked: int, now: float, first_game_at: float | None
) -> None:
    """`known` is every stored challenge that either person is in, in any server."""

    def may_be_theirs(other: Challenge) -> bool:
        if other.challenger:
            return other.challenger.user_id == challenger
        # Its sender has deleted their data since, so it is not from anyone who has older games.
        return first_game_at is None or first_game_at > other.made_at

    unwanted = [other for other in known if other.state != "accepted"]
    repeats = [each.made_at for each in unwanted if _is(each.asked, asked) and may_be_theirs(each)]
    sent = [other.made_at for other in unwanted if _is(other.challenger, challenger)]
    for times, most, seconds, refusal in (
        (repeats, PER_PERSON_A_DAY, DAY, "challenge.too_many_repeats"),
        (sent, PER_HOUR, HOUR, "challenge.too_many"),
    ):
        if len(times) >= most and (again := sorted(times)[-most] + seconds) > now:
            raise Refusal(refusal, when=int(again))
