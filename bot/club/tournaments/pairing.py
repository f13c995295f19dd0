"""Who sits with whom. `pair`, its argument and its result all pickle, for a worker process."""

from collections import Counter
from itertools import combinations, permutations
from math import ceil
from typing import NamedTuple, TypeAlias

from bot.club.tournaments.standings import points, ranking
from bot.club.tournaments.state import Plan, Tournament

Tables: TypeAlias = list[list[int]]
Meetings: TypeAlias = Counter[tuple[int, int]]

# A duel's costs. Each outweighs the sum of all the lesser ones in a round.
_REPEAT, _BYE, _POINTS_GAP = 10**17, 10**13, 10**7
_MOST_PASSES = 6


class Pairing(NamedTuple):
    round: int
    tables: tuple[tuple[int, ...], ...]


def round_count(plan: Plan, entrants: int) -> int:
    """A Swiss defaults to enough rounds for one unbeaten duellist, and at least three."""
    if plan.format == "swiss":
        return plan.rounds or max(3, (entrants - 1).bit_length())
    rounds = 0
    while entrants > 1:
        entrants, rounds = ceil(entrants / plan.sizes[1]), rounds + 1
    return rounds


def pair(t: Tournament) -> Pairing:
    """The next round. The same snapshot always gives the same one."""
    if t.knockout:
        tables = _bracket(t) if t.plan.duels else _seeded_tables(t)
    else:
        met = Counter((a, b) for ms in t.rounds for m in ms for a, b in permutations(m.seats, 2))
        still_in = set(t.still_in)
        order = [row.number for row in ranking(t) if row.number in still_in]
        seat = _swiss_duels if t.plan.duels else _swiss_tables
        tables = seat(t, order, met)
    return Pairing(len(t.rounds) + 1, tuple(map(tuple, tables)))


def _bracket(t: Tournament) -> Tables:
    """Tables 1 and 2 feed the next round's table 1, and so on. The best seeds get the byes."""
    if t.rounds:
        slots = [match.winners[0] if match.winners else -1 for match in t.rounds[-1]]
    else:
        slots = [0]
        while len(slots) < len(t.entrants):
            slots = [n for seed in slots for n in (seed, 2 * len(slots) - 1 - seed)]
    still_in = set(t.still_in)
    return [[n for n in slots[at : at + 2] if n in still_in] for at in range(0, len(slots), 2)]


def _seeded_tables(t: Tournament) -> Tables:
    """Dealt there and back by seed, afresh each round, so that drop-outs leave no table short."""
    count = ceil(len(t.still_in) / t.plan.sizes[1])
    tables: Tables = [[] for _ in range(count)]
    for at, n in enumerate(t.still_in):
        lap, table = divmod(at, count)
        tables[-1 - table if lap % 2 else table].append(n)
    return tables


def _rounds_played(t: Tournament) -> Counter[int]:
    return Counter(n for matches in t.rounds for m in matches if len(m.seats) > 1 for n in m.seats)


def _swiss_duels(t: Tournament, order: list[int], met: Meetings) -> Tables:
    """Fewest repeats; then a bye for one who has sat out least, lowest first; then like scores."""
    # Imported here, so that only a process that pairs pays for it.
    import rustworkx

    scores, played, size = points(t), _rounds_played(t), len(order)
    level = Counter(scores[n] for n in order)
    costs: dict[tuple[int, int], int] = {}
    for (i, a), (j, b) in combinations(enumerate(order), 2):
        gap = scores[a] - scores[b]
        # Among equals, the top half meets the bottom half.
        apart = j - i - (0 if gap else level[scores[a]] // 2)
        costs[i, j] = met[a, b] * _REPEAT + gap**2 * _POINTS_GAP + apart**2
    if size % 2:
        for i, n in enumerate(order):
            sat_out = len(t.rounds) - played[n]
            costs[i, size] = (sat_out * size + size - i) * _BYE
    top = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(i, j, top - cost) for (i, j), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    tables = [[order[i] for i in two if i < size] for two in sorted(map(sorted, matched))]
    return sorted(tables, key=len, reverse=True)


def _swiss_tables(t: Tournament, order: list[int], met: Meetings) -> Tables:
    """Seated by rank at middling tables, then swapped, nearest first, while that cuts repeats."""
    fewest, most = t.plan.sizes
    size, played = len(order), _rounds_played(t)
    count = min(max(round(2 * size / (fewest + most)), ceil(size / most)), size // fewest)
    byes = sorted(order, key=lambda n: played[n])[count * most :]
    seated = [n for n in order if n not in byes]
    tables = [
        seated[at * len(seated) // count : (at + 1) * len(seated) // count] for at in range(count)
    ]

    def repeats(n: int, table: list[int], instead_of: int) -> int:
        return sum(met[n, other] ** 2 for other in table if other != instead_of)

    neighbours = sorted(combinations(range(count), 2), key=lambda two: two[1] - two[0])
    for _ in range(_MOST_PASSES):
        before = [list(table) for table in tables]
        for upper, lower in ((tables[i], tables[j]) for i, j in neighbours):
            for i in reversed(range(len(upper))):
                for j in range(len(lower)):
                    a, b = upper[i], lower[j]
                    now = repeats(a, upper, a) + repeats(b, lower, b)
                    if now and repeats(a, lower, b) + repeats(b, upper, a) < now:
                        upper[i], lower[j] = b, a
        if tables == before:
            break
    return tables + [[n] for n in byes]
