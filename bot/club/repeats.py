"""How much a result says about two people, given what they have already played."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from bot.tables.records import SeatResult

# Between the same two people, this many games in a week count in full.
FULL_GAMES = 5
REPEAT_DAYS = 7
# What a first win by forfeit is worth. The second against that person is worth half of it.
FORFEIT = 0.25


class Meetings(NamedTuple):
    """A winner's rated games with one other person."""

    this_week: int = 0
    forfeits: int = 0


# By the winner's user id and the other's.
History: TypeAlias = Mapping[tuple[int, int], Meetings]


def weight(history: History, winner: SeatResult, loser: SeatResult) -> float:
    """From 1 for a fresh game, down towards 0."""
    met = history.get((winner.user_id or 0, loser.user_id or 0), Meetings())
    repeat = min(1.0, FULL_GAMES / (met.this_week + 1))
    # A deleted account has no history, so its forfeits could otherwise be farmed.
    forfeits = met.forfeits if loser.user_id else FULL_GAMES * 2
    return repeat * FORFEIT / (forfeits + 1) if loser.finish == "left" else repeat


def weights(
    history: History, seats: Sequence[SeatResult], rated: Sequence[int]
) -> dict[int, float]:
    """By player number: the mean over those whom they beat, or who beat them."""
    winners = [player for player in rated if seats[player].finish == "won"]
    losers = [player for player in rated if seats[player].finish in ("lost", "left")]
    # A win is by forfeit only if nobody stayed to be beaten.
    losers = [player for player in losers if seats[player].finish == "lost"] or losers
    pairs = {
        (w, other): weight(history, seats[w], seats[other]) for w in winners for other in losers
    }
    theirs = {p: [share for pair, share in pairs.items() if p in pair] for p in winners + losers}
    return {player: sum(shares) / len(shares) for player, shares in theirs.items() if shares}
