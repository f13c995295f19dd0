"""How good a position is for the player who has just moved, by weights learned in practice games.

A position is a few short lists of counts, called features. Each has a weight, and their sum is
the log odds of winning. A hand that the player has never held shows only its size.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp
from typing import TypeAlias

import data
from bot.games.shedding.computers.packing import (
    BYTE,
    CHANGES,
    HELD,
    SIZE,
    SLAPS,
    SUPERS,
    SWAPS,
    TWOS,
    Packing,
)
from bot.games.shedding.rules import Effect

Feature: TypeAlias = tuple[str | int, ...]
Weights: TypeAlias = dict[Feature, float]

_UNKNOWN = -1
# Counts are grouped, more coarsely as they grow: index these with a count.
_UP_TO_2 = tuple(min(count, 2) for count in range(SIZE))
_UP_TO_3 = tuple(min(count, 3) for count in range(SIZE))
_FINE = tuple(min(count, 4 + count // 2, 12) for count in range(SIZE))
_COARSE = tuple(min(count, 2 + count // 3, 5) for count in range(SIZE))


def weights_name(game: str, players: int) -> str:
    return f"{game}-{'duel' if players == 2 else 'table'}"


@cache
def load_weights(name: str) -> Weights:
    saved = json.loads((data.ROOT / f"shedding/computers/{name}.json").read_bytes())
    weights: Weights = {}
    for key, weight in saved.items():
        label, *counts = key.split()
        weights[label, *map(int, counts)] = weight
    return weights


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def hand_features(
    packing: Packing, mine: int, rivals: Sequence[int], after: Effect
) -> list[Feature]:
    """What matters whatever the colour. `rivals` are in order of play, `after` this effect."""
    sizes = [hand & SIZE for hand in rivals]
    size, least = mine & SIZE, min(sizes)
    place = sizes.index(least)
    leader = rivals[place]
    lead = _FINE[least - size] if least > size else -_FINE[size - least]
    swaps, their_swaps = _swaps(mine), _swaps(leader)
    features: list[Feature] = [
        ("sizes", _FINE[size], _FINE[least]),
        ("lead", lead, swaps, their_swaps),
        ("swaps", _FINE[size], _COARSE[least], swaps, their_swaps),
        ("their-swaps", _COARSE[size], _FINE[least], swaps, their_swaps),
    ]
    if after in ("slap", "swap2"):
        # These leave cards on their way that the counts do not show yet.
        features.append((after, _COARSE[size], _COARSE[least], their_swaps))
    if mine & HELD:
        features += (
            ("spread", _FINE[size], _colors(packing, mine), _UP_TO_2[mine >> CHANGES & BYTE]),
            ("tricks", _COARSE[size], lead > 0, *_tricks(mine)),
        )
    if leader & HELD:
        changes = _UP_TO_2[leader >> CHANGES & BYTE]
        features += (
            ("their-spread", _FINE[least], _colors(packing, leader), changes),
            ("their-tricks", _COARSE[least], lead > 0, *_tricks(leader)),
        )
    if len(rivals) > 1:
        armed = sum(bool(hand & HELD and hand >> SWAPS & BYTE) for hand in rivals)
        unknown = sum(not hand & HELD for hand in rivals)
        close = sum(count <= size for count in sizes)
        features += (
            ("table", len(rivals), _COARSE[size]),
            ("threats", _COARSE[size], lead > 0, _UP_TO_2[armed], _UP_TO_2[unknown]),
            ("rank", _UP_TO_3[close], _COARSE[size], swaps),
            ("leader", _UP_TO_2[place], place + 1 == len(rivals), _COARSE[least], swaps),
        )
    return features


def color_features(packing: Packing, mine: int, following: int, color: int) -> list[Feature]:
    """What the colour in force means to this player, and to the next."""
    shift, change = packing.color_shifts[color], packing.on_color[color].change
    size, their_size = mine & SIZE, following & SIZE
    swaps, their_swaps = _swaps(mine), _swaps(following)
    count = _UP_TO_3[mine >> shift & BYTE] if mine & HELD else _UNKNOWN
    their_count = _UP_TO_3[following >> shift & BYTE] if following & HELD else _UNKNOWN
    can_change = bool(mine & HELD and mine & change)
    they_can_change = bool(following & HELD and following & change)
    ahead = size < their_size
    return [
        ("color", _COARSE[size], count, can_change, swaps > 0, ahead),
        ("their-color", _COARSE[their_size], their_count, they_can_change, their_swaps > 0, ahead),
        ("colors", count, their_count, swaps, their_swaps, ahead),
        ("run", _COARSE[size], count, their_count, they_can_change),
    ]


def _swaps(hand: int) -> int:
    return _UP_TO_3[hand >> SWAPS & BYTE] if hand & HELD else _UNKNOWN


def _colors(packing: Packing, hand: int) -> int:
    return len([shift for shift in packing.color_shifts if hand >> shift & BYTE])


def _tricks(hand: int) -> tuple[int, int, int]:
    return (
        _UP_TO_2[hand >> SLAPS & BYTE],
        _UP_TO_2[hand >> SUPERS & BYTE],
        _UP_TO_2[hand >> TWOS & BYTE],
    )
