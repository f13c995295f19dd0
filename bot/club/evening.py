"""What a run of rematches came to, person by person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.tables.records import GameResult

# A longer gap between two games' ends starts another evening.
LONGEST_GAP = 3 * 60 * 60


class Played(NamedTuple):
    result: GameResult
    # Rating points won or lost, by player number.
    gains: Mapping[int, int]


@dataclass
class Tally:
    name: str
    computer: bool
    wins: int = 0
    gain: int | None = None
    fastest_slap_ms: int | None = None


def this_evening(games: Sequence[Played]) -> Sequence[Played]:
    """Of games given newest first, those played to the end since the last long gap."""
    ends = [game.result.finished_at for game in games]
    gaps = (at for at in range(1, len(games)) if ends[at - 1] - ends[at] > LONGEST_GAP)
    return [game for game in games[: next(gaps, len(games))] if game.result.played_out]


def tallies(games: Sequence[Played]) -> list[Tally]:
    """Most wins first. Someone who deleted their data is left out."""
    found: dict[int | str, Tally] = {}
    for result, gains in games:
        for player, seat in enumerate(result.seats):
            if not (seat.user_id or seat.level):
                continue
            tally = found.setdefault(seat.user_id or seat.name, Tally(seat.name, bool(seat.level)))
            tally.wins += seat.finish == "won"
            if player in gains:
                tally.gain = (tally.gain or 0) + gains[player]
            earlier = [] if tally.fastest_slap_ms is None else [tally.fastest_slap_ms]
            tally.fastest_slap_ms = min([*seat.slaps_ms, *earlier], default=None)
    return sorted(found.values(), key=lambda tally: (-tally.wins, -(tally.gain or 0)))
