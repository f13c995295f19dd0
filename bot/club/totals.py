"""One player's running figures in one game, and how a result adds to them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from bot.club.periods import ALL_TIME, SOLO, SPANS, period
from bot.club.ratings import FIRST_RATING, PROVISIONAL_GAMES, Skill, rate
from bot.club.repeats import History
from bot.tables.records import GameResult, RatingChange, SeatResult

# Times are shown to a hundredth of a second, so a tally that fine gives the median in fixed space.
_SLAP_STEP_MS = 10


def tallied(slaps_ms: Sequence[int]) -> Counter[int]:
    return Counter(round(time / _SLAP_STEP_MS) * _SLAP_STEP_MS for time in slaps_ms)


@dataclass(frozen=True)
class Totals:
    games: int = 0
    wins: int = 0
    # Games not walked out of. Only these earn a place on a leaderboard.
    finished: int = 0
    streak: int = 0
    best_streak: int = 0
    # Pairs of a time in milliseconds and how often it was slapped, fastest first.
    slap_tally: Sequence[Sequence[int]] = field(default=(), repr=False)
    fastest_slap_ms: int | None = None
    median_slap_ms: int | None = None
    rated_games: int = 0
    rated_finished: int = 0
    # As of the period's last rated game. `gain` is the change over the period.
    mu: float = Skill().mu
    sigma: float = Skill().sigma
    rating: int = FIRST_RATING
    provisional: bool = True
    gain: int = 0

    @property
    def slaps(self) -> int:
        return sum(count for _, count in self.slap_tally)

    def after_game(self, seat: SeatResult) -> "Totals":
        won = seat.finish == "won"
        streak = self.streak + 1 if won else 0
        return replace(
            self._after_slaps(seat.slaps_ms),
            games=self.games + 1,
            wins=self.wins + won,
            finished=self.finished + (seat.finish != "left"),
            streak=streak,
            best_streak=max(streak, self.best_streak),
        )

    def after_rating(self, seat: SeatResult, skill: Skill, change: RatingChange) -> "Totals":
        return replace(
            self,
            rated_games=self.rated_games + 1,
            rated_finished=self.rated_finished + (seat.finish != "left"),
            mu=skill.mu,
            sigma=skill.sigma,
            rating=change.after,
            provisional=change.provisional,
            gain=self.gain + change.after - change.before,
        )

    def _after_slaps(self, slaps_ms: Sequence[int]) -> "Totals":
        if not slaps_ms:
            return self
        tally = Counter({pair[0]: pair[1] for pair in self.slap_tally}) + tallied(slaps_ms)
        earlier = () if self.fastest_slap_ms is None else (self.fastest_slap_ms,)
        return self.with_slaps(tally, min([*slaps_ms, *earlier]))

    def with_slaps(self, tally: Mapping[int, int], fastest: int | None) -> "Totals":
        if not tally or fastest is None:
            return replace(self, slap_tally=(), fastest_slap_ms=None, median_slap_ms=None)
        times = sorted(tally)
        reached = list(accumulate(tally[time] for time in times))
        middle = [times[bisect_right(reached, nth // 2)] for nth in (reached[-1] - 1, reached[-1])]
        return replace(
            self,
            slap_tally=[[time, tally[time]] for time in times],
            fastest_slap_ms=fastest,
            median_slap_ms=max(sum(middle) // 2, fastest),
        )


# Totals by period and user id.
Ledger = Mapping[tuple[str, int], Totals]


def against_computers(result: GameResult) -> bool:
    """True when no person had a person to beat, as when partners take on two computers."""
    return result.solo or len({seat.team for seat in result.seats if seat.level is None}) < 2


def periods_of(result: GameResult) -> list[str]:
    if against_computers(result):
        return [SOLO]
    return [period(span, result.finished_at) for span in SPANS]


def count(
    result: GameResult, before: Ledger, history: History | None = None
) -> tuple[Ledger, dict[int, RatingChange]]:
    """The totals that this result changes, and the rating changes by player number."""
    overall = {
        player: before.get((ALL_TIME, seat.user_id or 0), Totals())
        for player, seat in enumerate(result.seats)
        if seat.level is None
    }
    is_rated = result.unrated is None and not against_computers(result)
    skills = {player: Skill(totals.mu, totals.sigma) for player, totals in overall.items()}
    dealt_in = {p: skill for p, skill in skills.items() if p not in result.latecomers}
    finishes = result.as_played or [seat.finish for seat in result.seats]
    as_played = [
        replace(s, finish=finish) for s, finish in zip(result.seats, finishes, strict=True)
    ]
    rated = rate(as_played, dealt_in, history) if is_rated else {}

    after: dict[tuple[str, int], Totals] = {}
    changes: dict[int, RatingChange] = {}
    for player, old in overall.items():
        seat = result.seats[player]
        if seat.user_id is None or seat.finish == "void":
            continue
        skill, weight = rated.get(player, (skills[player], 1.0))
        if is_rated and player in dealt_in:
            provisional = old.rated_games + 1 < PROVISIONAL_GAMES
            changes[player] = RatingChange(old.rating, skill.rating, provisional, weight)
        for name in periods_of(result):
            totals = before.get((name, seat.user_id), Totals()).after_game(seat)
            if player in changes:
                totals = totals.after_rating(seat, skill, changes[player])
            after[name, seat.user_id] = totals
    return after, changes
